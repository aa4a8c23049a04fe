"""Changing a mission's guidance: by hand, or by what a model learns from its mistakes."""

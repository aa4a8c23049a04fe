"""Reviewer: a model proposes, plain code checks, a person decides."""

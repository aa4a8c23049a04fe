"""Votes on what the objects of a series have in common."""

"""Gives verdicts, by the built-in rules or by a model."""

"""Reads summaries against a checklist. Pure functions of text: no files of users, no database."""

REVISION = 2
"""Raise it with any change here or in `judge.rules` that can change a result, so that results are redone."""

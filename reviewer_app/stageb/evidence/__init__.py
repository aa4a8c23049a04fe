"""Reads summaries against a checklist. Pure functions of text: no files of users, no database."""

"""Editing a collection: the operations, the unsaved edits, and undo."""

"""The guidance editor, and reflection."""

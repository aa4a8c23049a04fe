"""A person's edits to a collection."""

"""A ticket's photos."""

"""A judge whose every finding points at real text."""

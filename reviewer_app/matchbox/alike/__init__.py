"""Finds labels that are alike: rescans of one design, and members of one series."""

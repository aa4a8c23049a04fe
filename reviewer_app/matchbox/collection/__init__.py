"""A collection on disk: its scans, records and consensus files."""

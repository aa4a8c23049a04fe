"""Makes records from scans, with a model or without."""

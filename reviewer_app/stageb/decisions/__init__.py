"""People's decisions: the append-only log, undo, and merging."""

"""Files, settings and the workspace database. Knows nothing of what the features mean."""

"""The workspace database with its migrations and backups, and the settings."""

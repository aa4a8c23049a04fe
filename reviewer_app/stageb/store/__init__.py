"""Every SQL statement about tickets. Each table is written by one module only."""

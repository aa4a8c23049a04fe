"""The Critique and Locate tools."""

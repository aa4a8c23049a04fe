"""The Need review panel."""

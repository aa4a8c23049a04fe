"""The Verdicts panel."""

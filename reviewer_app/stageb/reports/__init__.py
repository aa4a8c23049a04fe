"""Metrics and the audit report."""

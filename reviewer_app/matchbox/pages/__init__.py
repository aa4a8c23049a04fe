"""Splits scanned album pages into labels."""

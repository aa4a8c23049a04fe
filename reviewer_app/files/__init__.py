"""Reads users' files, and writes files safely."""

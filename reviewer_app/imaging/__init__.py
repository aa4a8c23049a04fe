"""Decodes pictures and keeps thumbnails."""

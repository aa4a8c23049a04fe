"""Decodes pictures, keeps thumbnails, and measures quality and likeness."""

"""The Series panel."""

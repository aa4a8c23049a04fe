"""What the checks have measured of each photo, and the index that finds copies."""

"""Collections of matchbox labels: scans, records, the consensus of a series, and exports."""

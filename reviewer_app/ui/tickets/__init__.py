"""What the Verdicts and Need review panels share."""

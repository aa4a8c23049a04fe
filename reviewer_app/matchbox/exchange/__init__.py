"""Exports a catalogue for other programs, and takes an exported sheet back."""

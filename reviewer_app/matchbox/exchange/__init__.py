"""Exports a catalogue for other programs."""

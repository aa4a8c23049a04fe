"""The main window, its commands, and the context that the panels share."""

"""The main window and its shell, the commands, the context and the controller. It imports no panel."""

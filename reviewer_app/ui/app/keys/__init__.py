"""The command palette and the shortcut sheet, both made from the one list of actions."""

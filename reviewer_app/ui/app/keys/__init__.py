"""The command palette and the dialog that changes keys. Both are made from the list of actions."""

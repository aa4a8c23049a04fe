"""The command line: it parses arguments, calls a feature and prints."""

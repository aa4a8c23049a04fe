"""Everything that calls a model. A feature starts with `runner.Runner`."""

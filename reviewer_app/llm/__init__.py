"""Backends, prompts, replies and the call log: the one way by which any feature reaches a model."""

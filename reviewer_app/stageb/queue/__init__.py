"""The need-review queue: what goes into it, its patterns, samples and bulk tags."""

"""Builds regular expressions from the word lists in resources/resume_words.toml."""

import tomllib
from functools import cache

from reviewer_app.core.folders import shipped


@cache
def any_of(name: str) -> str:
    patterns = tomllib.loads(shipped("resources", "resume_words.toml").read_text("utf-8"))[name]
    return f"(?:{'|'.join(patterns)})"

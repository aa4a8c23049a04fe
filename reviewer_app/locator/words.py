"""The patterns of resources/resume_words.toml."""

import tomllib
from functools import cache

from reviewer_app.core.folders import shipped


@cache
def any_of(name: str) -> str:
    return (
        f"(?:{'|'.join(tomllib.loads(shipped('resources', 'resume_words.toml').read_text('utf-8'))[name])})"
    )

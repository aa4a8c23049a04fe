"""The folders that ship with the program, and those that the system gives it."""

import os
from pathlib import Path
from typing import Literal

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(*parts: str) -> Path:
    """A file of the program, in a checkout, a wheel or a bundle."""
    packaged = _PACKAGE / "_shipped"
    return (packaged if packaged.is_dir() else _PACKAGE.parent).joinpath(*parts)


Place = Literal["config", "data", "cache", "log"]


def user_folder(place: Place) -> Path:
    """Set `REVIEWER_HOME` to keep all four in one folder, for a portable install."""
    if home := os.environ.get("REVIEWER_HOME"):
        return Path(home) / place
    return Path(getattr(platformdirs.PlatformDirs("reviewer", appauthor=False), f"user_{place}_dir"))


def demo_folder() -> Path:
    return user_folder("data") / "demo"

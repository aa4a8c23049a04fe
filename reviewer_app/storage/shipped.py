"""Finds the folders that ship with the program, in a checkout, a wheel or a bundle."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(*parts: str) -> Path:
    packaged = _PACKAGE / "_shipped"
    return (packaged if packaged.is_dir() else _PACKAGE.parent).joinpath(*parts)

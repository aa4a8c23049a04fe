"""The keys of each command: the defaults, with the user's changes applied."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Flag, auto
from typing import NamedTuple

from PySide6.QtGui import QKeySequence

_RESERVED = {
    *("Esc", "Return", "Enter", "Space", "Tab", "Shift+Tab", "Shift+Backtab", "Backspace"),
    *("Up", "Down", "Shift+Up", "Shift+Down", "PgUp", "PgDown", "Home", "End"),
    *("Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+X"),
}


class KeyScope(Flag):
    """The panels where a command works. Two commands may share a key if they have no panel in common."""

    TICKETS = auto()
    SERIES = auto()
    SPOT_CHECK = auto()
    ALL = TICKETS | SERIES | SPOT_CHECK


class Default(NamedTuple):
    keys: Sequence[str]
    scope: KeyScope


class Keymap:
    def __init__(self, defaults: Mapping[str, Default], changes: Mapping[str, Sequence[str]]) -> None:
        self._defaults = defaults
        self.changes = {id_: list(keys) for id_, keys in changes.items() if not keys or _parsed(keys)}
        """In the form that the settings store. Changes to commands of another version are kept."""

    def copy(self) -> "Keymap":
        return Keymap(self._defaults, self.changes)

    def default(self, id_: str) -> list[QKeySequence]:
        return _parsed(self._defaults[id_].keys)

    def is_default(self, id_: str) -> bool:
        return self.keys(id_) == self.default(id_)

    def keys(self, id_: str) -> list[QKeySequence]:
        """If two commands have the same key, Qt runs neither, so only one may keep it.

        The user's choice wins over a default, and a later choice wins over an earlier one.
        """
        changed = list(self.changes)
        overriding = changed[changed.index(id_) + 1 :] if id_ in changed else changed
        taken = [key for other in self._conflicting(id_, overriding) for key in _parsed(self.changes[other])]
        return [key for key in _parsed(self.changes.get(id_, self._defaults[id_].keys)) if key not in taken]

    def assign(self, id_: str, keys: list[QKeySequence]) -> list[str]:
        """Return the ids of the commands that lose one of these keys."""
        before = {other: self.keys(other) for other in self._conflicting(id_, self._defaults)}
        displaced = [other for other, had in before.items() if any(key in keys for key in had)]
        for other, had in before.items():
            if other in displaced or other in self.changes:
                self.changes[other] = [key.toString() for key in had if key not in keys]
        self.changes.pop(id_, None)
        if keys != self.default(id_):
            self.changes[id_] = [key.toString() for key in keys]
        return displaced

    def _conflicting(self, id_: str, among: Iterable[str]) -> list[str]:
        known = self._defaults
        return [one for one in among if one != id_ and one in known and known[one].scope & known[id_].scope]


def is_reserved(key: QKeySequence) -> bool:
    return key.toString() in _RESERVED


def keys_text(keys: Iterable[QKeySequence]) -> str:
    return ",  ".join(key.toString(QKeySequence.SequenceFormat.NativeText) for key in keys)


def _parsed(texts: Iterable[str]) -> list[QKeySequence]:
    return [key for key in map(QKeySequence, texts) if key.toString() and not is_reserved(key)]

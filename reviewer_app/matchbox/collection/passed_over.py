"""Names the files among the scans that are not read."""

import re
from collections.abc import Sequence

from reviewer_app.core.messages import Message

_NAMES_SHOWN = 8
# Records and their damaged copies, the lock files of Office, and what file managers leave behind.
_NOISE = re.compile(
    r".*\.json(\.corrupt.*)?|~\$.*|(eh)?thumbs(_vista)?\.db(:encryptable)?|(desktop|picasa)\.ini|icon\r"
    r"|zbthumbnail\.info|.*:zone\.identifier",
    re.IGNORECASE | re.DOTALL,
)


class PassedOver(Message):
    """A notice, and not an error: a folder of scans may well hold a letter or a list."""

    names: Sequence[str]
    """All of them, even if the text has room for only the first."""

    @staticmethod
    def of(names: Sequence[str]) -> "PassedOver":
        shown, more = ", ".join(names[:_NAMES_SHOWN]), len(names) - _NAMES_SHOWN
        if more > 0:
            notice = PassedOver("Not read as scans: {names}, and {more:,} more.", names=shown, more=more)
        else:
            notice = PassedOver("Not read as scans: {names}", names=shown)
        notice.names = names
        return notice


def is_worth_naming(name: str) -> bool:
    return not _NOISE.fullmatch(name)

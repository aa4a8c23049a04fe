"""The fields that the user has added. The workspace remembers them, since no record may use them yet."""

from collections.abc import Iterable

from reviewer_app.core.chinese import fold
from reviewer_app.core.errors import UserError
from reviewer_app.matchbox.collection.fields import own_field, own_name
from reviewer_app.storage.workspace import Workspace

MAX_NAME = 40
_PROPERTY = "own fields"


def remembered(workspace: Workspace) -> list[str]:
    return [own_field(name) for name in workspace.get(_PROPERTY, [])]


def add(workspace: Workspace, typed: str, taken: Iterable[str]) -> str:
    """Returns the new field. Two fields with one name could not be told apart in a spreadsheet."""
    name = " ".join(typed.split())
    if not 0 < len(name) <= MAX_NAME:
        raise UserError("Give the field a name of at most {count} characters.", count=MAX_NAME)
    if fold(name).casefold() in {fold(other).casefold() for other in taken}:
        raise UserError("There is already a field called “{name}”.", name=name)
    workspace.put(_PROPERTY, [*workspace.get(_PROPERTY, []), name])
    return own_field(name)


def forget(workspace: Workspace, field: str) -> None:
    workspace.put(_PROPERTY, [name for name in workspace.get(_PROPERTY, []) if name != own_name(field)])

"""An index of the columns that were imported with the tickets, such as the crew. Writes `column_values`."""

from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken
from reviewer_app.stageb.entities.tickets import KEYS, NO_SUMMARIES
from reviewer_app.stageb.store import versions
from reviewer_app.stageb.store.sql import IN_LIST, as_list
from reviewer_app.storage.workspace import Workspace

_INDEXED = "columns_indexed_to"
_LONGEST_VALUE = 200
_NOT_COLUMNS = as_list([*KEYS, *NO_SUMMARIES])
# Each step finds the next larger one in the index, so that a million rows are not read for a few values.
_DISTINCT = (
    "WITH RECURSIVE found(one) AS (SELECT min({0}) FROM column_values WHERE {1} UNION ALL"
    " SELECT (SELECT min({0}) FROM column_values WHERE {1} AND {0} > one) FROM found WHERE one IS NOT NULL"
    " LIMIT {2}) SELECT one FROM found WHERE one IS NOT NULL"
)


def is_behind(workspace: Workspace) -> bool:
    return bool(workspace.get(_INDEXED, 0) < versions.last_id(workspace)) and not workspace.why_read_only


def catch_up(workspace: Workspace, cancel: CancelToken = NEVER_CANCELLED) -> None:
    """Indexes the versions that were added since the last call."""
    while is_behind(workspace):
        cancel.check()
        with workspace.without_fsync(), workspace.writing():
            first = workspace.get(_INDEXED, 0) + 1
            last = min(first + 4 * workspace.batch_size, versions.last_id(workspace))
            index(workspace, first, last)
            workspace.put(_INDEXED, last)


def index(workspace: Workspace, first_version_id: int, last_version_id: int) -> None:
    workspace.db.execute(
        "INSERT OR IGNORE INTO column_values SELECT j.key, trim(j.value), v.id"
        " FROM versions v, json_each(CAST(v.body AS TEXT)) j WHERE v.id BETWEEN ? AND ?"
        f" AND j.type IN ('text', 'integer', 'real') AND j.key NOT {IN_LIST}"
        f" AND length(trim(j.value)) BETWEEN 1 AND {_LONGEST_VALUE}",
        (first_version_id, last_version_id, _NOT_COLUMNS),
    )


def names(workspace: Workspace, most: int = 50) -> list[str]:
    return workspace.column(_DISTINCT.format("name", "1", most))


def values(workspace: Workspace, name: str, most: int) -> list[str]:
    return workspace.column(_DISTINCT.format("value", "name = ?1", most), name)

"""What a model saw in its second look at the photos. Writes `looks`."""

from collections import defaultdict
from collections.abc import Iterable

from reviewer_app.stageb.entities.photos import Look, Sight
from reviewer_app.stageb.store.sql import IN_LIST, as_list
from reviewer_app.storage.workspace import Workspace


def add(workspace: Workspace, version_id: int, looks: Iterable[Look]) -> None:
    rows = [(version_id, *look[:-1]) for look in looks]
    workspace.db.executemany("INSERT OR REPLACE INTO looks VALUES (?, ?, ?, ?, ?, ?, ?)", rows)


def of_versions(workspace: Workspace, version_ids: Iterable[int]) -> defaultdict[int, list[Look]]:
    rows = workspace.db.execute(
        "SELECT version_id, image, point, file_size, answer, remark, call_id, model"
        f" FROM looks JOIN calls ON calls.id = call_id WHERE version_id {IN_LIST} ORDER BY image, point",
        (as_list(version_ids),),
    )
    found = defaultdict(list)
    for version_id, image, point, size, answer, *rest in rows:
        found[version_id].append(Look(image, point, size, Sight(answer), *rest))
    return found


def delete(workspace: Workspace, version_id: int, image: int) -> None:
    """The call log still has the replies."""
    workspace.db.execute("DELETE FROM looks WHERE version_id = ? AND image = ?", (version_id, image))

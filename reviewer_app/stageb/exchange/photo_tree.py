"""Makes tickets of a tree of photos: `<mission>/<label folder>/<group_id>/` or `<mission>/<group_id>/`."""

import re
from functools import cache
from pathlib import Path

from pydantic_core import to_json

from reviewer_app.core.chinese import name_key
from reviewer_app.core.errors import UserError, file_problem
from reviewer_app.core.messages import Message
from reviewer_app.core.reports import Report
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.tickets import Content, NewTicket, checked_name, is_waiting, waiting_content
from reviewer_app.stageb.photos.finding import LABEL_FOLDERS, is_label_folder, photo_files
from reviewer_app.storage.workspace import Workspace

_LABELS = {folder: label for label, folder in LABEL_FOLDERS.items()}
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")


class PhotoTree:
    """Reads the folders in which an import found photos. Import the summaries first, if there are any."""

    def __init__(self, workspace: Workspace, report: Report, is_only_photos: bool) -> None:
        """If the import has other files too, an unlabelled folder counts only under a known mission."""
        self._workspace, self._report, self._is_only_photos = workspace, report, is_only_photos
        self._missions = store.missions.names_by_key(workspace)
        self._children = cache(lambda folder: [name_key(child.name) for child in folder.iterdir()])
        self.roots: dict[Path, None] = {}
        self.unchanged = 0

    def ticket_in(self, folder: Path, top: Path) -> NewTicket | None:
        """`top` is the folder that the user gave. Returns None if there is nothing new."""
        label = _LABELS.get(name_key(folder.parent.name))
        home = folder.parent.parent if label else folder.parent
        try:
            if is_label_folder(folder.name) or not (label or self._is_a_mission(home, top)):
                raise UserError("its photos were left out: they are not in <mission>/<group id>/.")
            mission, group_id = checked_name(home.name, "mission"), checked_name(folder.name, "group_id")
            if group_id != folder.name or re.search("[\ud800-\udfff]", mission + group_id):
                raise UserError("its name cannot be a group id. Rename it, and import it again.")
            files = photo_files(folder)
            others = {path.name for path in folder.iterdir() if path.is_file()} - {
                one.path.name for one in files
            }
        except UserError as error:
            self._report.notices.append(file_problem(folder, error.message))
            return None
        except OSError as error:
            self._report.add_problem(file_problem(folder, error))
            return None
        self.roots[home.parent] = None
        content = waiting_content((file.name, file.size) for file in files) if files else None
        if content is None or self._is_known(home, group_id, label, content):
            return None
        for name in sorted(others):
            if not name.startswith(".") and name.casefold() not in _SYSTEM_FILES:
                self._report.notices.append(
                    Message("{path} was left out: it is not a JPEG, PNG or HEIC photo.", path=folder / name)
                )
        return NewTicket(mission, group_id, label, to_json(content), has_summaries=False)

    def _is_a_mission(self, folder: Path, top: Path) -> bool:
        if name_key(folder.name) in self._missions or any(map(is_label_folder, self._children(folder))):
            return True
        above = [name_key(place.name) for place in folder.parents if place.is_relative_to(top)]
        is_inside_a_group = any(name in self._missions or name in _LABELS for name in above)
        return self._is_only_photos and folder.is_relative_to(top) and not is_inside_a_group

    def _is_known(self, home: Path, group_id: str, label: str | None, content: Content) -> bool:
        """True if a ticket here already stands for these photos."""
        workspace, mission_id = self._workspace, store.missions.find(self._workspace, home.name)
        here = store.tickets.submissions(workspace, mission_id, group_id) if mission_id else {}
        if label in here:
            candidates = [here[label]]
        elif label is None:
            # A labelled ticket with no folder of its own has its photos here.
            candidates = [
                one for its, one in here.items() if not (home / LABEL_FOLDERS[its or ""] / group_id).is_dir()
            ]
        else:
            return False
        for ticket in candidates:
            waited = [
                one.content
                for one in store.versions.of_ticket(workspace, ticket.id)
                if is_waiting(one.content)
            ]
            # One whose summaries were made elsewhere keeps them.
            if waited[-1:] == [content] or (not waited and ticket.has_summaries):
                self.unchanged += bool(waited) or self._is_only_photos
                return True
        return False

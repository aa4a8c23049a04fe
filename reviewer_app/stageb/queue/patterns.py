"""Groups the queue by why its items are there, and by what their summaries say of G0."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field

from pydantic_core import from_json

from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken
from reviewer_app.stageb.entities.missions import Mission, fingerprint
from reviewer_app.stageb.entities.queue import Route
from reviewer_app.stageb.evidence.profile import Profiler, Shape
from reviewer_app.stageb.missions import all_missions
from reviewer_app.stageb.store.expressions import IN_QUEUE, ROUTE
from reviewer_app.stageb.store.runs import ticket_pages
from reviewer_app.storage.workspace import Workspace

WHY = f"coalesce({ROUTE}, '{Route.BY_HAND}')"
_SHAPE = "(SELECT shape_id FROM profiles WHERE ticket_id = t.id AND version_id = t.version_id)"


@dataclass(frozen=True)
class Pattern:
    mission_id: int
    why: Route
    label: str | None
    verdict: str | None
    shape_id: int | None
    shape: Shape | None = field(compare=False)
    """None for tickets that came with no summaries."""

    @property
    def key(self) -> str:
        return json.dumps([self.mission_id, self.why, self.label, self.verdict, self.shape_id])

    @property
    def condition(self) -> str:
        """SQL on `tickets t`."""
        label, verdict = (
            {"pass": "'pass'", "fail": "'fail'", None: "NULL"}[one] for one in (self.label, self.verdict)
        )
        shape = f"{_SHAPE} = {self.shape_id}" if self.shape_id else "t.image_count < 0"
        return (
            f"t.mission_id = {self.mission_id} AND {IN_QUEUE} AND {WHY} = '{self.why}'"
            f" AND t.label IS {label} AND t.verdict IS {verdict} AND {shape}"
        )

    @property
    def words(self) -> list[Message]:
        labels = {"pass": Message("label pass"), "fail": Message("label fail"), None: Message("no label")}
        verdicts = {
            "pass": Message("verdict pass"),
            "fail": Message("verdict fail"),
            None: Message("no verdict"),
        }
        said = [labels[self.label]]
        follows_from_the_rule = {Route.FAIL_WITHOUT_NEGATIVE: "pass", Route.PASS_WITH_NEGATIVE: "fail"}
        if (
            self.verdict != follows_from_the_rule.get(self.why, "")
            and self.why is not Route.PASS_WITHOUT_EVIDENCE
        ):
            said.append(verdicts[self.verdict])
        other_ways = {
            Route.BY_HAND: Message("queued by a person"),
            Route.IMPORTED: Message("queued elsewhere"),
            Route.REFLECTION: Message("queued by reflection"),
        }
        said += [other_ways[self.why]] if self.why in other_ways else []
        return said + (_shape_words(self.shape) if self.shape else [Message("no summaries")])


@dataclass(frozen=True)
class PatternCount:
    pattern: Pattern
    size: int
    open: int
    disputed: int


def find_patterns(workspace: Workspace) -> list[PatternCount]:
    """Largest first. Items that `profile` has not come to yet are in none."""
    rows = workspace.db.execute(
        "SELECT g.*, s.body FROM"
        f" (SELECT t.mission_id, {WHY}, t.label, t.verdict, {_SHAPE} AS shape_id, count(*) AS size,"
        " sum(t.tag IS NULL AND NOT t.disputed), sum(t.disputed), max(t.image_count) < 0 AS bare"
        f" FROM tickets t WHERE {IN_QUEUE} GROUP BY 1, 2, 3, 4, 5, t.image_count < 0) g"
        " LEFT JOIN shapes s ON s.id = shape_id WHERE shape_id OR bare ORDER BY size DESC, 1, 2, 3, 4, 5"
    )
    return [
        PatternCount(
            Pattern(mission_id, Route(why), label, verdict, shape_id, _shape(body)), size, waiting, disputed
        )
        for mission_id, why, label, verdict, shape_id, size, waiting, disputed, _, body in rows
    ]


def profile(workspace: Workspace, cancel: CancelToken | None = None, *, queue_only: bool = False) -> bool:
    """Reads the tickets that are new, changed, or under changed rules. Says whether there were any."""
    found = False
    for mission in all_missions(workspace):
        for rows in _profiles(workspace, mission, queue_only, cancel or CancelToken()):
            with workspace.without_fsync(), workspace.writing() as db:
                shapes = {shape: _shape_id(workspace, shape) for shape in {row[3] for row in rows}}
                db.executemany(
                    "INSERT OR REPLACE INTO profiles VALUES (?, ?, ?, ?, ?)",
                    [(*row[:3], shapes[row[3]], row[4]) for row in rows],
                )
            found = True
    return found


def count_likenesses(workspace: Workspace) -> None:
    """Only those under both labels are kept, since only they cast doubt on a label."""
    counted = set(
        workspace.db.execute(
            "SELECT likeness, sum(label IS 'pass') AS passes, sum(label IS 'fail') AS fails"
            " FROM profiles p JOIN tickets t ON t.id = p.ticket_id AND t.version_id = p.version_id"
            " GROUP BY +likeness HAVING passes AND fails"
        )
    )
    stored = set(workspace.db.execute("SELECT * FROM likenesses"))
    if counted != stored:
        with workspace.writing() as db:
            db.executemany("DELETE FROM likenesses WHERE likeness = ?", [row[:1] for row in stored - counted])
            db.executemany("INSERT OR REPLACE INTO likenesses VALUES (?, ?, ?)", counted - stored)


def _profiles(
    workspace: Workspace, mission: Mission, queue_only: bool, cancel: CancelToken
) -> Iterator[list[tuple[int, int, int, Shape, int]]]:
    rules = int(fingerprint(mission.rules_setup | {"step": 0, "g0": ""})[:7], 16)
    profiler = Profiler(mission.checklist, mission.ignored, mission.id)
    where = (
        f"t.mission_id = {mission.id} AND {IN_QUEUE if queue_only else 1} AND NOT EXISTS"
        f" (SELECT 1 FROM profiles WHERE ticket_id = t.id AND version_id = t.version_id AND rules = {rules})"
    )
    made = []
    for rows in ticket_pages(workspace, "t.version_id, v.body", where):
        for ticket_id, version_id, body in rows:
            cancel.check()
            shape, likeness = profiler.profile(list(from_json(body)["per_image"].values()))
            made.append((ticket_id, version_id, rules, shape, likeness))
        if len(made) >= workspace.batch_size:
            yield made
            made = []
    if made:
        yield made


def _shape_id(workspace: Workspace, shape: Shape) -> int:
    body = json.dumps(shape, ensure_ascii=False)
    workspace.db.execute("INSERT OR IGNORE INTO shapes (body) VALUES (?)", (body,))
    return int(workspace.scalar("SELECT id FROM shapes WHERE body = ?", body))


def _shape(body: str | None) -> Shape | None:
    if body is None:
        return None
    missing, contradicted, *signs = json.loads(body)
    return Shape(tuple(missing), tuple(contradicted), *signs)


def _shape_words(shape: Shape) -> list[Message]:
    unseen = [title for title in shape.missing if title not in shape.contradicted]
    against = Message("hard negative on {points}", points="、".join(shape.contradicted))
    phrases = (
        (shape.has_negative, against if shape.contradicted else Message("hard negative")),
        (unseen, Message("no evidence for {points}", points="、".join(unseen))),
        (not (shape.missing or shape.has_negative), Message("every point evidenced")),
        (shape.suspect, Message("suspect summaries")),
        (shape.partial_only, Message("only partial views")),
        (shape.remark, Message("a remark")),
        (shape.other_fault, Message("a fault outside G0")),
        (shape.one_photo, Message("one photo")),
    )
    return [phrase for holds, phrase in phrases if holds]

"""Signs off a batch, and says what has changed in it since."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.batches import Batch
from reviewer_app.stageb.entities.decisions import Decision, Kind, NewDecision
from reviewer_app.stageb.entities.missions import Mission, fingerprint
from reviewer_app.stageb.entities.queries import Query
from reviewer_app.stageb.entities.tickets import split_key
from reviewer_app.stageb.queue import spot_checks
from reviewer_app.stageb.queue.spot_checks import Outcome, SpotCheck
from reviewer_app.storage.workspace import Workspace


@dataclass(frozen=True)
class SignOff:
    decision: Decision
    changes: list[Message]

    @property
    def bound(self) -> Message:
        value = self.decision.value
        return Message(
            "{wrong} of {sampled} checked passes were not confirmed."
            " Up to {most} of {passes} ({share:.1%}) may be wrong, and the limit is {limit:.1%}.",
            wrong=value["wrong"],
            sampled=len(value["sample"]),
            most=value["most_wrong"],
            passes=value["passes"],
            share=value["most_wrong"] / value["passes"],
            limit=value["limit"],
        )

    @property
    def state(self) -> Message:
        if self.changes:
            return Message("Changed since its sign-off")
        return (
            Message("Signed off")
            if self.decision.value["meets_limit"]
            else Message("Signed off over the limit")
        )

    def as_json(self) -> dict[str, Any]:
        value = {
            key: one for key, one in self.decision.value.items() if key not in ("batch", "sample", "digest")
        }
        signed = {
            "reviewer": self.decision.author,
            "at": self.decision.at,
            "sampled": len(self.decision.value["sample"]),
        }
        return signed | value | {"changed_since": list(map(str, self.changes))}


def signing(workspace: Workspace, check: SpotCheck, note: str = "") -> NewDecision:
    """It records the sample, the bound, and the runs that gave the verdicts."""
    if check.uncovered:
        raise UserError("The batch has changed since the sample was drawn. Draw a new sample first.")
    ids = store.listing.all_ids(workspace, Query(check.mission_id, batch_id=check.batch.id))
    run_ids = {kind.run_id for kind in store.tickets.count_kinds(workspace, ids)}
    runs = [store.runs.read_run(workspace, run_id) for run_id in sorted(filter(None, run_ids))]
    value = {
        "batch": check.batch.name,
        "tickets": len(ids),
        "passes": check.passes,
        "sample": _sample(workspace, check),
        "wrong": sum(check.wrong),
        "most_wrong": check.most_wrong,
        "limit": check.limit,
        "meets_limit": check.outcome is Outcome.MEETS,
        "earlier_samples": check.earlier_samples,
        "runs": [
            {
                "id": run.id,
                "model": run.model or None,
                "guidance_step": run.guidance_step,
                "fingerprint": fingerprint(run.setup)[:16],
            }
            for run in runs
        ],
        "digest": _digest(workspace, check.batch, check.mission_id),
    }
    return NewDecision(check.mission_id, Kind.SIGN_OFF, value, note or None)


def sign_offs(workspace: Workspace, mission: Mission) -> dict[str, SignOff]:
    """The latest of each batch, by the batch's name."""
    made = store.decisions.of_mission(workspace, mission.id)
    last = {one.value["batch"]: one for one in made if one.in_force and one.kind == Kind.SIGN_OFF}
    batches = {batch.name: batch for batch in store.batches.all_batches(workspace)} if last else {}
    return {
        name: SignOff(one, list(_changes(workspace, one, batches.get(name)))) for name, one in last.items()
    }


def _changes(workspace: Workspace, decision: Decision, batch: Batch | None) -> Iterator[Message]:
    if batch is None:
        yield Message("This workspace has no batch of that name.")
        return
    mission_id = decision.mission_id
    if count := store.batches.count_changed_since(workspace, batch.id, mission_id, decision.at):
        yield Message("Tickets that were added or changed: {count:,}.", count=count)
    elif _digest(workspace, batch, mission_id) != decision.value["digest"]:
        yield Message("Verdicts have changed.")
    check, sample = spot_checks.read(workspace, batch, mission_id), decision.value["sample"]
    if check and check.earlier_samples == decision.value["earlier_samples"]:
        now = _sample(workspace, check)
        before = [(split_key(one["ticket_key"])[0], one["verdict"]) for one in sample]
        if [(split_key(one["ticket_key"])[0], one["verdict"]) for one in now[: len(sample)]] != before:
            yield Message("An answer of the sample was taken back or changed.")
        elif any(check.wrong[len(sample) :]):
            yield Message("A further pass was checked and not confirmed.")


def _sample(workspace: Workspace, check: SpotCheck) -> list[dict[str, Any]]:
    return [
        {"ticket_key": store.tickets.of_version(workspace, seen.version_id).key, "verdict": answer}
        for seen, answer in check.answers
    ]


def _digest(workspace: Workspace, batch: Batch, mission_id: int) -> str:
    return hashlib.sha256(store.batches.verdicts(workspace, batch.id, mission_id).encode()).hexdigest()[:16]

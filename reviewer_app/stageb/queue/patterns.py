"""Works out each ticket's profile, by which the queue is grouped into patterns."""

from reviewer_app.core.progress import NEVER_CANCELLED, CancelToken
from reviewer_app.stageb import store
from reviewer_app.stageb.entities.missions import fingerprint
from reviewer_app.stageb.evidence.profile import Profiler
from reviewer_app.stageb.missions import all_missions
from reviewer_app.storage.workspace import Workspace


def profile(workspace: Workspace, cancel: CancelToken = NEVER_CANCELLED, *, queue_only: bool = False) -> None:
    """Reads the tickets that are new, changed, or under changed guidance."""
    for mission in all_missions(workspace):
        rules_digest = int(fingerprint(mission.rules_setup | {"step": 0, "g0": ""})[:7], 16)
        profiler, profiles = Profiler(mission.summary_reader(), mission.id), []
        for page in store.patterns.without_profile(
            workspace, mission.id, rules_digest, queue_only=queue_only
        ):
            for ticket in page:
                cancel.check()
                shape, likeness = profiler.profile(list(ticket.content["per_image"].values()))
                profiles.append(store.patterns.Profile(ticket.id, ticket.version_id, shape, likeness))
            if len(profiles) >= workspace.batch_size:
                store.patterns.add_profiles(workspace, rules_digest, profiles)
                profiles = []
        if profiles:
            store.patterns.add_profiles(workspace, rules_digest, profiles)

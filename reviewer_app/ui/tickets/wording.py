"""The window's words for the values that the workspace stores."""

from collections.abc import Sequence

from reviewer_app.stageb.details import Detail
from reviewer_app.stageb.entities.decisions import Decision, Kind, PhotosSeen
from reviewer_app.stageb.entities.patterns import Pattern
from reviewer_app.stageb.entities.queries import Condition, TicketRow
from reviewer_app.stageb.entities.queue import CAUSE_NAMES, Route, Suggestion, Tag
from reviewer_app.stageb.entities.results import Flag
from reviewer_app.stageb.evidence.suspects import Suspicion
from reviewer_app.stageb.evidence.unknowns import Answer, Wording
from reviewer_app.stageb.queue.causes import Clue, Source
from reviewer_app.stageb.reports.audit import TAG_NAMES, bulk_basis
from reviewer_app.ui.i18n import tr, translate


def outcome(value: str | None) -> str:
    """The text for a label or a verdict."""
    return "–" if value is None else tr("Pass") if value == "pass" else tr("Fail")


def votes(row: TicketRow) -> str:
    """The share of the votes, and the model or rules that gave the verdict."""
    if row.verdict is None:
        return tr("No reply") if row.flags & Flag.NO_REPLY else ""
    if row.flags & Flag.NOT_UNDERSTOOD:
        return tr("Unsure")
    strength = "" if row.vote_strength is None else f"{row.vote_strength:.0%} "
    return strength + row.model if row.model else tr("Rules")


def tag_name(tag: str) -> str:
    return translate(TAG_NAMES[Tag(tag)])


def tag_meaning(tag: Tag) -> str:
    return {
        Tag.LABEL_NOISE: tr("The label is wrong."),
        Tag.STAGE_A_NOISE: tr("A summary misreads its photo."),
        Tag.INSUFFICIENT_EVIDENCE: tr("The photos are not enough to decide."),
        Tag.NOT_NOISE: tr("The label is right, and the verdict is wrong."),
    }[tag]


def suggestion_name(suggestion: Suggestion) -> str:
    return {
        Suggestion.LABEL_NOISE: tr("Suspected label noise"),
        Suggestion.STAGE_A_NOISE: tr("Suspected Stage-A noise"),
        Suggestion.INSUFFICIENT_EVIDENCE: tr("Insufficient evidence"),
    }[suggestion]


def suggestion_text(detail: Detail) -> str:
    if detail.diagnosis.has_nothing_to_go_on(detail.row.route, detail.row.flags):
        return tr("The label or a summary may be wrong. Both are possible, and the photos decide.")
    return tr("Suggested: {suggestion}", suggestion=suggestion_name(detail.suggestion))


def clue_text(clue: Clue) -> str:
    source = {
        Source.REASON: tr("From the reason"),
        Source.RESUBMISSION: tr("From the other submission"),
        Source.PHOTOS: tr("From the photos"),
        Source.SECOND_LOOK: tr("From the second look"),
    }[clue.source]
    text = tr("{source}: {cause}", source=source, cause=translate(CAUSE_NAMES[clue.cause]))
    return f"{text} ({clue.words[:60]})" if clue.words else text


def why_queued(route: str | None, by_hand: bool) -> str:
    reasons: dict[str | None, str] = {
        Route.FAIL_WITHOUT_NEGATIVE: tr(
            "The label is fail, but there is no hard negative and it was judged to pass."
        ),
        Route.PASS_WITH_NEGATIVE: tr("The label is pass, but a summary states a hard negative."),
        Route.PASS_WITHOUT_EVIDENCE: tr("The label is pass, but a G0 point has no evidence in any image."),
        Route.UNLABELLED_DOUBT: tr("There is no label, and the vote is split or the summaries are suspect."),
        Route.NOT_UNDERSTOOD: tr(
            "The built-in rules did not understand words that could change the verdict."
        ),
        Route.REFLECTION: tr("Reflection found nothing in its summaries that explains its label."),
        Route.PHOTO_FINDING: tr("A check found something wrong with one of its photos."),
        Route.IMPORTED: tr("It was in the queue of the imported run."),
    }
    return reasons.get(route) or (tr("It was queued by hand.") if by_hand else tr("It has been given a tag."))


def review_state(row: TicketRow) -> str:
    if row.disputed:
        return tr("Disagreement")
    if row.superseded:
        return tr("Counted once")
    if row.changed:
        return tr("Reopened") if row.reopened_by else tr("Ticket changed")
    if row.tag == Tag.INSUFFICIENT_EVIDENCE:
        return tr("Insufficient")  # The full name does not fit in the column.
    return tag_name(row.tag) if row.tag else tr("To review") if row.queued else ""


def suspicion_name(suspicion: Suspicion) -> str:
    return {
        Suspicion.RUNAWAY: tr("runaway count or repetition"),
        Suspicion.CUT_OFF: tr("cut off"),
        Suspicion.EMPTY: tr("empty"),
        Suspicion.IRRELEVANT: tr("mostly irrelevant pictures"),
    }[suspicion]


def answer_name(answer: Answer, point: str = "") -> str:
    return {
        Answer.GOOD: tr("Good"),
        Answer.BAD: tr("Bad"),
        Answer.IRRELEVANT: tr("Irrelevant"),
        Answer.SAME: tr("Another word for {point}", point=point or "…"),
    }[answer]


def quoted(wordings: Sequence[object], most: int) -> str:
    return tr("; ").join(f"“{one}”" for one in wordings[:most]) + " …" * (len(wordings) > most)


def why_unsure(wordings: Sequence[Wording]) -> str:
    return tr("This verdict is unsure. Not understood: {words}", words=quoted(wordings, 6))


def filter_names() -> dict[Condition, str]:
    return {
        Condition.MISMATCH: tr("Verdict ≠ label"),
        Condition.NOT_UNDERSTOOD: tr("Not understood"),
        Condition.HARD_NEGATIVE: tr("Hard negative"),
        Condition.MISSING_POINT: tr("Point missing"),
        Condition.OUT_OF_SCOPE: tr("Out-of-scope negative"),
        Condition.SOFT_SIGNAL: tr("Soft signal"),
        Condition.REMARK: tr("Remark"),
        Condition.SUSPECT: tr("Suspect summaries"),
        Condition.SPLIT_VOTE: tr("Split vote"),
        Condition.OVERRIDDEN: tr("Pass overruled"),
        Condition.UNSUPPORTED_PASS: tr("Pass lacks evidence"),
        Condition.NO_REPLY: tr("No usable reply"),
        Condition.QUEUED: tr("In the queue"),
        Condition.OPEN: tr("To review"),
        Condition.TAGGED: tr("Tagged"),
        **{Condition[f"TAG_{tag.name}"]: tr("Tag: {tag}", tag=tag_name(tag)) for tag in Tag},
        Condition.TAGGED_WITHOUT_PHOTOS: tr("Tagged without photos"),
        Condition.IN_BULK: tr("Tagged in bulk"),
        Condition.DISPUTED: tr("Disagreements"),
        Condition.CHANGED: tr("Reopened or changed"),
        Condition.CORRECTED_LABEL: tr("Corrected label"),
        Condition.GOES_BACK: tr("Crew must go back"),
        Condition.WAITING: tr("Waiting for summaries"),
        Condition.PHOTO_FINDING: tr("Finding on a photo"),
        Condition.PHOTOS_FOUND: tr("All photos found"),
        Condition.PHOTOS_MISSING: tr("Photos missing"),
        Condition.OWN_VERDICT: tr("Own verdict"),
        Condition.CRITIQUE_PASS: tr("Critique: {verdict}", verdict="PASS"),
        Condition.CRITIQUE_FAIL: tr("Critique: {verdict}", verdict="FAIL"),
        Condition.CRITIQUE_BLOCK: tr("Critique: {verdict}", verdict="BLOCK"),
        Condition.UNLABELLED: tr("No label"),
        Condition.NO_VERDICT: tr("No verdict"),
    }


def decision_text(decision: Decision) -> str:
    value = decision.value
    match decision.kind:
        case Kind.TAG if value and isinstance(basis := decision.more.get("bulk"), dict):
            return f"{tag_name(value)} ({translate(bulk_basis(basis))})"
        case Kind.TAG if value and decision.more.get("settles"):
            return tr("Settled as {tag}", tag=tag_name(value))
        case Kind.LABEL | Kind.SUMMARY if not value:
            return tr("Correction withdrawn")
        case Kind.LABEL:
            return tr("Label corrected to {label}", label=outcome(value))
        case Kind.SUMMARY:
            return tr("Summary marked as wrong: {images}", images=", ".join(value))
        case Kind.MARK:
            return (
                tr("Spot removed") if "removes" in value else tr("Spot marked on {file}", file=value["file"])
            )
        case Kind.SUPERSEDED:
            return tr("Replaced by its corrected label") if value else tr("Counted as its own ticket")
        case Kind.DISMISS:
            return tr("Finding on {file} dismissed", file=value.get("file"))
        case Kind.SIGN_OFF:
            return tr("Batch {name} signed off", name=value["batch"])
        case Kind.ASSIGN:
            return tr("Assigned to {names}", names=", ".join(value or ()))
        case Kind.SAMPLE:
            return tr("A pattern tagged in bulk")
        case Kind.TAG:
            return tag_name(value) if value else tr("Tag removed")
        case Kind.NOTE:
            return tr("Note") if decision.note else tr("Note removed")
        case Kind.QUEUE:
            return tr("Added to the queue") if value else tr("Taken out of the queue")
        case Kind.VERDICT if value:
            return tr("Own verdict: {verdict}", verdict=outcome(value["verdict"]))
        case Kind.VERDICT:
            return tr("Own verdict withdrawn")
        case Kind.IGNORE if value["ignored"]:
            return tr("Ignore “{phrase}”", phrase=value["phrase"])
        case Kind.IGNORE:
            return tr("Stop ignoring “{phrase}”", phrase=value["phrase"])
        case Kind.MEANING if value["answer"]:
            words, answer = Wording(value["thing"], value["words"]), Answer(value["answer"])
            return f"“{words}” → {answer_name(answer, value['point'])}"
        case Kind.MEANING:
            return tr("Answer on “{words}” removed", words=Wording(value["thing"], value["words"]))
        case Kind.RULE:
            return tr("Rule {key}", key=value["key"])
        case Kind.PROPOSAL:
            return tr("A decision on a proposal")
        case Kind.G0 | Kind.CHECKLIST:
            return tr("G0 and checklist")
        case _:
            return decision.kind


def photos_seen_count(seen: PhotosSeen) -> str:
    text = tr("Seen {shown} of {total}", shown=len(seen.shown), total=len(seen.shown + seen.unseen))
    return f"✓ {text}" if seen.all_shown else text


def pattern_name(pattern: Pattern) -> str:
    return tr("; ").join(map(translate, pattern.words))


def decision_with_subject(decision: Decision) -> str:
    return f"{decision.ticket_key or decision.mission} · {decision_text(decision)}"

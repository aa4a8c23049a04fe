"""Why a ticket is in the need-review queue, and the tags that it can get there."""

from enum import StrEnum

from reviewer_app.core.messages import Message
from reviewer_app.stageb.entities.results import Flag


class Route(StrEnum):
    FAIL_WITHOUT_NEGATIVE = "label_fail_without_negative"
    PASS_WITH_NEGATIVE = "label_pass_with_negative"
    PASS_WITHOUT_EVIDENCE = "label_pass_without_evidence"
    UNLABELLED_DOUBT = "unlabelled_in_doubt"
    NOT_UNDERSTOOD = "not_understood"
    IMPORTED = "imported"
    REFLECTION = "reflection"
    PHOTO_FINDING = "photo_finding"
    BY_HAND = "by_hand"


class Cause(StrEnum):
    """What probably lies behind a queue item. None of them is certain, and none changes a verdict."""

    RETAKE = "retake"
    MISSED_DEFECT = "missed_defect"
    CRITERION_NOT_IN_G0 = "criterion_not_in_g0"
    NOT_UNDERSTOOD = "not_understood"
    MISSING_PHOTO = "missing_photo"
    REUSED_PHOTO = "reused_photo"
    PARTIAL_RESUBMISSION = "partial_resubmission"
    CORRECTED_LABEL = "corrected_label"
    WRONG_LABEL = "wrong_label"
    WRONG_SUMMARY = "wrong_summary"


CAUSE_NAMES = {
    Cause.RETAKE: Message("a retake is needed"),
    Cause.MISSED_DEFECT: Message("a defect that the summaries missed"),
    Cause.CRITERION_NOT_IN_G0: Message("a criterion that G0 lacks"),
    Cause.NOT_UNDERSTOOD: Message("not understood"),
    Cause.MISSING_PHOTO: Message("a photo is missing"),
    Cause.REUSED_PHOTO: Message("a photo was used before"),
    Cause.PARTIAL_RESUBMISSION: Message("the evidence is in the earlier submission"),
    Cause.CORRECTED_LABEL: Message("the same summaries under the other label"),
    Cause.WRONG_LABEL: Message("the label seems wrong"),
    Cause.WRONG_SUMMARY: Message("a summary seems wrong"),
}


class TicketChange(StrEnum):
    """What has changed since a ticket was tagged, so that the tag no longer holds."""

    SUMMARIES = "summaries"
    PHOTOS = "photos"
    VERDICT = "verdict"


class Tag(StrEnum):
    LABEL_NOISE = "label_noise"
    STAGE_A_NOISE = "stageA_noise"
    INSUFFICIENT_EVIDENCE = "insufficient_evidence"
    NOT_NOISE = "not_noise"


class Suggestion(StrEnum):
    LABEL_NOISE = "label_noise_suspect"
    STAGE_A_NOISE = "stageA_noise_suspect"
    INSUFFICIENT_EVIDENCE = "insufficient_evidence"


SUGGESTION_FLAGS = {
    Suggestion.LABEL_NOISE: Flag.SAID_LABEL_NOISE,
    Suggestion.STAGE_A_NOISE: Flag.SAID_STAGE_A_NOISE,
}

NOISE_TAGS = (Tag.LABEL_NOISE, Tag.STAGE_A_NOISE)

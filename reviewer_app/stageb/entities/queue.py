"""Why a ticket is in the need-review queue, and the tags that it can get there."""

from enum import StrEnum

from reviewer_app.stageb.entities.results import Flag


class Route(StrEnum):
    FAIL_WITHOUT_NEGATIVE = "label_fail_without_negative"
    PASS_WITH_NEGATIVE = "label_pass_with_negative"
    PASS_WITHOUT_EVIDENCE = "label_pass_without_evidence"
    UNLABELLED_DOUBT = "unlabelled_in_doubt"
    NOT_UNDERSTOOD = "not_understood"
    IMPORTED = "imported"
    REFLECTION = "reflection"
    BY_HAND = "by_hand"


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

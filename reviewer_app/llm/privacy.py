"""Tells the user what data each task sends to a server that is not on this computer."""

from reviewer_app.core.messages import Message
from reviewer_app.llm.backends import Task

_WHAT_IS_SENT = {
    Task.SUMMARY: Message(
        "Scaled-down copies of the photos are sent, with whatever is stamped on them, and the names of the"
        " things in G0. Ids, file names and labels are not."
    ),
    Task.VERDICT: Message(
        "The photos' summaries and the mission's guidance are sent."
        " Photos, ids, labels, tags and notes are not."
    ),
    Task.REFLECTION: Message(
        "The guidance is sent, with the keys, labels, verdicts and summaries of learnable mistakes."
        " Photos, notes and the queue are not."
    ),
    Task.MEANING: Message(
        "G0, its checklist and the words that were not understood are sent. Ids, labels and photos are not."
    ),
    Task.CHECKLIST: Message("Only G0 is sent."),
    Task.LOOK: Message(
        "Scaled-down copies of the photos are sent, with whatever is stamped on them, and G0."
        " Ids, file names, labels and reasons are not."
    ),
    Task.CATALOGUE: Message(
        "Scaled-down copies of the scans are sent. File names, accession numbers, rights and notes are not."
    ),
    Task.VOTE: Message("The samples' series name, manufacturer, country, art style and text are sent."),
    Task.CRITIQUE: Message("The text to judge is sent, with its inputs and the rest of the request."),
    Task.LOCATE: Message(
        "If the rules cannot choose, the start of each candidate's text is sent. Phone numbers and e-mail"
        " addresses are masked. Names are not masked, and neither is a flagged screenshot."
    ),
}


def privacy_notice(task: Task, hosts: list[str]) -> Message:
    return Message(
        "Data will leave this computer for {hosts}. {what}", hosts=", ".join(hosts), what=_WHAT_IS_SENT[task]
    )

"""Asks questions whose answers code checks, and sends each back once if it does not check out."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from reviewer_app.core.progress import CancelToken
from reviewer_app.llm.backends import Backend, Task
from reviewer_app.llm.dispatch import Answer, Dispatcher, Question
from reviewer_app.llm.prompts import fence
from reviewer_app.storage.workspace import Workspace

Hear = Callable[[Answer, bool], Sequence[str]]
"""It is told whether the answer is the last one, and returns the faults to send back, if any."""

_LONGEST_ECHO = 8000


def ask_checking(
    workspace: Workspace,
    task: Task,
    backends: Sequence[Backend],
    questions: Iterable[Question],
    hear: Hear,
    cancel: CancelToken,
) -> None:
    again: deque[Question] = deque()

    def with_those_sent_back(new: Iterable[Question]) -> Iterator[Question]:
        for question in new:
            yield question
            while again:
                yield again.popleft()
        while again:
            yield again.popleft()

    def take(answer: Answer) -> None:
        first = answer.question
        if faults := hear(answer, first.place > 0):
            said = fence(answer.reply.unwrapped[:_LONGEST_ECHO] if answer.reply else "")
            listed = "\n".join(f"- {fault}" for fault in faults)
            more = (
                f"你上一次的回答：\n{said}\n\n程序核对后，下列各处不成立。请改正或删去，再输出完整的"
                f" JSON：\n{listed}"
            )
            again.append(
                Question(first.subject, 1, replace(first.request, user=f"{first.request.user}\n\n{more}"))
            )

    Dispatcher(workspace, task, take, cancel).ask_all(backends, with_those_sent_back(questions))
    if again:  # Sent back after the other workers had finished.
        Dispatcher(workspace, task, take, cancel).ask_all(backends, with_those_sent_back(()))

"""Locate beside the whole body and trafilatura, and its time by size.

Run as `python -m tests.benchmarks.locate`.
"""

import json
import random
import statistics
import tempfile
import time
from pathlib import Path

import trafilatura

from reviewer_app.locator.cases import read_case
from tests.boards import WORDS, board, f1, resume, text_of
from tests.conftest import REAL_PAGES


def pages(folder):
    if REAL_PAGES.is_dir():
        for line in map(json.loads, (REAL_PAGES / "truth.jsonl").read_text("utf-8").splitlines()):
            path = REAL_PAGES / line["file"]
            yield "templates", path, text_of(path.read_text("utf-8"), line["xpath"])
    for seed in range(100, 160):
        markup, own = board(seed)
        (folder / f"{seed}.html").write_text(markup, "utf-8")
        yield "job boards", folder / f"{seed}.html", text_of(own)


def main(folder):
    scores = {}
    for kind, path, wanted in pages(folder):
        markup = path.read_text("utf-8")
        found = {
            "Locate": read_case(path, 5).candidates[0].text,
            "whole body": text_of(markup),
            "trafilatura": trafilatura.extract(markup, favor_recall=True) or "",
        }
        for method, text in found.items():
            scores.setdefault((kind, method), []).append(f1(text, wanted))
    for (kind, method), each in scores.items():
        print(
            f"{kind:12}{method:13}mean F1 {statistics.mean(each):.3f},"
            f" ≥ 0.95 on {sum(one >= 0.95 for one in each)} of {len(each)}"
        )
    chance = random.Random(1)
    for megabytes in (1, 5, 10):
        parts, size = [], 0
        while size < megabytes * 1e6:
            parts.append(
                resume(chance, WORDS[("zh", "en")[len(parts) % 2]]) + board(3 * len(parts) + 1)[0][12:-14]
            )
            size += len(parts[-1].encode())
        (folder / "large.html").write_text("".join(parts), "utf-8")
        began = time.perf_counter()
        read_case(folder / "large.html", 5)
        print(f"{megabytes:3} MB: {time.perf_counter() - began:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as place:
        main(Path(place))

"""Counts right, wrong and empty proposals: `python -m tests.benchmarks.draft_accuracy SCANS TRUTH.json`.

TRUTH.json is {"folder/id": {"title": ["each right answer"], ...}}. A field that is not printed is left out.
Case, spaces and punctuation are ignored. It works on a copy, and takes no consensus.
"""

import json
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from reviewer_app.matchbox.catalogue.drafting import draft
from reviewer_app.matchbox.catalogue.planning import Options, name_of
from reviewer_app.matchbox.collection.fields import text_of
from reviewer_app.matchbox.collection.reading import read_collection
from reviewer_app.matchbox.collection.vocabulary import normalized


def judged(proposed, answers):
    if not proposed:
        return "empty" if answers else "not printed"
    return "right" if normalized(proposed) in map(normalized, answers) else "wrong"


def main(scans, truth_file):
    truth, counts = json.loads(Path(truth_file).read_text("utf-8")), defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        root, out = shutil.copytree(scans, Path(folder, "scans")), Path(folder, "records")
        draft(read_collection(root, out), Options(use_consensus=False))
        for entry in read_collection(root, out).entries():
            for field in ("series_no", "series_name", "manufacturer", "title"):
                result = judged(text_of(entry.body, field), truth[name_of(entry)].get(field, []))
                counts[entry.series_key, field][result] += 1
    for key, count in counts.items():
        print(*key, dict(count))


if __name__ == "__main__":
    main(*sys.argv[1:])

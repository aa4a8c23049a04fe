"""Times the commands and the window. Run as `python -m tests.benchmarks.speed [TICKETS...] [FOLDER]`.

By default on 100,000 and on 1,000,000, which takes about 15 minutes and 8 GB of disk.
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from tests.benchmarks.tickets import GUIDANCE, write_tickets


def floor(source, target):
    """What any program must do: parse each line, and put it in a database."""
    db = sqlite3.connect(target)
    db.execute("CREATE TABLE tickets (group_id, mission, label, line)")
    with source.open(encoding="utf-8") as lines:
        parsed = ((json.loads(line), line) for line in lines)
        db.executemany(
            "INSERT INTO tickets VALUES (?, ?, ?, ?)",
            ((ticket["group_id"], ticket["mission"], ticket["label"], line) for ticket, line in parsed),
        )
    db.commit()
    db.close()


def seconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def command(folder, *arguments):
    """Returns its peak memory in MB."""
    words = [sys.executable, "-m", "reviewer_app", "-w", folder / "workspace", *arguments]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss / 1024


def benchmark(name, folder, *parts):
    subprocess.run(
        [sys.executable, "-m", f"tests.benchmarks.{name}", folder / "workspace", *parts], check=True
    )


def prepared(folder, count):
    folder.mkdir()
    write_tickets(source := folder / "tickets.jsonl", count)
    print(f"\n{count:,} tickets, {source.stat().st_size / 1e6:,.0f} MB", flush=True)
    return source


def time_commands(folder, source):
    """The floor is the mean of one before the commands and one after, since a machine's speed drifts."""
    floors, peaks, taken = [seconds(floor, source, folder / "before.sqlite")], [], {}
    for words in (["import", source, "--guidance", GUIDANCE], ["run"], ["export", folder / "out"]):
        taken[words[0]] = seconds(lambda words=words: peaks.append(command(folder, *words)))
    floors.append(seconds(floor, source, folder / "after.sqlite"))
    taken["import + run + export"], least = sum(taken.values()), sum(floors) / 2
    print(f"{'floor':44}{least:8.1f} s   ({floors[0]:.1f} and {floors[1]:.1f})")
    for name, spent in taken.items():
        print(f"{name:44}{spent:8.1f} s  {spent / least:5.1f} x floor")
    print(f"{'commands: peak memory':44}{max(peaks):8.0f} MB", flush=True)
    return taken


def main(counts, scratch):
    command(folder := scratch / "search", "import", prepared(folder, 50_000), "--guidance", GUIDANCE)
    command(folder, "run")
    benchmark("window", folder, "search")
    taken = {}
    for count in counts:
        shutil.rmtree(folder)
        taken[count] = time_commands(folder := scratch / str(count), prepared(folder, count))
        for spent in (*folder.glob("*.sqlite"), *folder.glob("out/*/*")):
            spent.unlink()
        benchmark("launch", folder)
        benchmark("window", folder)
    for few, many in pairwise(counts):
        growth = ", ".join(f"{name} {taken[many][name] / taken[few][name]:.1f} x" for name in taken[few])
        print(f"\n{many / few:g} x the tickets: {growth}")


if __name__ == "__main__":
    places = [word for word in sys.argv[1:] if not word.isdecimal()]
    with tempfile.TemporaryDirectory(dir=places[0] if places else None) as temporary:
        main(
            [int(word) for word in sys.argv[1:] if word.isdecimal()] or [100_000, 1_000_000], Path(temporary)
        )

"""Times the commands and the window. Run as `python -m tests.benchmarks.speed [TICKETS] [FOLDER]`."""

import json
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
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


def main(count, folder):
    source, workspace = folder / "tickets.jsonl", folder / "workspace"
    write_tickets(source, count)
    print(f"{count:,} tickets, {source.stat().st_size / 1e6:,.0f} MB")

    def command(*arguments):
        words = [sys.executable, "-m", "reviewer_app", "-w", workspace, *arguments]
        subprocess.run(words, check=True, stdout=subprocess.DEVNULL)

    least = seconds(floor, source, folder / "floor.sqlite")
    taken = {
        "floor": least,
        "import": seconds(command, "import", source, "--guidance", GUIDANCE),
        "run": seconds(command, "run"),
        "export": seconds(command, "export", folder / "out"),
    }
    taken["import + run + export"] = sum(taken.values()) - least
    for name, spent in taken.items():
        print(f"{name:34}{spent:8.1f} s  {spent / least:5.1f} x floor")
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"{'commands: peak memory':34}{peak:8.0f} MB", flush=True)
    subprocess.run([sys.executable, "-m", "tests.benchmarks.window", workspace], check=True)


if __name__ == "__main__":
    tickets = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    if len(sys.argv) > 2:
        main(tickets, Path(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(tickets, Path(scratch))

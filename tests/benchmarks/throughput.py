"""A model's run in the window against a bare client loop. Run as `python -m tests.benchmarks.throughput`."""

import asyncio
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from reviewer_app.core.messages import Message
from reviewer_app.llm.backends import Backend
from reviewer_app.stageb.judge.model_run import ModelSetup, run_model
from reviewer_app.stageb.missions import all_missions
from reviewer_app.storage.settings import Settings
from reviewer_app.ui.app.controller import Lane
from reviewer_app.ui.app.window import MainWindow
from reviewer_app.ui.main import FEATURES
from tests.benchmarks.harness import longest_stall, report, start_application, wait_until
from tests.benchmarks.tickets import GUIDANCE, write_tickets
from tests.scripted import PASS, ScriptedServer, hang, says

TICKETS, CANDIDATES, CONCURRENCY, DELAY = 1000, 3, 16, 0.2


@contextmanager
def serving():
    """In a process of its own, so that it takes no turns from the client."""
    command = [sys.executable, "-m", "tests.benchmarks.throughput", "serve"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().strip()


def serve():
    with ScriptedServer() as server:
        server.script = lambda request: hang if request.body["model"] == "hung" else says(PASS, delay=DELAY)
        print(server.url, flush=True)
        sys.stdin.read()


async def bare_loop(url, prompts):
    import httpx2
    import openai

    async def work():
        for system, user in pending:
            messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
            stream = await client.chat.completions.create(model="m", messages=messages, stream=True)
            assert [chunk async for chunk in stream]

    pending = iter(prompts)
    async with openai.AsyncOpenAI(
        base_url=url, api_key="none", http_client=httpx2.AsyncClient(trust_env=False)
    ) as client:
        await asyncio.gather(*(work() for _ in range(CONCURRENCY)))


def main(folder, url):
    start_application()
    write_tickets(folder / "tickets.jsonl", TICKETS)
    window = MainWindow(FEATURES, folder / "workspace", Settings(language="en"))
    window.show()
    controller, panel = window.context.controller, window.shell.current
    model_jobs = controller.jobs(Lane.MODEL)
    panel.open_paths([folder / "tickets.jsonl", GUIDANCE])
    wait_until(lambda: panel.detail and not panel.state.is_working)

    def start(model):
        backend = Backend(name=model, url=url, model=model, concurrency=CONCURRENCY)

        def operation(workspace, progress, cancel):
            return run_model(
                workspace, all_missions(workspace), ModelSetup([backend], CANDIDATES), progress, cancel
            )

        controller.run_in_background(Message("Judging"), operation, lane=Lane.MODEL)

    def hung_for(seconds):
        start("hung")
        began = time.perf_counter()
        wait_until(lambda: time.perf_counter() - began > seconds)
        return time.perf_counter()

    began = time.perf_counter()
    with longest_stall() as stall:
        start("m")
        wait_until(lambda: not model_jobs.busy)
        ours = time.perf_counter() - began
        wait_until(lambda: not panel.state.is_working)
    prompts = controller.workspace.db.execute(
        "SELECT i.text, prompt FROM calls JOIN instructions i ON i.id = instruction_id WHERE problem IS NULL"
    ).fetchall()
    assert len(prompts) == TICKETS * CANDIDATES

    began = hung_for(1)
    model_jobs.cancel()
    wait_until(lambda: not model_jobs.busy)
    report("cancel, server hung", time.perf_counter() - began)
    began = hung_for(1)
    window.close()
    report("close, server hung", time.perf_counter() - began)
    report("longest stall", stall[0])

    asyncio.run(bare_loop(url, prompts[:1]))  # Its imports are not held against it.
    began = time.perf_counter()
    asyncio.run(bare_loop(url, prompts))
    bare = time.perf_counter() - began
    print(f"calls a second: {len(prompts) / ours:.1f} in the window, {len(prompts) / bare:.1f} bare")
    print(f"throughput: {bare / ours:.0%} of the bare loop")


if __name__ == "__main__":
    if sys.argv[1:] == ["serve"]:
        serve()
    else:
        with tempfile.TemporaryDirectory() as scratch, serving() as address:
            main(Path(scratch), address)

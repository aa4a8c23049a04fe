"""What `reviewer doctor` finds out about this installation. It changes nothing."""

import multiprocessing
import os
import platform
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version
from multiprocessing.connection import Connection
from pathlib import Path
from typing import get_args

from reviewer_app.cli.console import Exit, warn
from reviewer_app.core.errors import UserError
from reviewer_app.core.folders import Place, user_folder
from reviewer_app.core.messages import Message
from reviewer_app.core.progress import CancelToken
from reviewer_app.core.qt_libraries import library_problem
from reviewer_app.llm.backend_check import try_backend
from reviewer_app.llm.backends import Backend, load_backends
from reviewer_app.llm.keys import keyring_is_available, read_key
from reviewer_app.matchbox.catalogue import ocr
from reviewer_app.storage.settings import load_settings

_FONTS_NAMED = 4
_SECONDS_FOR_QT = 120


@dataclass(frozen=True)
class Finding:
    subject: str
    state: str | Message
    problem: Message | None = None


def report(contact_backends: bool) -> Exit:
    problems = []
    for section in (_versions(), _window(), _folders(), _backends(contact_backends)):
        for finding in section:
            print(f"{finding.subject + ':':<15} {finding.state}", flush=True)
            problems += [finding.problem] if finding.problem else []
        print(flush=True)
    warn(*problems, level="error")
    print(Message("Things to mend: {count}.", count=len(problems)))
    return Exit.PARTLY_DONE if problems else Exit.DONE


def _versions() -> Iterator[Finding]:
    yield Finding("Reviewer", version("reviewer") + (" (bundle)" if getattr(sys, "frozen", False) else ""))
    yield Finding("Python", f"{platform.python_version()} ({sys.executable})")
    yield Finding("SQLite", sqlite3.sqlite_version)
    system = platform.platform()
    with suppress(OSError):
        system = f"{platform.freedesktop_os_release()['PRETTY_NAME']}, {system}"
    yield Finding("System", system)
    yield Finding("OCR", Message("installed") if ocr.is_installed() else Message("not installed (optional)"))


def _window() -> Iterator[Finding]:
    with suppress(PackageNotFoundError):  # The Qt line below reports this.
        yield Finding("PySide", version("pyside6-essentials"))
    missing_libraries = library_problem()
    try:
        qt, fonts = _probe_qt()
    except (ImportError, OSError) as error:
        problem = None if missing_libraries else Message("Qt cannot be loaded: {cause}", cause=error)
        yield Finding("Qt", Message("cannot be loaded"), problem)
        yield Finding("Chinese fonts", Message("unknown without Qt"))
    else:
        yield Finding("Qt", qt)
        yield _fonts(fonts)
    if sys.platform == "linux":
        yield Finding(
            "Libraries",
            Message("some are missing") if missing_libraries else Message("all there"),
            missing_libraries,
        )
        display = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY")
        yield Finding("Display", display or Message("none (only the window needs one)"))


def _probe_qt() -> tuple[str, list[str]]:
    """Load Qt in a child process, because it may crash or hang, and commands must not import it."""
    ours, theirs = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("spawn").Process(target=_probe_qt_in_child, args=(theirs,))
    child.start()
    theirs.close()
    try:
        answer = ours.recv() if ours.poll(_SECONDS_FOR_QT) else OSError("it does not answer")
    except EOFError:
        answer = OSError("it crashed")
    finally:
        child.kill()
        child.join()
    if isinstance(answer, Exception):
        raise answer
    qt, fonts = answer
    return qt, fonts


def _probe_qt_in_child(parent: Connection) -> None:
    try:
        from reviewer_app.ui.app.qt_startup import version_and_chinese_fonts
    except ImportError as error:
        parent.send(error)
    else:
        parent.send(version_and_chinese_fonts())


def _fonts(families: list[str]) -> Finding:
    if not families:
        problem = Message("Chinese would be drawn as boxes. Install a font, such as fonts-wqy-microhei.")
        return Finding("Chinese fonts", Message("none"), problem)
    named, more = ", ".join(families[:_FONTS_NAMED]), len(families) - _FONTS_NAMED
    return Finding(
        "Chinese fonts", Message("{named} and {more} more", named=named, more=more) if more > 0 else named
    )


def _folders() -> Iterator[Finding]:
    for place in get_args(Place):
        yield _folder(place.capitalize(), user_folder(place))
    settings = load_settings()
    if settings.last_workspace and not os.path.isdir(settings.workspace):  # noqa: PTH112 (never raises)
        problem = Message(
            "The last workspace is not at {path}. Connect its drive, or open another.",
            path=settings.workspace,
        )
        yield Finding("Workspace", Message("{path} (not found)", path=settings.workspace), problem)
    else:
        yield _folder("Workspace", settings.workspace)


def _folder(subject: str, folder: Path) -> Finding:
    try:
        nearest = next((one for one in (folder, *folder.absolute().parents) if one.exists()), folder)
        # Try a real write, because permission bits do not show a read-only mount or an access list.
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        problem = Message("Nothing can be saved in {path}: {cause}", path=folder, cause=error.strerror)
        return Finding(subject, Message("{path} (not writable)", path=folder), problem)
    if nearest == folder:
        return Finding(subject, Message("{path} (writable)", path=folder))
    return Finding(subject, Message("{path} (writable, not made yet)", path=folder))


def _backends(contact: bool) -> Iterator[Finding]:
    try:
        backends = load_backends().backends
    except UserError as error:
        yield Finding("Backends", Message("cannot be read"), error.message)
        return
    if not backends:
        yield Finding("Backends", Message("none saved"))
    for backend in backends:
        yield _backend(backend, contact)


def _backend(backend: Backend, contact: bool) -> Finding:
    described = Message("{name}.", name=backend.name)
    try:
        # Print no details before this check. The user may have pasted a key into the wrong field.
        backend.check()
        described = Message(
            "{name}, {model} at {host}, key: {source}.",
            name=backend.name,
            model=backend.model,
            host=backend.host,
            source=backend.key_source,
        )
        outcome = try_backend(backend, CancelToken()) if contact else _check_offline(backend)
    except UserError as error:
        problem = Message("{name}: {cause}", name=backend.name, cause=error.message)
        return Finding("Backend", Message("{backend} It does not work.", backend=described), problem)
    return Finding("Backend", Message("{backend} {outcome}", backend=described, outcome=outcome))


def _check_offline(backend: Backend) -> Message:
    if backend.key_source != "keyring":
        read_key(backend)
    elif not keyring_is_available():  # Reading the key might ask the person to unlock it.
        raise UserError("This system has no keyring. Put the key in an environment variable instead.")
    return Message("Not contacted: --check does that.")

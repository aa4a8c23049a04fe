"""Which of the system libraries that Qt needs on Linux are missing, and which packages hold them."""

import ctypes
import os
import platform
import re
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from reviewer_app.core.messages import Message

_INSTALLERS = {
    "debian": "sudo apt install",
    "fedora": "sudo dnf install",
    "suse": "sudo zypper install",
    "arch": "sudo pacman -S",
}

# The package's name in Debian and in Arch. Fedora and SUSE can install a library by its file name.
_PACKAGES = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libGLX.so.0": ("libglx0", "libglvnd"),
    "libGLdispatch.so.0": ("libglvnd0", "libglvnd"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
    "libX11.so.6": ("libx11-6", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype2"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libgthread-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libwayland-client.so.0": ("libwayland-client0", "wayland"),
    "libwayland-cursor.so.0": ("libwayland-cursor0", "wayland"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-render.so.0": ("libxcb-render0", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-shm.so.0": ("libxcb-shm0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxcb.so.1": ("libxcb1", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libzstd.so.1": ("libzstd1", "zstd"),
}


def library_problem() -> Message | None:
    """It may start a process, so the window asks only after Qt has failed."""
    plugin = _platform_plugin()
    missing = missing_libraries(plugin) if plugin else []
    return advice(missing, _system_family()) if missing else None


def missing_libraries(binary: Path) -> list[str]:
    try:
        ctypes.CDLL(str(binary))
    except OSError as error:
        # The loader names only the first library that is missing or damaged; ldd names all missing ones.
        complaint = str(error.__cause__ or error)  # A bundle wraps it in an error of its own.
        first = re.findall(r"(lib[^/\s]+\.so[.\d]*): (?!version|undefined)", complaint)
        return sorted({*first, *_not_found_by_ldd(binary)} - {binary.name})
    return []


def advice(missing: list[str], family: str) -> Message:
    names = ", ".join(missing)
    if family in ("fedora", "suse"):
        packages = [f"'{name}()(64bit)'" for name in missing]
    else:
        packages = [_PACKAGES[name][family == "arch"] for name in missing if name in _PACKAGES]
    if not packages:
        return Message("The window needs system libraries that are missing: {names}.", names=names)
    return Message(
        "The window needs system libraries that are missing: {names}. Install them with: {command}",
        names=names,
        command=" ".join([_INSTALLERS[family], *dict.fromkeys(packages)]),
    )


def _platform_plugin() -> Path | None:
    """Returns Qt's plugin for this display, or the one for X11 if there is no display."""
    qt = find_spec("PySide6") if sys.platform == "linux" else None
    if not qt or not qt.origin:
        return None
    only_wayland = os.environ.get("WAYLAND_DISPLAY") and not os.environ.get("DISPLAY")
    asked_for = re.match("[a-z]+", os.environ.get("QT_QPA_PLATFORM", ""))
    name = asked_for.group() if asked_for else "wayland" if only_wayland else "xcb"
    return max(Path(qt.origin).parent.glob(f"Qt/plugins/platforms/libq{name}*.so"), default=None)


def _not_found_by_ldd(binary: Path) -> list[str]:
    search = [getattr(sys, "_MEIPASS", ""), os.environ.get("LD_LIBRARY_PATH", "")]
    environment = os.environ | {"LC_ALL": "C", "LD_LIBRARY_PATH": os.pathsep.join(filter(None, search))}
    try:
        listed = subprocess.run(["ldd", binary], env=environment, capture_output=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return []
    return re.findall(r"(\S+) => not found", os.fsdecode(listed.stdout))


def _system_family() -> str:
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        for name in [release["ID"], *release.get("ID_LIKE", "").split()]:
            if name in _INSTALLERS:
                return name
    return "debian"

"""What goes into a bundle, and what is left out."""

import re
import subprocess
import sys
from fnmatch import fnmatch
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

Entry = tuple[str, str, str]
"""As PyInstaller lists a file: its place in the bundle, its source, and its kind."""

# Windows and macOS always have a Chinese font.
FONT = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")

UNUSED_MODULES = [
    "PySide6.QtNetwork",
    "_distutils_hack",
    "curses",
    "lxml.objectify",
    "pkg_resources",
    "pydantic.mypy",
    "pydantic.v1.mypy",
    "readline",  # It would also put the whole bundle under the GPL.
    "setuptools",
    "tkinter",
]

# Pillow reads the photos, and nothing is drawn with OpenGL.
_QT_PLUGINS = [
    "iconengines/*qsvgicon.*",
    "imageformats/*qsvg.*",
    "platforminputcontexts/*compose*",
    "platforminputcontexts/*ibus*",
    "platforms/*qcocoa.*",
    "platforms/*qoffscreen.*",
    "platforms/*qwayland.*",
    "platforms/*qwindows.*",
    "platforms/*qxcb.*",
    "platformthemes/*xdgdesktopportal.*",
    "wayland-decoration-client/*",
    "wayland-shell-integration/*xdg-shell.*",
]
_UNUSED_FILES = re.compile(
    r"opengl32sw\.dll|ucrtbase\.dll|api-ms-win-.*|direct_url\.json|uv_\w+\.json|RECORD"
)
_LOADED_BY_NAME = ("/plugins/", "libpython", "libpdfium", "libonnxruntime_providers_shared")
_GLIBC = re.compile(r"ld-linux.*|lib(c|m|dl|rt|util|pthread|resolv|mvec)\.so\.\d+")


def hidden_imports() -> list[str]:
    """Those that are imported by name."""
    packages = ["reviewer_app", *(["rapidocr.inference_engine.onnxruntime"] if find_spec("rapidocr") else [])]
    names = [name for package in packages for name in collect_submodules(package, on_error="raise")]
    return names + (["rapidocr.main"] if find_spec("rapidocr") else [])


def data_files() -> list[tuple[str, str]]:
    files: list[tuple[str, str]] = [
        *collect_data_files("reviewer_app"),
        *collect_data_files("opencc", includes=["clib/share/**/*"]),
        *copy_metadata("reviewer"),
        *copy_metadata("pyside6-essentials"),
    ]
    if find_spec("rapidocr"):
        files += collect_data_files("rapidocr")
    if sys.platform == "linux":
        if not FONT.is_file():
            sys.exit(f"error: {FONT} is missing. Install fonts-wqy-microhei.")
        files.append((str(FONT), "reviewer_app/_shipped/fonts"))
    return files


def trimmed(entries: list[Entry]) -> list[Entry]:
    kept = [entry for entry in entries if _is_wanted(Path(entry[0]))]
    return _with_just_the_needed_libraries(kept) if sys.platform == "linux" else kept


def _is_wanted(place: Path) -> bool:
    if "plugins" in place.parts and place.parts[0] in ("PySide6", "cv2"):
        plugin = "/".join(place.parts[-2:])
        return place.parts[0] == "PySide6" and any(fnmatch(plugin, wanted) for wanted in _QT_PLUGINS)
    if place.parts[0] == "PySide6" and place.suffix == ".qm":
        return place.name == "qtbase_zh_CN.qm"
    if place.parts[:2] == ("opencc", "clib") and place.parts[2] in ("include", "lib", "lib64"):
        return False
    return "sboms" not in place.parts and not _UNUSED_FILES.fullmatch(place.name)


def _with_just_the_needed_libraries(entries: list[Entry]) -> list[Entry]:
    """Drops those that only an unused plugin needed, and adds all that are lacking but glibc.

    PyInstaller leaves libGL, libxcb and their like to the host, for the sake of its graphics
    drivers. Qt links to them, but this bundle never loads a driver.
    """

    def is_loaded_by_name(place: str, kind: str) -> bool:
        return kind == "EXTENSION" or (kind == "BINARY" and any(part in place for part in _LOADED_BY_NAME))

    needed: dict[str, str] = {}
    for place, source, kind in entries:
        if is_loaded_by_name(place, kind):
            needed |= {name: path for name, path in get_imports(source) if not _GLIBC.fullmatch(name)}
    kept = [
        (place, source, kind)
        for place, source, kind in entries
        if kind == "DATA" or is_loaded_by_name(place, kind) or Path(place).name in needed
    ]
    lacking = sorted(needed.keys() - {Path(place).name for place, _, _ in kept})
    if absent := [name for name in lacking if not needed[name]]:
        sys.exit(f"error: this machine lacks {', '.join(absent)}. See docs/install.md.")
    return kept + [(name, needed[name], "BINARY") for name in lacking]


def without_debug_symbols(entries: list[Entry], folder: Path) -> list[Entry]:
    """Only Python's own files: `strip` can damage a wheel's libraries, which have been patched."""
    folder.mkdir()
    result = []
    for place, source, kind in entries:
        if kind in ("BINARY", "EXTENSION") and ("lib-dynload" in source or "libpython" in place):
            smaller = folder / Path(place).name
            subprocess.run(["strip", "--strip-debug", "-o", smaller, source], check=True)
            source = str(smaller)
        result.append((place, source, kind))
    return result


def draw_icon(folder: Path) -> str:
    """As `reviewer.ico` and `reviewer.icns`. Returns the one for this system."""
    from PIL import Image
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    canvas = QImage(1024, 1024, QImage.Format.Format_RGBA8888)
    canvas.fill(0)
    with QPainter(canvas) as painter:
        QSvgRenderer(str(Path(__file__).parent.parent / "resources" / "icons" / "app.svg")).render(painter)
    picture = Image.frombytes("RGBA", (1024, 1024), bytes(canvas.constBits()))
    for ending in ("ico", "icns"):
        picture.save(folder / f"reviewer.{ending}")
    return str(folder / ("reviewer.icns" if sys.platform == "darwin" else "reviewer.ico"))

# PyInstaller's recipe, which build.py runs. Its Windows and macOS parts have not been run yet.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis

RECIPES = Path(SPECPATH)  # noqa: F821 (PyInstaller defines it)
sys.path.append(str(RECIPES))

import contents  # noqa: E402
import licences  # noqa: E402

work, licence_texts = Path.cwd(), Path(sys.argv[1])

found = Analysis(
    [str(RECIPES / "entry.py")],
    datas=contents.data_files(),
    hiddenimports=contents.hidden_imports(),
    excludes=contents.UNUSED_MODULES,
)
files = contents.trimmed([*found.binaries, *found.datas])
sources = [source for _, source, kind in [*files, *found.pure, *found.scripts] if kind != "SYMLINK"]
licences.gather(sources, work / "licences", licence_texts, own=[RECIPES, work / "build"])

modules = PYZ(found.pure)
icon = None if sys.platform == "linux" else contents.draw_icon(work)


def program(name, console):
    return EXE(
        modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False
    )


programs = [program("reviewer", console=True)]
if sys.platform == "linux":
    files = contents.without_debug_symbols(files, work / "stripped")
else:
    programs.append(program("reviewer-window", console=False))
    texts = [path for path in (work / "licences").rglob("*") if path.is_file()]
    files += [(str(path.relative_to(work)), str(path), "DATA") for path in texts]
folder = COLLECT(*programs, files, name="reviewer", upx=False)

if sys.platform == "darwin":
    from PyInstaller.building.osx import BUNDLE

    BUNDLE(
        folder,
        name="Reviewer.app",
        icon=icon,
        version=version("reviewer"),
        bundle_identifier="app.reviewer.Reviewer",
        info_plist={
            "CFBundleExecutable": "reviewer-window",
            "CFBundleLocalizations": ["en", "zh_CN"],
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
        },
    )

"""Where a bundle starts."""

import multiprocessing
import os
import sys
from pathlib import Path


def restore_the_library_path() -> None:
    """The loader has read it by now, and other programs must not be handed the bundle's libraries."""
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
        os.environ["LD_LIBRARY_PATH"] = original
    # A child that is Reviewer itself then has to set the path anew.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if __name__ == "__main__":
    if sys.platform == "linux":
        restore_the_library_path()
    multiprocessing.freeze_support()
    if Path(sys.executable).stem == "reviewer-window":
        os.environ["REVIEWER_FROM_DESKTOP"] = "1"

    from reviewer_app.cli.main import main

    main()

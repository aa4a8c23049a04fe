"""Shows an error without Qt, to a person who started the program from a menu and has no terminal."""

import os
import subprocess
import sys
from contextlib import suppress

from reviewer_app.core.messages import Message

# Only the desktop entry and the windowed programs set it, so that no script ever waits on a dialog.
FROM_DESKTOP = "REVIEWER_FROM_DESKTOP"


def show_on_desktop(message: Message) -> None:
    if not os.environ.get(FROM_DESKTOP) or (sys.stderr and sys.stderr.isatty()):
        return
    if sys.platform == "win32":
        import ctypes

        error_icon = 0x10
        ctypes.windll.user32.MessageBoxW(None, str(message), "Reviewer", error_icon)
    else:
        for command in _dialogs(str(message)):
            with suppress(OSError):
                # The dialog program may lack the same library as Qt, so the next one is tried.
                if subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0:
                    return


def _dialogs(text: str) -> list[list[str]]:
    if sys.platform == "darwin":
        script = 'on run argv\ndisplay alert "Reviewer" message (item 1 of argv) as critical\nend run'
        return [["osascript", "-e", script, text]]
    return [
        ["zenity", "--error", "--no-markup", "--title=Reviewer", f"--text={text}"],
        ["kdialog", "--title", "Reviewer", "--error", text],
        ["xmessage", "-center", "-title", "Reviewer", text.replace(". ", ".\n")],
        ["notify-send", "--urgency=critical", "--", "Reviewer", text],
    ]

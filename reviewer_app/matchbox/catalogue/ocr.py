"""Reads the text on a scan offline, if the `ocr` extra is installed."""

import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reviewer_app.core.errors import UserError
from reviewer_app.core.messages import Message

if TYPE_CHECKING:
    from PIL import Image

_MODELS = {"Det": "*det*.onnx", "Cls": "*cls*.onnx", "Rec": "*rec*.onnx"}


def is_installed() -> bool:
    return all(map(find_spec, ("rapidocr", "onnxruntime")))


def how_to_install() -> Message:
    if getattr(sys, "frozen", False):
        return Message(
            "This bundle has no text recognition (OCR). Install the bundle that has “-ocr” in its name."
        )
    return Message(
        'Text recognition (OCR) is not installed. To get it, run pip install ".[ocr]" in Reviewer\'s source'
        " folder (400 MB), or install the bundle that has “-ocr” in its name."
    )


def read_lines(image: "Image.Image") -> list[str]:
    return [line.strip() for line in load()(image).txts or () if line.strip()]


@cache
def load() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    before = dict(os.environ)
    try:
        import rapidocr

        # Give the paths, or rapidocr would try to download its models.
        folder = Path(rapidocr.__file__).parent / "models"
        paths = {f"{step}.model_path": str(max(folder.glob(pattern))) for step, pattern in _MODELS.items()}
        return rapidocr.RapidOCR(params=paths | {"Global.log_level": "critical"})
    except Exception as error:
        raise UserError("Text recognition could not be started: {cause}", cause=error) from error
    finally:
        # Importing OpenCV points these variables at its own copy of Qt, so restore them.
        for name in ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR"):
            os.environ.pop(name, None)
            os.environ.update({name: before[name]} if name in before else {})

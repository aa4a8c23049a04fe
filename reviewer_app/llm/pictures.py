"""Pictures in a prompt. A feature names the files, and the runner decodes them in other threads."""

from dataclasses import dataclass
from pathlib import Path

PIXELS_PER_TOKEN = 28 * 28
"""The rate of the Qwen-VL models, which use more tokens for a picture than most others."""


@dataclass(frozen=True)
class EncodedPicture:
    name: str
    size: tuple[int, int]
    jpeg: bytes


@dataclass(frozen=True)
class Picture:
    name: str
    """It appears in the call log, and is not sent."""
    path: Path
    longest_side: int
    rotation: int = 0
    """In degrees clockwise."""
    content: bytes | None = None
    """The bytes of a picture that is not in a file of its own. `path` is then not read."""

    def encode(self) -> EncodedPicture:
        """Decode, scale down and compress the picture. This is slow. It raises `UserError` for a bad file."""
        from reviewer_app.imaging.decoding import as_jpeg, load_image  # Pillow is slow to import.

        image = load_image(self.path, self.longest_side, self.rotation, self.content)
        return EncodedPicture(self.name, image.size, as_jpeg(image))

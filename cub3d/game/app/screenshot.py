"""Save a frame in the working directory under a name that is not taken."""

import contextlib
import itertools
from pathlib import Path

from cub3d.images.pixels import Pixels
from cub3d.images.png import save_png


def claim_name() -> Path:
    """Create an empty file under the first free name, so that no other process can take that name."""
    for number in itertools.count(1):
        with contextlib.suppress(FileExistsError):
            path = Path(f"cub3d-{number:03}.png")
            path.touch(exist_ok=False)
            break
    return path


def save_screenshot(frame: Pixels) -> str:
    """Save the frame, and return the message to show the player."""
    try:
        path = claim_name()
        try:
            save_png(path, frame)
        except OSError:
            path.unlink()
            raise
    except OSError as error:
        return f"No screenshot: {error.strerror}"
    return f"Saved {path}"

"""Let a save open after its level's images or music have gone."""

import re
from pathlib import Path

import numpy as np

from cub3d.images.pictures import Art, shared_picture
from cub3d.images.pixels import MAX_SIDE, Colour, Pixels
from cub3d.images.reading import frames_in_name
from cub3d.scene.lookup import Lookup
from cub3d.scene.source import FileName
from cub3d.text import quoted

GONE = "texture-missing"
SQUARES = 4  # along a side
GREYS = np.array([(96, 96, 96, 255), (150, 150, 150, 255)], np.uint8)
FRAMES_BEFORE = re.compile(rb" frames=([0-9]{1,4}) \Z")  # as `dumps` writes it


def chequers(frames: int) -> tuple[Pixels, str]:
    side = min(SQUARES, MAX_SIDE // frames)
    return np.tile(GREYS[np.indices((side, side)).sum(axis=0) % 2], (1, frames, 1)), "stand-in"


class StandIns(Lookup):
    """Each keeps the path of what is gone, so that a later save finds the file once it is back."""

    def music_path(self, named: FileName) -> Path | None:
        path = Path(named.name)
        return path if path.is_absolute() else super().music_path(named)  # the speaker says if it is gone

    def image(self, named: FileName, animated: bool, clear: Colour | None = None) -> Art | None:
        if self.find(named.name):
            return super().image(named, animated, clear)
        self.source.warn(GONE, named.offset, f"The image {quoted(named.name)} is gone", "Put it back.")
        path, given = Path(named.name), FRAMES_BEFORE.search(self.source.text, 0, named.offset)
        frames = int(given[1]) if given else frames_in_name(path) if animated else 1
        frames = min(max(frames, 1), MAX_SIDE)
        picture = shared_picture(b"%d chequered frames" % frames, lambda: chequers(frames))
        return Art(picture, named.name, path, frames, clear)

"""Let a save open after its level's images or music have moved, gone or been damaged."""

import re
from pathlib import Path

import numpy as np

from cub3d._parse import FileName
from cub3d.game.storage.moved_maps import FolderMove
from cub3d.images.pictures import Art, shared_picture
from cub3d.images.pixels import MAX_SIDE, Colour, Pixels
from cub3d.images.reading import frames_in_name
from cub3d.scene.lookup import Lookup
from cub3d.scene.source import Source
from cub3d.text import quoted

PLACEHOLDER_WARNING = "texture-missing"  # The code of the warning that the scene gets for each placeholder.
SQUARES = 4  # How many squares lie along a placeholder's side.
GREYS = np.array([(96, 96, 96, 255), (150, 150, 150, 255)], np.uint8)
FRAMES_BEFORE = re.compile(rb" frames=([0-9]{1,4}) \Z")  # `dumps` writes this just before a tile's image.


def checkerboard(frames: int) -> tuple[Pixels, str]:
    side = min(SQUARES, MAX_SIDE // frames)
    return np.tile(GREYS[np.indices((side, side)).sum(axis=0) % 2], (1, frames, 1)), "placeholder"


class PlaceholderLookup(Lookup):
    """Finds a saved scene's files, and gives a grey checkerboard for an image that cannot be used.

    A placeholder keeps the image's path, so that a later save uses the real image once it is back.
    """

    def __init__(self, source: Source, scene: Path | None, move: FolderMove) -> None:
        super().__init__(source, scene)
        self._move = move
        # Images are read through a second lookup, so that their errors do not fail the scene.
        self._trial = Lookup(Source(source.name, b"", strict=False), scene)

    def music_path(self, named: FileName) -> Path | None:
        """Never fail: the speaker reports music that it cannot play, and the game goes on."""
        path = Path(named.name)
        if path.is_absolute():
            return self._move.apply(path)
        return self._trial.music_path(named._replace(offset=0)) or self.folders.own[0] / path

    def image(self, named: FileName, animated: bool, clear: Colour | None = None) -> Art | None:
        path = Path(named.name)
        name = str(self._move.apply(path)) if path.is_absolute() else named.name
        given = FRAMES_BEFORE.search(self.source.text, max(0, named.offset - 16), named.offset)
        frames = int(given[1]) if given else frames_in_name(path) if animated else 1
        frames = min(max(frames, 1), MAX_SIDE)
        art = self._trial.image(FileName(name, 0), animated, clear)
        if art and not (given and art.picture.pixels.shape[1] % frames):
            return art
        fault = "is damaged, or has changed" if self._trial.find(name) else "is gone"
        self.source.warn(
            PLACEHOLDER_WARNING, named.offset, f"The image {quoted(name)} {fault}", "Restore it."
        )
        picture = shared_picture(b"%d checkerboard frames" % frames, lambda: checkerboard(frames))
        return Art(picture, name, Path(name), frames, clear)

"""Keep one copy of each decoded image for all the scenes, threads and pickles that use it."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from cub3d.files import read_file
from cub3d.images.pixels import MAX_IMAGE_BYTES, Colour, Frames, Pixels
from cub3d.images.reading import count_frames, decode_image
from cub3d.sharing import BUILDING


class Picture:
    """Read-only pixels. Files with the same bytes share one Picture for as long as any scene uses it."""

    def __init__(self, digest: bytes, pixels: Pixels, file_format: str) -> None:
        self.digest, self.pixels, self.file_format = digest, pixels, file_format
        pixels.flags.writeable = False

    def __reduce__(self) -> tuple[Any, ...]:
        return unpickle_picture, (self.digest, self.pixels, self.file_format)


class Art(NamedTuple):
    """A picture together with how a scene uses it: under what name, and cut into how many frames."""

    picture: Picture
    name: str  # as the scene gives it: a path, or `r,g,b`
    path: Path | None = None  # where it was found; None for a colour
    frame_count: int = 1
    clear: Colour | None = None  # the colour in its file that was made transparent

    @property
    def frames(self) -> Frames:
        """The pixels as (frames, height, width, 4), without a copy."""
        pixels = self.picture.pixels
        return pixels.reshape(len(pixels), self.frame_count, -1, 4).swapaxes(0, 1)


_in_use: WeakValueDictionary[bytes, Picture] = WeakValueDictionary()


def shared_picture(digest: bytes, decode: Callable[[], tuple[Pixels, str]]) -> Picture:
    """Return the picture that is in use under `digest`, or call `decode` to make it."""
    with BUILDING:
        return _in_use.get(digest) or _in_use.setdefault(digest, Picture(digest, *decode()))


def unpickle_picture(digest: bytes, pixels: Pixels, file_format: str) -> Picture:
    return shared_picture(digest, lambda: (pixels, file_format))


def picture_from(data: bytes) -> Picture:
    """Decode a file's bytes. The cache's key is their hash, so an edited file never gives stale pixels."""
    return shared_picture(hashlib.sha256(data).digest(), lambda: decode_image(data))


def art_from(picture: Picture, name: str, path: Path, animated: bool = True) -> Art:
    """Make the Art for a picture. If `animated`, the file's name gives the number of frames."""
    return Art(picture, name, path, count_frames(picture.pixels, path) if animated else 1)


def read_art(path: Path) -> Art:
    """Read an image file. Raises UnreadableError."""
    return art_from(picture_from(read_file(path, MAX_IMAGE_BYTES)), path.name, path)


def cleared(art: Art, colour: Colour) -> Art:
    """Return the same art with every pixel of `colour` made transparent."""

    def decode() -> tuple[Pixels, str]:
        pixels = art.picture.pixels.copy()
        pixels[(pixels[..., :3] == colour).all(axis=2)] = 0
        return pixels, art.picture.file_format

    return art._replace(picture=shared_picture(art.picture.digest + bytes(colour), decode), clear=colour)


def colour_art(colour: Colour) -> Art:
    """Return art of one pixel, which draws a surface in a plain colour."""
    picture = shared_picture(bytes(colour), lambda: (np.array([[[*colour, 255]]], np.uint8), "colour"))
    return Art(picture, "{},{},{}".format(*colour))

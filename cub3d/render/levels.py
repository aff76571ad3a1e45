"""Shrink images into the levels that `_atlas` packs."""

from collections.abc import Iterator

import numpy as np

from cub3d.images.pixels import Frames
from cub3d.render._shrink import halve

DOWN, ACROSS = 1, 2  # axes of an array of frames


def over_black(frames: Frames) -> Frames:
    """Colours weighted by their alpha, which is the form in which they can be averaged."""
    weighted = np.array(frames, order="C")
    if weighted[..., 3].min() < 255:
        weighted[..., :3] = weighted[..., :3] * weighted[..., 3:].astype(np.uint16) // 255
    return weighted


def opaque(frames: Frames) -> Frames:
    flat = over_black(frames)
    flat[..., 3] = 255
    return flat


def halvings(frames: Frames, *axes: int) -> Iterator[Frames]:
    yield frames
    while any(frames.shape[axis] > 1 for axis in axes):
        for axis in axes:
            frames = halve(frames, axis)
        yield frames


def wall_levels(frames: Frames) -> Iterator[list[Frames]]:
    """For each height, a level for each width.

    A wall is never much wider on screen than it is tall. So once the height has shrunk, levels that would be
    wider than tall repeat the first that is not, which saves a third of the memory.
    """
    widest = opaque(frames)
    count = widest.shape[ACROSS].bit_length()
    while True:
        row = list(halvings(widest, ACROSS))
        yield [row[0]] * (count - len(row)) + row
        if widest.shape[DOWN] == 1:
            return
        height = widest.shape[DOWN] // 2
        widest = halve(next(level for level in row if level.shape[ACROSS] <= height), DOWN)


def flat_levels(upper: Frames, lower: Frames) -> Iterator[list[Frames]]:
    """Two images of one size, or an image and a colour, as one image of eight channels."""
    both = np.concatenate(np.broadcast_arrays(opaque(upper), opaque(lower)), axis=-1)
    yield list(halvings(np.ascontiguousarray(both), DOWN, ACROSS))


def sprite_levels(frames: Frames) -> Iterator[list[Frames]]:
    yield [cut_out(level) for level in halvings(over_black(frames), DOWN, ACROSS)]


def cut_out(weighted: Frames) -> Frames:
    """Each texel becomes opaque or all zero, so that a pixel has one depth and one label."""
    alpha = weighted[..., 3:]
    restored = weighted.astype(np.uint16) * 255 // np.maximum(alpha, 1)
    return np.where(alpha >= 128, np.minimum(restored, 255), 0).astype(np.uint8)

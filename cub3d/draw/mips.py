"""Shrink images into the mips that `_images` packs."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from cub3d.draw._shrink import halve
from cub3d.images.pixels import Frames

DOWN, ACROSS = 1, 2  # axes of an array of frames
HALF = 128  # the least alpha that is solid
COVERAGE_SLACK = 0.15  # by how much a mip's solid share may stray from its image's


def over_black(frames: Frames) -> Frames:
    """Colours weighted by their alpha, which is the form in which they can be averaged."""
    weighted = np.array(frames, order="C")
    if weighted[..., 3].min() < 255:
        weighted[..., :3] = weighted[..., :3] * weighted[..., 3:].astype(np.uint16) // 255
    return weighted


def unweighted(weighted: Frames) -> Frames:
    """The colours as they were, with alpha 255 or 0."""
    restored: Frames = np.minimum(
        weighted * np.uint16(255).reshape(1) // np.maximum(weighted[..., 3:], 1), 255
    )
    return restored.astype(np.uint8)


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


def upright_mips(widest: Frames) -> Iterator[list[Frames]]:
    """For each height, a mip for each width.

    A wall is never much wider on screen than it is tall. So once the height has shrunk, mips that would be
    wider than tall repeat the first that is not, which saves a third of the memory.
    """
    count = widest.shape[ACROSS].bit_length()
    while True:
        row = list(halvings(widest, ACROSS))
        yield [row[0]] * (count - len(row)) + row
        if widest.shape[DOWN] == 1:
            return
        height = widest.shape[DOWN] // 2
        widest = halve(next(mip for mip in row if mip.shape[ACROSS] <= height), DOWN)


def wall_mips(frames: Frames) -> list[list[Frames]]:
    return list(upright_mips(opaque(frames)))


def glass_mips(frames: Frames) -> list[list[Frames]]:
    return pane_mips(frames, None)


def grate_mips(frames: Frames) -> list[list[Frames]]:
    """Each texel is solid or clear. Far bars blend, so that they do not shimmer."""
    solid = frames[..., 3] >= HALF
    return pane_mips(cut_out(over_black(frames), solid), solid.mean(axis=(1, 2)))


def pane_mips(frames: Frames, coverage: NDArray[np.float64] | None) -> list[list[Frames]]:
    """The lowest bit of a texel's alpha says whether depth and labels show it."""
    rows = list(upright_mips(over_black(frames)))
    finished = {}
    for name, mip in {id(mip): mip for row in rows for mip in row}.items():
        alpha = mip[..., 3]
        finished[name] = unweighted(mip)
        finished[name][..., 3] = alpha & 254 | (
            alpha >= HALF if coverage is None else firmest(alpha, coverage)
        )
    return [[finished[id(mip)] for mip in row] for row in rows]


def flat_mips(upper: Frames, lower: Frames) -> list[Frames]:
    """Two images of one size, or an image and a colour, as one image of eight channels."""
    both = np.concatenate(np.broadcast_arrays(opaque(upper), opaque(lower)), axis=-1)
    return list(halvings(np.ascontiguousarray(both), DOWN, ACROSS))


def sprite_mips(frames: Frames) -> list[Frames]:
    coverage = (frames[..., 3] >= HALF).mean(axis=(1, 2))
    return [
        cut_out(mip, firmest(mip[..., 3], coverage)) for mip in halvings(over_black(frames), DOWN, ACROSS)
    ]


def firmest(alpha: NDArray[np.uint8], coverage: NDArray[np.float64]) -> NDArray[np.bool_]:
    """The texels that stay solid. Averaging thins a slight shape, so each frame keeps its share of them."""
    solid = alpha >= HALF
    wanted = np.maximum(np.round(coverage * alpha[0].size), coverage > 0).astype(int)
    for frame in np.flatnonzero(abs(solid.sum(axis=(1, 2)) - wanted) > COVERAGE_SLACK * wanted):
        scatter = np.arange(alpha[0].size) * 0.618034 % 1  # so that ties spread over the image
        order = np.argsort(scatter - alpha[frame].ravel(), kind="stable")
        solid[frame] = False
        solid[frame].flat[order[: wanted[frame]]] = True
    return solid & (alpha > 0)


def cut_out(weighted: Frames, solid: NDArray[np.bool_]) -> Frames:
    """Each texel becomes opaque or all zero, so that a pixel has one depth and one label."""
    texels: Frames = unweighted(weighted) * solid[..., None]
    return texels

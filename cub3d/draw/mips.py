"""Compute an image's mipmap: the chain of ever smaller copies, called mips, that `_textures` packs."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from cub3d.draw._shrink import halve
from cub3d.images.pixels import Frames

Y_AXIS, X_AXIS = 1, 2  # in an array of shape (frames, height, width, channels)
ALPHA_CUTOFF = 128  # a texel with at least this alpha counts as solid
# An image's coverage is the fraction of its texels that are solid. A mip's may be off by this part of it.
COVERAGE_TOLERANCE = 0.15


def premultiply(frames: Frames) -> Frames:
    """Multiply the colours by their alpha, so that transparent texels add no colour to an average."""
    result = np.array(frames, order="C")
    if result[..., 3].min() < 255:
        result[..., :3] = result[..., :3] * result[..., 3:].astype(np.uint16) // 255
    return result


def unpremultiply(frames: Frames) -> Frames:
    """Divide every channel by alpha. That restores the colours, and leaves alpha at 255 or 0."""
    restored: Frames = np.minimum(frames * np.uint16(255).reshape(1) // np.maximum(frames[..., 3:], 1), 255)
    return restored.astype(np.uint8)


def opaque(frames: Frames) -> Frames:
    """Return the image as it looks over a black background."""
    result = premultiply(frames)
    result[..., 3] = 255
    return result


def halvings(frames: Frames, *axes: int) -> Iterator[Frames]:
    """Yield the image, and then halve it again and again along these axes until each is one texel long."""
    yield frames
    while any(frames.shape[axis] > 1 for axis in axes):
        for axis in axes:
            frames = halve(frames, axis)
        yield frames


def anisotropic_mips(widest: Frames) -> Iterator[list[Frames]]:
    """For each level of height, yield a list with a mip for each level of width.

    A wall is never much wider on screen than it is tall. So once the height has shrunk, the mips that would
    be wider than tall are replaced by the first one that is not, which saves a third of the memory.
    """
    width_levels = widest.shape[X_AXIS].bit_length()
    while True:
        row = list(halvings(widest, X_AXIS))
        yield [row[0]] * (width_levels - len(row)) + row
        if widest.shape[Y_AXIS] == 1:
            return
        height = widest.shape[Y_AXIS] // 2
        widest = halve(next(mip for mip in row if mip.shape[X_AXIS] <= height), Y_AXIS)


def wall_mips(frames: Frames) -> list[list[Frames]]:
    return list(anisotropic_mips(opaque(frames)))


def glass_mips(frames: Frames) -> list[list[Frames]]:
    return pane_mips(frames, None)


def grate_mips(frames: Frames) -> list[list[Frames]]:
    """Make each texel solid or transparent. Smaller mips blend them, so that far bars do not shimmer."""
    solid = frames[..., 3] >= ALPHA_CUTOFF
    return pane_mips(cut_out(premultiply(frames), solid), solid.mean(axis=(1, 2)))


def pane_mips(frames: Frames, coverage: NDArray[np.float64] | None) -> list[list[Frames]]:
    """Return the mips of a see-through wall. A grate gives each frame's `coverage`, and glass gives None.

    Depth and labels cannot be blended, so the lowest bit of each texel's alpha says whether they show it.
    """
    rows = list(anisotropic_mips(premultiply(frames)))
    finished = {}
    for key, mip in {id(mip): mip for row in rows for mip in row}.items():
        alpha = mip[..., 3]
        solid = alpha >= ALPHA_CUTOFF if coverage is None else solid_texels(alpha, coverage)
        finished[key] = unpremultiply(mip)
        finished[key][..., 3] = alpha & 254 | solid
    return [[finished[id(mip)] for mip in row] for row in rows]


def flat_mips(ceiling: Frames, floor: Frames) -> list[Frames]:
    """Join two images into mips of eight channels. They must be the same size, or one must be one texel."""
    both = np.concatenate(np.broadcast_arrays(opaque(ceiling), opaque(floor)), axis=-1)
    return list(halvings(np.ascontiguousarray(both), Y_AXIS, X_AXIS))


def sprite_mips(frames: Frames) -> list[Frames]:
    """Return mips in which every texel is solid or transparent, and which keep the sprite's coverage."""
    coverage = (frames[..., 3] >= ALPHA_CUTOFF).mean(axis=(1, 2))
    mips = halvings(premultiply(frames), Y_AXIS, X_AXIS)
    return [cut_out(mip, solid_texels(mip[..., 3], coverage)) for mip in mips]


def solid_texels(alpha: NDArray[np.uint8], coverage: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Choose the texels of a mip that count as solid, so that each frame keeps about its `coverage`.

    Averaging takes the alpha of a thin shape below the cutoff, and the shape would vanish with distance.
    In a frame where the cutoff gives too few texels or too many, the most opaque ones are taken instead.
    """
    solid = alpha >= ALPHA_CUTOFF
    wanted = np.maximum(np.round(coverage * alpha[0].size), coverage > 0).astype(int)
    for frame in np.flatnonzero(abs(solid.sum(axis=(1, 2)) - wanted) > COVERAGE_TOLERANCE * wanted):
        # Multiples of the golden ratio break ties, which spreads the chosen texels evenly over the image.
        tie_breaker = np.arange(alpha[0].size) * 0.618034 % 1
        order = np.argsort(tie_breaker - alpha[frame].ravel(), kind="stable")
        solid[frame] = False
        solid[frame].flat[order[: wanted[frame]]] = True
    return solid & (alpha > 0)


def cut_out(premultiplied: Frames, solid: NDArray[np.bool_]) -> Frames:
    """Make the `solid` texels opaque and all others zero, so that each pixel has one depth and one label."""
    texels: Frames = unpremultiply(premultiplied) * solid[..., None]
    return texels

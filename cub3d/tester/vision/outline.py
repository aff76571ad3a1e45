"""Find the walls of a frame by their outline against the ceiling and the floor, whatever is drawn on them."""

import numpy as np
from numpy.typing import NDArray

from cub3d.tester.inputs.textures import Floats

ColumnFrame = NDArray[np.uint8]  # (columns, height, 3) RGB: evenly spaced columns of the window

MIN_BEND_PIXELS, MIN_BEND_SHARE = 3, 0.02  # An outline that bends by less than their sum has no corner.
CORNER_REACH = 24  # A corner is placed by this many columns on each side of it.
FRONT, LEFT, RIGHT = 0, 2, 3


def packed(frame: ColumnFrame) -> NDArray[np.int32]:
    """Return each pixel's colour as one number."""
    red, green, blue = (frame[..., channel].astype(np.int32) for channel in range(3))
    return red << 16 | green << 8 | blue


def commonest(colours: NDArray[np.int32]) -> int:
    values, counts = np.unique(colours, return_counts=True)
    return int(values[counts.argmax()])


def background_colours(colours: NDArray[np.int32]) -> tuple[int, int]:
    """Return the colours of the ceiling and of the floor, from the top and the bottom of a packed frame."""
    band = max(colours.shape[1] // 8, 1)
    return commonest(colours[::4, :band]), commonest(colours[::4, -band:])


def read_outline(frame: ColumnFrame) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return each column's first row of wall and its number of rows, looking outward from the middle row."""
    colours, middle = packed(frame), frame.shape[1] // 2
    ceiling, floor = background_colours(colours)
    above, below = (
        np.pad(is_background, ((0, 0), (0, 1)), constant_values=True).argmax(axis=1)
        for is_background in (colours[:, :middle][:, ::-1] == ceiling, colours[:, middle:] == floor)
    )
    return middle - above, above + below


def sag(x: Floats, height: Floats, first: int, last: int) -> Floats:
    """Return how far the heights from `first` to `last` lie below the line between them, less the noise."""
    chord = np.interp(x[first : last + 1], x[[first, last]], height[[first, last]])
    return np.asarray(chord * (1 - MIN_BEND_SHARE) - MIN_BEND_PIXELS - height[first : last + 1])


def find_bends(x: Floats, height: Floats, first: int, last: int) -> list[int]:
    """Split the outline where it sags most, again and again, as the Douglas-Peucker algorithm does.

    Only a sag counts, because a room's corner is farther away than the walls beside it, whereas fisheye
    distortion makes a wall bulge.
    """
    depths = sag(x, height, first, last)
    if depths.max() <= 0:
        return []
    bend = first + int(depths.argmax())
    return [*find_bends(x, height, first, bend), bend, *find_bends(x, height, bend, last)]


def place_corner(x: Floats, height: Floats, before: int, bend: int, after: int) -> float:
    """Return the x where the walls on both sides of a bend meet. Whole pixels alone would blur it."""
    sides = slice(max(before, bend - CORNER_REACH), bend), slice(bend + 1, min(after, bend + CORNER_REACH))
    if min(len(x[side]) for side in sides) < 4:
        return float(x[bend])
    slope, constant = np.polyfit(x[sides[0]], height[sides[0]], 1) - np.polyfit(
        x[sides[1]], height[sides[1]], 1
    )
    return float(np.clip(-constant / slope, x[sides[0]][0], x[sides[1]][-1])) if slope else float(x[bend])


def faces_by_corners(x: Floats, height: Floats) -> Floats:
    """Label each column of an empty room as FRONT, LEFT or RIGHT. The front wall has the flattest outline."""
    # A median of five columns removes the spikes that a ray through a corner can leave.
    smooth = np.median(np.lib.stride_tricks.sliding_window_view(np.pad(height, 2, "edge"), 5), axis=1)
    ends = [0, *find_bends(x, smooth, 0, len(x) - 1), len(x) - 1]
    for bend in ends[1:-1]:  # The first split may have fallen in the middle of a wall.
        before, after = ends[ends.index(bend) - 1], ends[ends.index(bend) + 1]
        if sag(x, smooth, before, after)[bend - before] <= 0:
            ends.remove(bend)
    front = int(((np.abs(np.diff(smooth[ends])) + 1) / np.diff(x[ends])).argmin())
    corners = [-np.inf, *(place_corner(x, smooth, *ends[i : i + 3]) for i in range(len(ends) - 2)), np.inf]
    return np.select([x < corners[front], x > corners[front + 1]], [LEFT, RIGHT], FRONT).astype(float)

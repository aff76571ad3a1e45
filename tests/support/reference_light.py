"""The reference's light. Every line from a lamp is tried against every solid box, and fading is exact.

It gives bounds, which are wide at the edge of a shadow and close elsewhere.
"""

import functools

import numpy as np

PARTS = 4  # of a cell's side
LAMP = 0.24 * np.array([0, *np.exp(2j * np.pi * np.arange(8) / 8)])  # points that enclose a lamp's own
SMOOTHING = 2  # 255ths by which an even run between samples may miss the curve
FAR = 1000


def height_of_light(area):
    """Of a lamp in it, and of the places at which its light is worked out."""
    return area.z + (0.5 if area.ceiling is None else min(0.5, (area.top - area.z) / 2))


def solid_boxes(stage, sky_is_solid):
    """Each is its least and its greatest x, y and z."""
    for x, y in np.ndindex(stage.size):
        area, kind = stage.area(x, y), stage.tile(x, y).kind
        yield (x, y, -FAR), (x + 1, y + 1, FAR if kind == "wall" else area.z)
        if kind != "wall" and (area.ceiling is not None or sky_is_solid):
            yield (x, y, area.top), (x + 1, y + 1, FAR)
        if kind == "door" and not stage.is_see_through(x, y):
            east, south = (0, 15 / 32) if stage.spans_east(x, y) else (15 / 32, 0)
            yield (x + east, y + south, -FAR), (x + 1 - east, y + 1 - south, FAR)


def is_blocked(start, ends, boxes):
    boxes = np.array([*boxes], np.float32)
    around = np.vstack([start, ends])
    boxes = boxes[(boxes[:, 0] <= around.max(axis=0)).all(1) & (boxes[:, 1] >= around.min(axis=0)).all(1)]
    enters, leaves = 0, 1
    for axis in range(3):
        way = (ends[:, axis, None] - start[axis] + 1e-7).astype(np.float32)
        first, second = ((boxes[:, side, axis] - np.float32(start[axis])) / way for side in (0, 1))
        enters = np.maximum(enters, np.minimum(first, second))
        leaves = np.minimum(leaves, np.maximum(first, second))
    return (enters < leaves).any(axis=1)


@functools.lru_cache(1)
def heights_of_light(stage):
    heights = np.full(stage.size, np.nan)
    for cell in stage.open_cells():
        heights[cell] = height_of_light(stage.area(*cell))
    return heights


def spread_over_level_floor(marked, heights):
    """Light is smoothed along the floor, so a shadow's edge reaches a little further."""
    for axis in 0, 1, 0, 1:
        marked = marked | np.any(
            [np.roll(marked, by, axis) & (np.roll(heights, by, axis) == heights) for by in (-1, 1)], axis=0
        )
    return marked


@functools.lru_cache(8)
def exposure(stage, lamp):
    """For each part of each cell: whether the whole lamp surely shines on it, and whether any of it may."""
    heights = heights_of_light(stage).repeat(PARTS, 0).repeat(PARTS, 1)
    cells = np.array(
        [c for c in stage.open_cells() if np.hypot(*np.subtract(c, lamp)) < stage.tile(*lamp).light[3] + 1]
    )
    steps = np.clip(np.arange(PARTS + 1) / PARTS, 0.003, 0.997)
    ends = np.array(
        [(x + i, y + j, height_of_light(stage.area(x, y))) for x, y in cells for i in steps for j in steps]
    )
    starts = [
        np.array([lamp[0] + 0.5 + at.real, lamp[1] + 0.5 + at.imag, height_of_light(stage.area(*lamp))])
        for at in LAMP
    ]
    boxes = list(solid_boxes(stage, False))
    is_dim = np.array([is_blocked(start, ends, boxes) for start in starts])
    is_bright = ~is_dim
    if (
        len({stage.area(*cell).ceiling is None for cell in cells}) == 2
    ):  # the sky over a roof's edge may stop it
        is_dim = is_dim | is_blocked(starts[0], ends, solid_boxes(stage, True))
    marks = []
    for samples in is_dim, is_bright:
        corners = samples.any(axis=0).reshape(-1, PARTS + 1, PARTS + 1)
        parts = corners[:, 1:, 1:] | corners[:, 1:, :-1] | corners[:, :-1, 1:] | corners[:, :-1, :-1]
        marked = np.zeros((stage.size[0], PARTS, stage.size[1], PARTS), bool)
        marked[cells[:, 0], :, cells[:, 1]] = parts
        marks.append(spread_over_level_floor(marked.reshape(heights.shape), heights))
    return ~marks[0], marks[1]


def light_bounds(stage, x, y, doubt=0.03):
    """The least and the most of each colour that is kept, at places that are known to within `doubt`."""
    if not stage.ambient:
        return np.ones((2, len(x), 3))
    light = np.zeros((2, len(x), 3)) + stage.ambient
    part = (x * PARTS).astype(int), (y * PARTS).astype(int)
    for lamp in stage.lamps():
        *colour, reach = stage.tile(*lamp).light
        rise = heights_of_light(stage)[x.astype(int), y.astype(int)] - height_of_light(stage.area(*lamp))
        distance = np.hypot(np.hypot(x - lamp[0] - 0.5, y - lamp[1] - 0.5), rise)
        for bound, shines, sign in zip(light, exposure(stage, lamp), (-1, 1), strict=True):
            fade = np.maximum(1 - (np.maximum(distance - sign * doubt, 0) / reach) ** 2, 0) ** 2
            bound += (shines[part] * fade)[:, None] * colour + sign * SMOOTHING * (distance < reach + 0.4)[
                :, None
            ]
    return limit_brightness(*np.maximum(light, 0))


def limit_brightness(least, most):
    """Bounds on a sum of lights, once it is divided by its largest channel or by 255 if that is larger.

    A channel is lowest when the other two are highest, and highest when they are lowest.
    """

    def scaled(own, others):
        largest_other = np.maximum(np.roll(others, 1, axis=1), np.roll(others, 2, axis=1))
        return own / np.maximum(np.maximum(own, largest_other), 255)

    return np.array([scaled(least, most), scaled(most, least)])

"""Light for the reference renderer, computed independently of the lightmap.

Every line from a lamp is tested against every solid box, and the falloff is exact. The result is a lower
and an upper bound, which are far apart at the edge of a shadow and close together elsewhere.
"""

import functools

import numpy as np

PARTS = 4  # shadows are judged for each of PARTS x PARTS squares in a cell
# Offsets from a lamp, as complex numbers: its centre, and a ring that encloses the renderer's emitters.
LAMP = 0.24 * np.array([0, *np.exp(2j * np.pi * np.arange(8) / 8)])
SMOOTHING = 2  # linear interpolation between samples may miss the true falloff by this many 255ths
FAR = 1000  # stands for an infinite height


def height_of_light(area):
    """Return the height of a lamp in this area, which is also the height at which light is sampled."""
    return area.z + (0.5 if area.ceiling is None else min(0.5, (area.top - area.z) / 2))


def solid_boxes(stage, sky_is_solid):
    """Yield the boxes that stop light, each as its lowest corner and its highest corner."""
    for x, y in np.ndindex(stage.size):
        area, kind = stage.area(x, y), stage.tile(x, y).kind
        yield (x, y, -FAR), (x + 1, y + 1, FAR if kind == "wall" else area.z)
        if kind != "wall" and (area.ceiling is not None or sky_is_solid):
            yield (x, y, area.top), (x + 1, y + 1, FAR)
        if kind == "door" and not stage.is_see_through(x, y):
            east, south = (0, 15 / 32) if stage.spans_east(x, y) else (15 / 32, 0)
            yield (x + east, y + south, -FAR), (x + 1 - east, y + 1 - south, FAR)


def is_blocked(start, ends, boxes):
    """For each of `ends`, return whether the line from `start` passes through any of the boxes."""
    boxes = np.array([*boxes], np.float32)
    around = np.vstack([start, ends])
    boxes = boxes[(boxes[:, 0] <= around.max(axis=0)).all(1) & (boxes[:, 1] >= around.min(axis=0)).all(1)]
    enters, leaves = 0, 1
    for axis in range(3):
        direction = (ends[:, axis, None] - start[axis] + 1e-7).astype(np.float32)
        first, second = ((boxes[:, side, axis] - np.float32(start[axis])) / direction for side in (0, 1))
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
    """Grow the marked squares by two along level floor, because interpolation blurs a shadow's edge."""
    for axis in 0, 1, 0, 1:
        marked = marked | np.any(
            [np.roll(marked, by, axis) & (np.roll(heights, by, axis) == heights) for by in (-1, 1)], axis=0
        )
    return marked


@functools.lru_cache(8)
def exposure(stage, lamp):
    """Return two masks of squares: those that the whole lamp surely lights, and those that it may light."""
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
    # Where roofed and open cells meet, the renderer may treat the sky above a roof's edge as solid.
    if len({stage.area(*cell).ceiling is None for cell in cells}) == 2:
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
    """Return bounds from 0 to 1 on each channel of the light, at positions known to within `doubt` cells."""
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
            margin = SMOOTHING * (distance < reach + 0.4)
            bound += (shines[part] * fade)[:, None] * colour + sign * margin[:, None]
    return limit_brightness(*np.maximum(light, 0))


def limit_brightness(least, most):
    """Bounds on a sum of lights, once it is divided by its largest channel or by 255 if that is larger.

    A channel is lowest when the other two are highest, and highest when they are lowest.
    """

    def scaled(own, others):
        largest_other = np.maximum(np.roll(others, 1, axis=1), np.roll(others, 2, axis=1))
        return own / np.maximum(np.maximum(own, largest_other), 255)

    return np.array([scaled(least, most), scaled(most, least)])

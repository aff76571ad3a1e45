"""Light for the reference renderer, computed independently of the lightmap.

Every line from a lamp is tested against every solid box, and the falloff is exact. The result is a lower
and an upper bound, which are far apart at the edge of a shadow and close together elsewhere.
"""

import functools

import numpy as np

from tests.support.reference_scene import LOOKS, SOLIDS

PARTS = 4  # shadows are judged for each of PARTS x PARTS squares in a cell
# Offsets from a lamp, as complex numbers: its centre, and a ring that encloses the renderer's emitters.
LAMP = 0.24 * np.array([0, *np.exp(2j * np.pi * np.arange(8) / 8)])
SMOOTHING = 2  # linear interpolation between samples may miss the true falloff by this many 255ths
FAR = 1000  # stands for an infinite height
THIN = 1e-3  # the thickness of a roof or a parapet


def height_of_light(area):
    """Return the height of a lamp in this area, which is also the height at which light is sampled."""
    return area.z + (0.5 if area.ceiling is None else min(0.5, (area.top - area.z) / 2))


def solid_boxes(scene, with_thin_faces):
    """Yield the boxes that stop light, each as its lowest corner and its highest corner."""
    for x, y in np.ndindex(scene.size):
        area, kind = scene.area(x, y), scene.tile(x, y).kind
        top = FAR if scene.sky is None else scene.top(x, y)
        yield (x, y, -FAR), (x + 1, y + 1, top if kind in SOLIDS else area.z)
        if kind not in SOLIDS and area.ceiling is not None:
            yield (x, y, area.top), (x + 1, y + 1, top + THIN)
        if kind == "door":  # Of a door that can be seen through, only the lintel stops light.
            east, south = (0, 15 / 32) if scene.spans_east(x, y) else (15 / 32, 0)
            bottom = min(area.z + 1, top) if scene.is_see_through(x, y) else -FAR
            yield (x + east, y + south, bottom), (x + 1 - east, y + 1 - south, top)
        for east, south in LOOKS.values() if scene.sky is not None and with_thin_faces else []:
            beside = x + east, y + south
            if not scene.is_open_air(*beside) and scene.top(*beside) != top:  # A thin face joins the tops.
                low, high = sorted([top, scene.top(*beside)])
                corners = (x + (east > 0), y + (south > 0)), (x + (east >= 0), y + (south >= 0))
                yield (*np.subtract(corners[0], THIN), low), (*np.add(corners[1], THIN), high)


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
def heights_of_light(scene):
    heights = np.full(scene.size, np.nan)
    for cell in scene.open_cells():
        heights[cell] = height_of_light(scene.area(*cell))
    return heights


def spread_over_level_floor(marked, heights):
    """Grow the marked squares by two along level floor, because interpolation blurs a shadow's edge."""
    for axis in 0, 1, 0, 1:
        marked = marked | np.any(
            [np.roll(marked, by, axis) & (np.roll(heights, by, axis) == heights) for by in (-1, 1)], axis=0
        )
    return marked


@functools.lru_cache(8)
def exposure(scene, lamp):
    """Return two masks of squares: those that the whole lamp surely lights, and those that it may light."""
    heights = heights_of_light(scene).repeat(PARTS, 0).repeat(PARTS, 1)
    cells = np.array(
        [c for c in scene.open_cells() if np.hypot(*np.subtract(c, lamp)) < scene.tile(*lamp).light[3] + 1]
    )
    steps = np.clip(np.arange(PARTS + 1) / PARTS, 0.003, 0.997)
    ends = np.array(
        [(x + i, y + j, height_of_light(scene.area(x, y))) for x, y in cells for i in steps for j in steps]
    )
    starts = [
        np.array([lamp[0] + 0.5 + at.real, lamp[1] + 0.5 + at.imag, height_of_light(scene.area(*lamp))])
        for at in LAMP
    ]
    boxes = list(solid_boxes(scene, False))
    is_dim = np.array([is_blocked(start, ends, boxes) for start in starts])
    is_bright = ~is_dim
    if scene.sky is not None:  # A sample that lies on a thin face may be lit from either side of it.
        boxes = list(solid_boxes(scene, True))
        is_dim = np.array([is_blocked(start, ends, boxes) for start in starts])
    marks = []
    for samples in is_dim, is_bright:
        corners = samples.any(axis=0).reshape(-1, PARTS + 1, PARTS + 1)
        parts = corners[:, 1:, 1:] | corners[:, 1:, :-1] | corners[:, :-1, 1:] | corners[:, :-1, :-1]
        marked = np.zeros((scene.size[0], PARTS, scene.size[1], PARTS), bool)
        marked[cells[:, 0], :, cells[:, 1]] = parts
        marks.append(spread_over_level_floor(marked.reshape(heights.shape), heights))
    return ~marks[0], marks[1]


def light_bounds(scene, x, y, doubt=0.03):
    """Return bounds from 0 to 1 on each channel of the light, at positions known to within `doubt` cells."""
    if not scene.ambient:
        return np.ones((2, len(x), 3))
    light = np.zeros((2, len(x), 3)) + scene.ambient
    part = (x * PARTS).astype(int), (y * PARTS).astype(int)
    for lamp in scene.lamps():
        *colour, reach = scene.tile(*lamp).light
        rise = heights_of_light(scene)[x.astype(int), y.astype(int)] - height_of_light(scene.area(*lamp))
        distance = np.hypot(np.hypot(x - lamp[0] - 0.5, y - lamp[1] - 0.5), rise)
        for bound, shines, sign in zip(light, exposure(scene, lamp), (-1, 1), strict=True):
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

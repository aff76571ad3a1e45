"""Surfaces that fill a wall or a floor: masonry, rock, wood, sheet metal and leaves.

A layout is an array that gives each pixel the number of the block that it belongs to.
"""

import numpy as np

from tools.textures.canvas import Canvas, Tone
from tools.textures.fittings import rivets
from tools.textures.grid import ALL, SIZE, Field, Mask, X, Y, offset, shift
from tools.textures.masks import corners, grow, shrink
from tools.textures.palettes import LEAF, Ramp
from tools.textures.shapes import oval, rect
from tools.textures.wear import pits, scratches


def brick_layout(width: int, height: int, stagger: float = 0.5) -> Field:
    """Lay out equal blocks in rows, with each row moved along by `stagger` of a block."""
    row = Y // height
    return np.asarray(row * SIZE + (X + (row * width * stagger).astype(int)) % SIZE // width)


def uneven_layout(*rows: tuple[int, ...]) -> Field:
    """Lay out blocks of different sizes. Each row is given as its height and then the x of each joint."""
    lines = []
    for index, (height, *joints) in enumerate(rows):
        lines += [index * SIZE + np.digitize(X[0], joints) % len(joints)] * height
    return np.array(lines)


def voronoi_layout(c: Canvas, columns: int, rows: int, jitter: float = 0.35, squash: float = 1) -> Field:
    """Lay out irregular stones, as the Voronoi cells of a staggered grid of jittered points."""
    distances = []
    for row, column in np.ndindex(rows, columns):
        dx, dy = c.rng.uniform(-jitter, jitter, 2)
        x, y = (column + row % 2 / 2 + dx) * SIZE / columns, (row + 0.5 + dy) * SIZE / rows
        distances.append(np.hypot(offset(X, x), offset(Y, y) * squash))
    return np.asarray(np.argmin(distances, axis=0))


def hexagons(c: Canvas) -> Field:
    return voronoi_layout(c, 4, 4, 0, 0.87)


def joints_of(blocks: Field) -> Mask:
    """Return the pixels where one block of a layout meets another."""
    return np.asarray((blocks != shift(blocks, -1, 0)) | (blocks != shift(blocks, 0, -1)))


def per_block(c: Canvas, blocks: Field) -> Field:
    """Give every pixel of a block the same random value between -1 and 1."""
    return np.asarray(c.rng.uniform(-1, 1, blocks.max() + 1)[blocks])


def mottle(c: Canvas) -> Field:
    """Return faint blotches to add to a tone, so that a surface does not look flat."""
    return np.asarray(c.noise(9, 6) * 0.5 + c.noise(3, 2) * 0.35)


def masonry(
    c: Canvas, blocks: Field, ramp: Ramp, tone: float, *, relief: float = 1, mortar: Ramp | None = None
) -> None:
    """Fill the canvas with cut stones that have chipped edges and flaking faces."""
    joints = joints_of(blocks)
    faces = grow(shrink(~joints)) & ~(grow(joints) & (c.noise(3) > 0.66))
    c.paint(ALL, ramp if mortar is None else mortar, tone - 3.4 * relief + c.noise(4) * 0.6)
    c.paint(faces, ramp, tone + per_block(c, blocks) * 0.8 * relief + mottle(c))
    c.bevel(faces, 1.2 * relief)
    c.inflate(faces, 4, 0.7 * relief)
    flakes = shrink(faces) & (c.noise(7, 4) + c.noise(2) * 0.3 > 0.68)
    c.shade(flakes, -0.4)
    c.bevel(~flakes, 0.8 * relief)
    pits(c, shrink(faces), 0.012, relief)


def glazed_tiles(c: Canvas, tiles: Field, ramp: Ramp, tone: float) -> None:
    faces = ~joints_of(tiles)
    c.paint(ALL, ramp, tone - 2.4)
    c.paint(faces, ramp, np.rint(tone + per_block(c, tiles) * 0.4))
    c.bevel(faces, 0.9)


def rubble(c: Canvas, blocks: Field, ramp: Ramp, tone: float, relief: float = 1) -> Mask:
    """Fill the canvas with rounded stones, and return the gaps between them."""
    faces = grow(shrink(~joints_of(blocks), 2), 2)
    c.paint(ALL, ramp, tone - 3.6 * relief)
    c.paint(faces, ramp, tone + per_block(c, blocks) * 0.9 * relief + mottle(c) * 0.8)
    c.inflate(faces, 3, 1.9 * relief)
    c.bevel(faces, 0.7 * relief)
    pits(c, shrink(faces), 0.012, relief)
    return ~faces


def rock_face(c: Canvas, ramp: Ramp, tone: float, relief: float = 1) -> Mask:
    """Fill the canvas with natural rock, as big slabs with flat facets, and return the cracks."""
    wobble = np.rint(c.noise(6) * 1.5).astype(int)
    slabs = voronoi_layout(c, 3, 4, 0.45, 1.2)[(Y + wobble) % SIZE, (X + wobble.T) % SIZE]
    facets = voronoi_layout(c, 7, 8, 0.5)
    fissures = joints_of(slabs)
    c.paint(ALL, ramp, tone + (per_block(c, facets + slabs * SIZE) * 0.8 + c.noise(3, 2) * 0.3) * relief)
    c.inflate(~fissures, 8, 3.4 * relief)
    c.bevel(~fissures, 0.9 * relief)
    c.shade(fissures, -3.2 * relief)
    pits(c, ~fissures, 0.01, relief)
    return fissures


def grain(c: Canvas, upright: bool = True) -> Field:
    fibres = c.noise(1, 16) * 0.5 + c.noise(4, 32) * 0.4 - (c.noise(1, 10) > 0.7) * 0.8
    return np.asarray(fibres if upright else fibres.T)


def planks(c: Canvas, boards: Field, ramp: Ramp, tone: float, upright: bool = True) -> None:
    faces = ~joints_of(boards)
    c.paint(ALL, ramp, tone - 3.5)
    c.paint(faces, ramp, tone + per_block(c, boards) * 0.7 + grain(c, upright))
    c.bevel(faces, 1)
    width, height = (1.4, 2.6) if upright else (2.6, 1.4)
    for y, x in c.rng.permutation(np.argwhere(shrink(faces, 2)))[:4]:
        c.shade(oval(x, y, width * 2, height * 2) & faces, -0.9)
        c.shade(oval(x, y, width * 1.5, height * 1.5) & faces, 1.5)
        c.shade(oval(x, y, width, height), -2.2)


def beam(c: Canvas, mask: Mask, ramp: Ramp, tone: float, upright: bool = False) -> None:
    c.emboss(mask, ramp, tone + grain(c, upright))


def plate(c: Canvas, x: int, y: int, width: int, height: int, ramp: Ramp, tone: float) -> None:
    """Draw a brushed metal sheet with a rivet in each corner and a seam below and to its right."""
    face = rect(x, y, width - 1, height - 1)
    sheen = 0.6 - offset(X, x + width / 2) / width * 0.7 - (Y - y) / height * 1.1
    c.paint(rect(x, y, width, height), ramp, 1)
    c.paint(face, ramp, tone + sheen + c.noise(12, 1) * 0.25 + c.noise(10) * 0.25)
    c.bevel(face)
    scratches(c, shrink(face, 2))
    for left in (x + 2, x + width - 6):
        rivets(c, rect(left, y + 2, 1, 1) | rect(left, y + height - 6, 1, 1))


def plaque(c: Canvas, margin: int, ramp: Ramp, tone: Tone) -> None:
    """Draw a centred square slab with a rivet in each corner."""
    c.emboss(rect(margin, margin, SIZE - 2 * margin, SIZE - 2 * margin), ramp, tone + mottle(c) * 0.7)
    rivets(c, shift(corners(rect(margin + 3, margin + 3, 1, 1)), -1, -1))


def foliage(c: Canvas, region: Mask, count: int, tone: Tone, ramp: Ramp = LEAF) -> None:
    """Scatter `count` leaves over the region. Each casts a shadow on those beneath it."""
    leaf = oval(0, 0, 2.3, 1.6) | rect(0, 1, 2, 2)
    for y, x in c.rng.permutation(np.argwhere(region))[:count]:
        placed = shift(leaf[:, :: c.rng.choice((-1, 1))], x, y)
        c.shade(shift(placed, 1, 1), -1.3)
        c.paint(placed, ramp, tone + c.rng.uniform(-0.9, 0.9))
        c.shade(placed & ~shift(placed, 1, 1), 0.9)

"""Floors and ceilings. Most are low in contrast, so that sprites stand out against them."""

import numpy as np

from tools.textures import palettes as p
from tools.textures.canvas import Canvas
from tools.textures.catalogue import texture
from tools.textures.emblems import star
from tools.textures.fittings import hazard_stripes, light, rivets
from tools.textures.grid import ALL, MIDDLE, X, Y, angle, radius, shift
from tools.textures.masks import blur, corners, grow, outline, repeat, shrink
from tools.textures.materials import (
    beam,
    brick_layout,
    glazed_tiles,
    hexagons,
    joints_of,
    masonry,
    mottle,
    per_block,
    planks,
    plate,
    rock_face,
    rubble,
    uneven_layout,
    voronoi_layout,
)
from tools.textures.shapes import bitmap, disc, horizontal_band, oval, rect, vertical_band
from tools.textures.wear import crack, scratches


def _pebbles(c: Canvas, ramp: p.Ramp, tone: float, count: int) -> None:
    for x, y in c.rng.integers(0, 64, (count, 2)):
        pebble = oval(x, y, c.rng.uniform(1.2, 2.4), 1.3)
        c.shade(shift(pebble, 1, 1), -1)
        c.paint(pebble, ramp, tone + ~shift(pebble, 0, 1))


@texture()
def floor_flagstone(c: Canvas) -> None:
    masonry(c, uneven_layout((22, 0, 26, 44), (18, 12, 36), (24, 4, 24, 52)), p.GREY, 3.9, relief=0.55)
    c.engrave(crack(c, 36, 41, 16, 0.3), 1.1)


@texture()
def floor_cobble(c: Canvas) -> None:
    gaps = rubble(c, voronoi_layout(c, 6, 6, 0.25), p.STONE, 3.9, 0.5)
    c.recolour(gaps & (c.noise(12) > 0.2), p.MOSS)


@texture()
def floor_grass(c: Canvas) -> None:
    c.paint(ALL, p.MOSS, 4.2 + c.noise(9) * 0.3 + c.noise(1, 2) * 0.5)
    for x, y in c.rng.integers(0, 64, (130, 2)):
        tuft = bitmap(c.rng.choice(("#.#.. #.#.# .###.", "..# #.# .#.", "#.. #.# .##")), x, y)
        c.shade(shift(tuft, 0, 1), -0.9)
        c.paint(tuft, p.MOSS, 5 + ~shift(tuft, 0, 1) * c.rng.random() * 0.7)
    c.ramps += (p.LEAF - p.MOSS) * 0.4
    c.paint(c.specks(0.0016), p.SAND, 7)


@texture()
def floor_planks(c: Canvas) -> None:
    boards = uneven_layout(*((8, joint, joint + 32) for joint in (4, 20, 10, 28, 2, 16, 26, 12)))
    planks(c, boards, p.OAK, 4.6, upright=False)
    c.ramps += (p.WOOD - p.OAK) * 0.4
    c.flatten(0.6)


@texture()
def floor_grate(c: Canvas) -> None:
    c.paint(ALL, p.STEEL, 3.6 + mottle(c) * 0.6)
    c.recess(
        (X % 32 > 3) & (Y % 32 > 3) & (X % 4 < 3) & ((Y % 32 - 4) % 7 < 5) & (X % 32 < 31), p.STEEL, 1.6, 1
    )
    c.engrave(repeat(vertical_band(1, 1) | horizontal_band(1, 1), 32, 32), 1.4)
    c.flatten(0.65)


@texture()
def floor_lab(c: Canvas) -> None:
    glazed_tiles(c, brick_layout(16, 16, 0), p.TILE, 4)
    c.shade((X // 16 + Y // 16) % 2 == 0, -1)
    c.shade(joints_of(brick_layout(16, 16, 0)), 1)
    scratches(c, ALL)


@texture()
def floor_sand(c: Canvas) -> None:
    ripple = (Y + np.sin(X * np.pi / 16 + Y * np.pi / 32) * 2 + c.noise(16) * 3) / 64 * 6 % 1
    crests = np.interp(ripple, (0, 0.6, 0.7, 1), (0, 0.9, -0.8, 0))
    c.paint(ALL, p.SAND, 5 + crests * (0.9 + c.noise(16) * 0.4) + c.noise(1) * 0.22)
    _pebbles(c, p.SAND, 5, 5)


@texture()
def floor_rock(c: Canvas) -> None:
    rock_face(c, p.ROCK, 3.7, 0.42)
    _pebbles(c, p.ROCK, 4, 12)


@texture()
def floor_reactor(c: Canvas) -> None:
    combs = hexagons(c)
    faces = ~joints_of(combs)
    c.paint(ALL, p.HULL, 2 + faces * (1.9 + mottle(c) * 0.7))
    c.bevel(faces, 0.7)
    c.paint(~faces & grow(combs == combs[24, 24]), p.CYAN, 3)


@texture()
def floor_carpet(c: Canvas) -> None:
    lattice = abs(X % 32 - 15.5) + abs(Y % 32 - 15.5)
    c.paint(ALL, p.RED, 3.2 + (lattice < 12) * 0.7 + c.noise(1) * 0.3 + c.noise(12) * 0.25)
    c.paint((abs(lattice - 15) < 1) | (lattice < 3), p.GOLD, 3.8 + c.noise(2) * 0.5)
    c.paint(abs(lattice - 7) < 1, p.BLUE, 2.6)


@texture()
def floor_sandstone(c: Canvas) -> None:
    masonry(c, brick_layout(32, 32, 0), p.SAND, 4.8, relief=0.55)
    c.engrave(crack(c, 12, 36, 20, 0.3), 1.1)


@texture()
def floor_mosaic(c: Canvas) -> None:
    glazed_tiles(c, brick_layout(4, 4, 0), p.TEAL, 4)
    c.recolour(star(8, 12, 25) | ~rect(3, 3, 57, 57), p.GOLD, 1.2)
    c.recolour(disc(MIDDLE, MIDDLE, 7), p.RED)
    c.flatten(0.7)


@texture()
def floor_tread(c: Canvas) -> None:
    plate(c, 0, 0, 64, 64, p.IRON, 5)
    studs = bitmap("#... .#.. ..#. ...#", 2, 2) | bitmap("...# ..#. .#.. #...", 10, 2)
    studs = repeat(studs | shift(studs, 8, 8), 16, 16) & rect(6, 6, 52, 52)
    c.shade(studs, 1.6)
    c.shade(shift(studs, 0, 1), -1.2)
    c.flatten(0.75)


@texture(animated=True)
def floor_lava(c: Canvas) -> None:
    rafts = voronoi_layout(c, 4, 4, 0.45)
    heat = blur(joints_of(rafts), 5) * 4 + c.noise(14) * 0.45 + c.noise(3) * 0.15
    heat += np.sin(c.phase + c.noise(24) * 4) * 0.14
    c.paint(ALL, p.FIRE, 3.6 + heat * 3.6)
    crust = (heat < 0.1) & (per_block(c, rafts) > -0.5)
    c.paint(crust, p.FIRE, 1.8 + heat * 2.4 + c.noise(2) * 0.5)


def _liquid(c: Canvas, ramp: p.Ramp, tone: float) -> None:
    """Draw shallow liquid, with a net of light that sways with the ripples."""
    across = np.rint(np.sin(Y * np.pi / 8 + c.phase) * 1.2 + c.noise(12) * 3).astype(int)
    down = np.rint(np.cos(X * np.pi / 16 + c.phase) * 1.2 + c.noise(12) * 3).astype(int)
    net = joints_of(voronoi_layout(c, 4, 5, 0.45))[(Y + down) % 64, (X + across) % 64]
    c.paint(ALL, ramp, tone + blur(net, 3) * 3.4 + net * 0.8 + c.noise(16) * 0.4)


@texture(animated=True)
def floor_water(c: Canvas) -> None:
    _liquid(c, p.CYAN, 3.2)


@texture(animated=True)
def floor_coolant(c: Canvas) -> None:
    _liquid(c, p.TOXIC, 4)


@texture(animated=True)
def floor_slime(c: Canvas) -> None:
    """Draw thick sludge with bubbles that swell and burst."""
    swirl = c.noise(16) * 5 + c.noise(7) * 1.4
    c.paint(ALL, p.TOXIC, 5.6 + np.sin(swirl + c.phase) * 1.3 + c.noise(20) * 0.7)
    c.ramps += (p.GOLD - p.TOXIC) * 0.3
    for index, (column, row) in enumerate(np.ndindex(3, 3)):
        x, y = (np.array([column + row / 2, row]) + c.rng.uniform(0, 0.55, 2)) * 64 / 3
        age = (c.frame + index) % 4
        bubble = disc(x, y, 1.8 + age * 1.2)
        if age < 3:
            c.sculpt(bubble, p.TOXIC, 7.4, 1)
        else:
            c.shade(bubble, -1.6)
            c.paint(outline(bubble), p.TOXIC, 7)


@texture()
def floor_lift(c: Canvas) -> None:
    hazard_stripes(c, ~rect(8, 8, 48, 48))
    plate(c, 8, 8, 49, 49, p.STEEL, 5)
    chevrons = abs(X - MIDDLE) + abs(Y - MIDDLE)
    c.emboss((abs(chevrons - 14) < 3.5) & (abs(Y - MIDDLE) > 3), p.GOLD, 6 + mottle(c) * 0.6, 1)


@texture(animated=True)
def floor_teleport(c: Canvas) -> None:
    """Draw a round pad whose rings of light run inwards."""
    plate(c, 0, 0, 64, 64, p.IRON, 3.6)
    c.sculpt(disc(MIDDLE, MIDDLE, 30), p.STEEL, 5.4)
    c.engrave((abs(np.sin(angle() * 4)) * radius() < 2.4) & (radius() < 30), 2)
    pad = disc(MIDDLE, MIDDLE, 25)
    c.glow(pad, p.VIOLET, 12)
    c.recess(pad, p.VIOLET, 8.6 - radius() * 0.16 + np.sin(radius() * 0.7 + c.phase) * 1.7, 1)
    light(c, corners(disc(6, 6, 2.6)), p.VIOLET, 6 + np.sin(c.phase), 3)


@texture()
def floor_plate(c: Canvas) -> None:
    """Draw a brass pressure plate, with a dark gap round it that shows that it can sink."""
    c.emboss(ALL, p.GREY, 3.9 + mottle(c))
    c.recess(rect(5, 5, 54, 54), p.IRON, 0.8)
    slab = rect(8, 8, 48, 48)
    c.emboss(slab, p.GOLD, 4.6 + mottle(c) * 0.7)
    scratches(c, shrink(slab, 2))
    rivets(c, shift(corners(rect(12, 12, 1, 1)), -1, -1))
    c.engrave(outline(disc(MIDDLE, MIDDLE, 18), 3), 2.4)
    c.sculpt(disc(MIDDLE, MIDDLE, 9), p.GOLD, 5.8)


@texture()
def ceiling_beams(c: Canvas) -> None:
    planks(c, X // 8, p.WALNUT, 3.8)
    beam(c, repeat(horizontal_band(11, 10), down=32), p.WALNUT, 5)
    rivets(c, repeat(rect(15, 15, 1, 1), 32, 32))
    c.flatten(0.7)


@texture()
def ceiling_panels(c: Canvas) -> None:
    glazed_tiles(c, brick_layout(32, 32, 0), p.STEEL, 5)
    c.shade(shrink(~joints_of(brick_layout(32, 32, 0)), 3) & (X % 3 == 0) & (Y % 3 == 0), -1)
    c.emboss(rect(20, 20, 23, 23), p.STEEL, 5.6, 1)
    c.recess(rect(23, 23, 17, 17), p.TILE, 8.2 - (X % 6 == 4) * 1.6, 1)


@texture()
def ceiling_rock(c: Canvas) -> None:
    rock_face(c, p.ROCK, 2.7, 0.45)
    for x, y in c.rng.integers(0, 64, (7, 2)):
        stalactite = disc(x, y, 3.4)
        c.paint(stalactite, p.ROCK, 4.4 - radius(x, y) * 0.45)
        c.inflate(stalactite, 2, 0.9)


@texture()
def ceiling_reactor(c: Canvas) -> None:
    for x, y in np.ndindex(2, 2):
        plate(c, x * 32, y * 32, 32, 32, p.HULL, 3.2)
    c.emboss(horizontal_band(28, 8) | vertical_band(28, 8) | disc(MIDDLE, MIDDLE, 11), p.HULL, 3.8)
    c.flatten(0.7)
    light(c, abs(radius() - 6) < 1.4, p.CYAN, 5, 5)

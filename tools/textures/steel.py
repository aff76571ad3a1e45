"""Riveted factory walls."""

import numpy as np

from tools.textures import palettes as p
from tools.textures.canvas import Canvas
from tools.textures.catalogue import texture
from tools.textures.fittings import (
    gauge,
    handwheel,
    hazard_stripes,
    horizontal_pipe,
    housing,
    light,
    rivets,
    vent,
    vertical_pipe,
)
from tools.textures.grid import MIDDLE, Y, angle, radius
from tools.textures.masks import mirror, outline, repeat
from tools.textures.materials import mottle, plaque, plate
from tools.textures.shapes import disc, horizontal_band, oval, rect, stroke, vertical_band
from tools.textures.wear import drips, grime, rust


@texture()
def steel_plate(c: Canvas) -> None:
    for x, y, height, tone in ((0, 0, 38, 5), (32, 0, 24, 4.6), (0, 38, 26, 4.5), (32, 24, 40, 5.1)):
        plate(c, x, y, 32, height, p.STEEL, tone)
    grime(c)


@texture(steel_plate)
def steel_rusted(c: Canvas) -> None:
    rust(c, 0.33)
    c.recess(radius(46, 44, 1.3) + c.noise(3) * 2 < 5, p.RUST, 1)


@texture(steel_plate)
def steel_vent(c: Canvas) -> None:
    c.shade(drips(c, rect(11, 48, 42, 1), 15), -0.9)
    plaque(c, 8, p.OLIVE, 5.8)
    for x in (15, 34):
        vent(c, x, 16, 15, 32, p.OLIVE)


@texture(steel_plate)
def steel_hazard(c: Canvas) -> None:
    hazard_stripes(c, horizontal_band(24, 16))
    for y in (21, 40):
        horizontal_pipe(c, y, 3, p.STEEL, 5)


@texture(steel_plate)
def steel_pipes(c: Canvas) -> None:
    for x, width, ramp, flange in (
        (7, 11, p.STEEL, 13),
        (24, 6, p.RUST, 45),
        (36, 13, p.TEAL, 8),
        (54, 4, p.RED, 20),
    ):
        vertical_pipe(c, x, width, ramp, 4.8)
        vertical_pipe(
            c,
            x - 1,
            width + 2,
            p.IRON,
            5.4,
            horizontal_band(flange, 3) | horizontal_band(flange + 4, 2) | horizontal_band(57, 3),
        )
    handwheel(c, 42, 38, 9)
    gauge(c, 12, 31, 6)


@texture(steel_plate, animated=True)
def steel_fan(c: Canvas) -> None:
    plaque(c, 5, p.STEEL, 4.2)
    c.sculpt(disc(MIDDLE, MIDDLE, 25), p.STEEL, 6)
    shaft = disc(MIDDLE, MIDDLE, 22)
    c.recess(shaft, p.IRON, 1 + (Y % 4 == 0))
    sweep = (angle() * 5 - c.phase + radius() * 0.1) / (2 * np.pi) % 1
    c.emboss((sweep < 0.55) & (radius() < 20.5), p.STEEL, 2.6 + sweep * 7, 1)
    c.inflate(~shaft, 1)
    c.sculpt(disc(MIDDLE, MIDDLE, 5.5), p.RUST, 6)
    rivets(c, rect(31, 31, 1, 1))


@texture(steel_plate)
def steel_lamp(c: Canvas) -> None:
    vertical_pipe(c, 30, 4, p.IRON, 5, horizontal_band(0, 14))
    lens = oval(MIDDLE, 29, 9, 13)
    c.glow(lens, p.GOLD, 70)
    housing(c, lens, p.IRON, 4)
    light(c, lens, p.GOLD, 7, 3)
    c.paint(lens, p.GOLD, 10.4 - radius(y=29, squash=0.7) / 2)
    cage = outline(oval(MIDDLE, 29, 4.6, 14)) | horizontal_band(23, 1) | horizontal_band(35, 1)
    c.paint(cage & lens, p.RUST, 3)
    c.sculpt(mirror(rect(17, 27, 4, 5)), p.IRON, 5.4, 1)


@texture(steel_plate)
def steel_girder(c: Canvas) -> None:
    c.shade(vertical_band(4, 56), -1.4)
    brace = stroke("6,6 57,57", 6)
    for member in (
        brace,
        brace[::-1],
        rect(24, 24, 16, 16),
        horizontal_band(0, 8) | horizontal_band(56, 8),
        vertical_band(57, 14),
    ):
        c.emboss(member, p.BRICK, 4.8 + mottle(c) * 0.7, 3)
    c.recess(vertical_band(60, 8), p.BRICK, 4 + mottle(c) * 0.7, 1)
    rivets(c, repeat(rect(63, 3, 1, 1), down=8))
    rivets(c, repeat(rect(7, 3, 1, 1) | rect(7, 59, 1, 1), 8) & vertical_band(12, 40))
    rivets(c, repeat(rect(3, 3, 1, 1), 8, 8) & rect(24, 24, 16, 16))

"""Reactor walls of dark armour with glowing machinery."""

import numpy as np

from tools.textures import palettes as p
from tools.textures.canvas import Canvas
from tools.textures.catalogue import texture
from tools.textures.fittings import (
    cylinder,
    hazard_stripes,
    horizontal_pipe,
    housing,
    light,
    rivets,
    vertical_pipe,
)
from tools.textures.grid import ALL, MIDDLE, X, Y, angle, radius
from tools.textures.masks import mirror, outline, repeat, shrink
from tools.textures.materials import hexagons, joints_of, mottle, per_block
from tools.textures.shapes import disc, horizontal_band, polygon, rect, stroke, vertical_band
from tools.textures.wear import grime, scratches


@texture()
def reactor_hull(c: Canvas) -> None:
    c.paint(ALL, p.HULL, 1.8 + X % 2)
    upper = mirror(polygon("32,1 1,1 1,20 7,26 17,26 23,32 32,32"))
    lower = mirror(polygon("32,36 22,36 16,30 6,30 1,35 1,54 32,54"))
    for armour in (upper, lower, horizontal_band(57, 7)):
        c.emboss(armour, p.HULL, 5.7 - Y / 50 + mottle(c) * 0.6)
        c.inflate(armour, 3, 0.8)
        scratches(c, shrink(armour, 2))
    c.engrave(mirror(stroke("13,2 13,12 19,18 31,18")) | rect(22, 43, 20, 7) & (Y % 3 == 1))
    rivets(c, repeat(rect(5, 5, 1, 1) | rect(5, 49, 1, 1), 52) & mirror(vertical_band(4, 3)))
    light(c, rect(27, 25, 10, 2), p.CYAN, 6, 3)
    grime(c)


@texture(reactor_hull)
def reactor_grid(c: Canvas) -> None:
    window = rect(6, 7, 52, 45)
    housing(c, window, p.HULL, 5.4)
    combs = hexagons(c)
    seams = joints_of(combs)
    with c.preserving(~window):
        c.emboss(~seams, p.HULL, 4, 0)
        c.inflate(~seams, 4, 1.4)
        light(c, seams, p.CYAN, 5, 1)
        c.shade(seams, 2.6 - radius() / 7)
        light(c, (per_block(c, combs) > 0.7) & shrink(~seams), p.CYAN, 4.6, 2)
    c.cast_shadow(~window)


@texture(reactor_hull)
def reactor_cables(c: Canvas) -> None:
    tray = rect(7, 5, 50, 50)
    housing(c, tray, p.HULL, 5)
    colours = (p.STEEL, p.RED, p.GREY, p.GOLD, p.STEEL, p.CYAN, p.RUST, p.LEAF)
    for index in c.rng.permutation(len(colours)):
        course = 12 + index * 5.5 + np.sin(Y / 8 + index * 2.2) * 3
        across = X - course
        cable = (abs(across) < 2.1) & tray
        c.cast_shadow(cable, 1)
        ribs = (index % 2 == 0) * (Y % 2)
        c.paint(cable, colours[index], 5.2 + cylinder(across, -1.6, 4.2) * 0.8 - ribs)
    c.cast_shadow(~tray, 3)
    c.emboss(rect(5, 28, 54, 5), p.HULL, 5.6)
    rivets(c, repeat(rect(7, 29, 1, 1), 16))


@texture(reactor_hull, animated=True)
def reactor_coil(c: Canvas) -> None:
    bay = rect(11, 6, 42, 50)
    housing(c, bay, p.HULL, 5.4)
    c.paint(bay, p.VIOLET, 2.8 - abs(X - MIDDLE) / 9)
    vertical_pipe(c, 27, 10, p.VIOLET, 6.4 + np.sin(c.phase), bay)
    for y in range(14, 48, 6):
        c.sculpt(stroke(f"23,{y + 1} 40,{y - 1}", 3.8), p.RUST, 6.4 + cylinder(X, 21, 22) * 0.7, 1)
    vertical_pipe(c, 15, 34, p.STEEL, 4.4, horizontal_band(6, 5) | horizontal_band(50, 6))
    for x in (17, 46):
        kinks = c.rng.integers(-3, 4, (4, 9))[c.frame]
        path = " ".join(f"{x + kink},{11 + index * 4.75}" for index, kink in enumerate(kinks))
        light(c, stroke(path, 1.2), p.VIOLET, 8.6, 3)


@texture(reactor_hull, animated=True)
def reactor_conduit(c: Canvas) -> None:
    c.glow(horizontal_band(24, 16), p.TOXIC, 24, 0.8)
    c.recess(horizontal_band(22, 20), p.IRON, 2)
    pulse = np.cos((X + abs(Y - MIDDLE)) * np.pi / 16 - c.phase)
    c.paint(
        horizontal_band(25, 14),
        p.TOXIC,
        6.6 - abs(Y - MIDDLE) * 0.55 + pulse * 1.6 + c.falling_noise(2, 4, 32).T * 0.7,
    )
    c.shade(horizontal_band(27, 1), 2)
    horizontal_pipe(c, 21, 4, p.STEEL, 4)
    horizontal_pipe(c, 39, 4, p.STEEL, 4)
    clamps = repeat(vertical_band(13, 6), 32)
    horizontal_pipe(c, 18, 28, p.STEEL, 4.4, clamps)
    c.bevel(clamps & horizontal_band(18, 28), 1)
    rivets(c, repeat(rect(15, 20, 1, 1) | rect(15, 41, 1, 1), 32))


@texture(reactor_hull)
def reactor_warning(c: Canvas) -> None:
    hazard_stripes(c, rect(3, 51, 58, 7))
    sign = mirror(polygon("32,4 31,4 7,45 8,47 32,47"))
    c.emboss(sign, p.GOLD, 7 - Y / 60 + mottle(c) * 0.6, 3)
    blades = (np.sin(angle(y=33) * 3) < 0) & (abs(radius(y=33) - 6.8) < 3.4)
    c.paint(blades | disc(MIDDLE, 33, 2) | outline(shrink(sign, 2)), p.IRON, 1.6)
    scratches(c, sign)
    light(c, mirror(disc(10, 14, 2.6)), p.RED, 6)


@texture(reactor_hull, animated=True)
def reactor_core(c: Canvas) -> None:
    c.sculpt(disc(MIDDLE, MIDDLE, 27), p.STEEL, 4.2, 3)
    c.engrave((abs(np.sin(angle() * 4 + np.pi / 2)) * radius() < 2.4) & (radius() < 27), 2)
    chamber = disc(MIDDLE, MIDDLE, 20)
    c.glow(chamber, p.CYAN, 14, 0.8 + np.sin(c.phase) * 0.15)
    swirl = np.sin(angle() * 3 + radius() * 0.45 - c.phase) * np.clip(radius() / 8 - 0.4, 0, 1)
    c.recess(chamber, p.CYAN, 10.6 - radius() * 0.43 + swirl * 1.5 + np.sin(c.phase) * 0.4, 1)
    claws = rect(29, 4, 6, 13) | rect(29, 47, 6, 13)
    c.emboss(claws | claws.T, p.STEEL, 5)
    lamps = rect(31, 7, 2, 6) | rect(31, 51, 2, 6)
    c.paint(lamps | lamps.T, p.FIRE, 5.6 + np.sin(c.phase) * 1.6)

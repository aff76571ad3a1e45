"""Walls with a switch, in two frames: off, then on.

A switch is red when off and green when on. Its shape changes too, for players who cannot tell the two
colours apart.
"""

from tools.textures import castle, cave, reactor, steel, temple
from tools.textures import palettes as p
from tools.textures.canvas import Canvas
from tools.textures.catalogue import switch_texture
from tools.textures.emblems import star, stone_arch
from tools.textures.fittings import cylinder, hazard_stripes, housing, light, rivets
from tools.textures.grid import MIDDLE, X, Y, radius
from tools.textures.masks import corners, mirror, outline, shrink
from tools.textures.materials import mottle, planks
from tools.textures.shapes import disc, polygon, rect, stroke


def _is_on(c: Canvas) -> bool:
    return c.frame == 1


def _signal_colour(c: Canvas) -> p.Ramp:
    return p.TOXIC if _is_on(c) else p.RED


def _lever(c: Canvas, metal: p.Ramp) -> None:
    """Draw a lever with a wide grip, which points up when off and down when on."""
    grip_y = 47.5 if _is_on(c) else 15.5
    c.recess(rect(28, 14, 8, 36), p.IRON, 0.6)
    c.sculpt(stroke(f"{MIDDLE},{MIDDLE} {MIDDLE},{grip_y}", 6), metal, 7 + cylinder(X, 29, 6) * 0.6, 1)
    c.sculpt(rect(24, 28, 16, 8), metal, 5 + cylinder(Y, 28, 8), 1)
    grip = stroke(f"21,{grip_y} 42,{grip_y}", 10)
    c.glow(grip, _signal_colour(c), 10, 0.6)
    c.sculpt(grip, _signal_colour(c), 6.4 + cylinder(Y, grip_y - 4.5, 10) * 0.7)


@switch_texture(cave.cave_rock)
def switch(c: Canvas) -> None:
    """Draw a lever on a pale plate that hides nearly all of the wall, so that it suits any theme."""
    c.emboss(rect(3, 3, 58, 58), p.GREY, 4.6 + mottle(c))
    rivets(c, corners(rect(6, 6, 1, 1)))
    c.emboss(rect(12, 6, 40, 52), p.PLASTER, 7.2 + mottle(c) * 0.6)
    c.recess(rect(15, 9, 34, 46), p.IRON, 2.8 + mottle(c) * 0.5)
    _lever(c, p.STEEL)


@switch_texture(castle.castle_ashlar)
def switch_castle(c: Canvas) -> None:
    """Draw a brass lever on a board, in an arched niche."""
    niche = stone_arch(c, 6, 57, 20, p.SAND, 6.4)
    with c.preserving(~niche):
        planks(c, (X + 4) // 8, p.WALNUT, 3)
    c.cast_shadow(~niche, 3)
    c.emboss(rect(6, 57, 52, 4), p.SAND, 6 + mottle(c))
    _lever(c, p.GOLD)


@switch_texture(steel.steel_plate)
def switch_steel(c: Canvas) -> None:
    """Draw a circuit breaker in a frame of hazard stripes."""
    hazard_stripes(c, rect(6, 3, 52, 58))
    c.recess(rect(13, 8, 38, 48), p.IRON, 2.8 + mottle(c) * 0.5)
    rivets(c, mirror(rect(17, 30, 1, 1)))
    _lever(c, p.STEEL)


@switch_texture(temple.temple_block)
def switch_temple(c: Canvas) -> None:
    """Draw a golden lever in a stepped niche. A sun appears above it when it is on."""
    niche = mirror(polygon("32,6 20,6 20,9 14,9 14,14 11,14 11,57 32,57"))
    housing(c, niche, p.TEAL, 5.4, 4)
    c.paint(shrink(niche), p.BASALT, 2.4 + mottle(c))
    c.emboss(rect(5, 57, 54, 4), p.GOLD, 6 + mottle(c))
    _lever(c, p.GOLD)
    if _is_on(c):
        light(c, star(8, 5, 10.5, 17), p.GOLD, 6.6, 4)


@switch_texture(reactor.reactor_hull)
def switch_reactor(c: Canvas) -> None:
    """Draw a large button, which is a red dome when off and a sunken green tick when on."""
    hazard_stripes(c, rect(6, 6, 52, 52) & (abs(X - MIDDLE) + abs(Y - MIDDLE) < 43))
    c.sculpt(disc(MIDDLE, MIDDLE, 21), p.STEEL, 6.4)
    socket = disc(MIDDLE, MIDDLE, 17.5)
    c.recess(socket, p.IRON, 1)
    if _is_on(c):
        light(c, outline(socket, 3) | stroke("22,32 29,39 41,24", 6), p.TOXIC, 6, 6)
    else:
        c.sculpt(disc(MIDDLE, MIDDLE, 15.5), p.RED, 8 - radius(27, 26) / 6, 4)
        c.emboss(
            outline(disc(MIDDLE, 32, 9), 3) & ~rect(27, 20, 10, 10) | rect(30, 21, 4, 11), p.TILE, 8.4, 1
        )

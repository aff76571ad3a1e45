"""Test walls that make a mirrored, flipped or swapped texture obvious."""

from tools.textures.canvas import Canvas
from tools.textures.catalogue import texture
from tools.textures.grid import ALL, X, Y
from tools.textures.lettering import centred_text
from tools.textures.palettes import BLUE, GOLD, LEAF, PLASTER, RED, VIOLET, Ramp
from tools.textures.shapes import polygon, rect


def _face(c: Canvas, identifier: str, background: Ramp) -> None:
    c.paint(ALL, background, 2)
    c.emboss(rect(1, 1, 62, 62), background, 4, 0)
    marks = centred_text(identifier[0], 7, 4) | centred_text(identifier, 39)
    arrow = rect(13, 53, 31, 3) | polygon("44,49 52,54 44,59")
    c.cast_shadow(marks | arrow, 1)
    c.paint(marks, PLASTER, 9)
    c.paint(arrow | (X + Y < 15), GOLD, 7)


@texture()
def compass_north(c: Canvas) -> None:
    _face(c, "NO", BLUE)


@texture()
def compass_south(c: Canvas) -> None:
    _face(c, "SO", RED)


@texture()
def compass_west(c: Canvas) -> None:
    _face(c, "WE", LEAF)


@texture()
def compass_east(c: Canvas) -> None:
    _face(c, "EA", VIOLET)

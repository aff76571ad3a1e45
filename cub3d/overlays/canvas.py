"""Pixel art and text, composed at their own small size and then blown up by a whole number, to stay crisp."""

import functools
import itertools
import unicodedata

import numpy as np
from numpy.typing import NDArray

from cub3d.assets import TEXTURES
from cub3d.images.pictures import read_art
from cub3d.images.pixels import BlueFirst, Colour, Frames, Pixels
from cub3d.overlays._paint import blit

LETTER_WIDTH, LETTER_HEIGHT = 6, 9
WHITE, GREY, GOLD = (236, 238, 244), (140, 146, 166), (255, 208, 84)
RED, GREEN, INK = (255, 92, 80), (120, 236, 140), (14, 15, 24)
# What the font lacks: the marks that diagnostics draw on a map, and the pointer of a menu.
SIGNS = {
    "·": "..... ..... ..... .##.. .##.. ..... .....",
    "¤": "..... #...# .###. .#.#. .###. #...# .....",
    "▶": "#.... ##... ###.. ####. ###.. ##... #....",
}
PLAINER = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")  # curled quotes, and dashes


@functools.cache
def art(name: str) -> Frames:
    return np.ascontiguousarray(read_art(TEXTURES / "hud" / f"{name}.xpm").frames)


def scale_of(frame: Pixels) -> int:
    """The zoom at which the frame holds at least 320 x 240 pixels of art."""
    return int(max(1, min(frame.shape[1] // 320, frame.shape[0] // 240)))


def box(width: int, height: int, colour: Colour, alpha: int = 255) -> Pixels:
    return np.full((height, width, 4), (*colour, alpha), np.uint8)


def stamp(canvas: Pixels, image: Pixels, left: int, top: int) -> None:
    """Copy an image's visible pixels onto a small canvas, whose alpha they replace."""
    area = canvas[top : top + len(image), left : left + image.shape[1]]
    image = image[: area.shape[0], : area.shape[1]]
    np.copyto(area, image, where=image[..., 3:] > 0)


def place(
    frame: Pixels, image: Pixels, scale: int, across: float, down: float, shift: tuple[int, int] = (0, 0)
) -> None:
    """Draw an image this far across and down the room that the frame leaves it, then `shift` pixels on."""
    left = round((frame.shape[1] - image.shape[1] * scale) * across) + shift[0]
    top = round((frame.shape[0] - image.shape[0] * scale) * down) + shift[1]
    stretch(frame, image, left, top, scale, scale)


def stretch(frame: Pixels, image: Pixels, left: int, top: int, wide: int, tall: int) -> None:
    """Blend an image in, each of its pixels as `wide` x `tall` of the frame's."""
    blit(frame, np.ascontiguousarray(image), left, top, wide, tall, isinstance(frame, BlueFirst))


def tint(frame: Pixels, colour: Colour, alpha: int) -> None:
    stretch(frame, box(1, 1, colour, alpha), 0, 0, frame.shape[1], frame.shape[0])


@functools.lru_cache(maxsize=256)
def shape_of(character: str) -> NDArray[np.bool_]:
    """A letter with an accent loses it. Any other character that the font lacks is a box."""
    if character in SIGNS:
        shape = np.array([[dot == "#" for dot in row] for row in SIGNS[character].split()])
        return np.pad(shape, ((0, LETTER_HEIGHT - shape.shape[0]), (0, LETTER_WIDTH - shape.shape[1])))
    plain = unicodedata.normalize("NFKD", character.translate(PLAINER))[0]
    row, column = divmod(ord(plain) - 32 if " " <= plain <= "~" else 95, 16)
    sheet = art("font")[0, row * LETTER_HEIGHT :, column * LETTER_WIDTH :, 3]
    return sheet[:LETTER_HEIGHT, :LETTER_WIDTH] > 0


def outlined(shape: NDArray[np.bool_], colour: Colour) -> Pixels:
    """A shape with a dark line round it, which shows over any view."""
    inside = np.pad(shape, 1)
    image = np.zeros((*inside.shape, 4), np.uint8)
    for step in itertools.product((-1, 0, 1), repeat=2):
        image[np.roll(inside, step, (0, 1))] = (*INK, 255)
    image[inside] = (*colour, 255)
    return image


@functools.lru_cache(maxsize=8)
def caption(text: str, colour: Colour = WHITE) -> Pixels:
    """One line of text on a dark plate, readable over any view."""
    line = lettering(text, colour)
    plate = box(line.shape[1] + 6, line.shape[0] + 3, INK, 170)
    stamp(plate, line, 4, 2)
    return plate


@functools.lru_cache(maxsize=256)
def lettering(text: str, colour: Colour = WHITE, zoom: int = 1) -> Pixels:
    """One line of text with a shadow."""
    shape = np.hstack([shape_of(character) for character in text or " "]).repeat(zoom, 0).repeat(zoom, 1)
    image = np.zeros((shape.shape[0] + 1, shape.shape[1] + 1, 4), np.uint8)
    image[1:, 1:][shape] = (*INK, 255)
    image[:-1, :-1][shape] = (*colour, 255)
    return image

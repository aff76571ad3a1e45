"""Compose small images and text in art pixels, and enlarge them onto a frame by a whole number."""

import functools
import itertools
import unicodedata

import numpy as np
from numpy.typing import NDArray

from cub3d.assets import TEXTURES
from cub3d.images.pictures import read_art
from cub3d.images.pixels import BlueFirst, Colour, Frames, Pixels
from cub3d.overlays._paint import blit, curve_tones

LETTER_WIDTH, LETTER_HEIGHT = 6, 9
WHITE, GREY, GOLD = (236, 238, 244), (140, 146, 166), (255, 208, 84)
RED, GREEN, INK = (255, 92, 80), (120, 236, 140), (14, 15, 24)
# Bitmaps, row by row, for the marks that diagnostics draw on a map and for a menu's pointer.
EXTRA_CHARACTERS = {
    "·": "..... ..... ..... .##.. .##.. ..... .....",
    "¤": "..... #...# .###. .#.#. .###. #...# .....",
    "▶": "#.... ##... ###.. ####. ###.. ##... #....",
}
# The font has no curly quotes or long dashes.
ASCII_PUNCTUATION = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")


@functools.cache
def art(name: str) -> Frames:
    """Return the frames of a bundled image in `textures/hud`."""
    return np.ascontiguousarray(read_art(TEXTURES / "hud" / f"{name}.xpm").frames)


def scale_of(frame: Pixels) -> int:
    """Return the size of an art pixel: the largest at which the frame holds 320 x 240 of them, or 1."""
    return int(max(1, min(frame.shape[1] // 320, frame.shape[0] // 240)))


def box(width: int, height: int, colour: Colour, alpha: int = 255) -> Pixels:
    """Return a new image of one colour."""
    return np.full((height, width, 4), (*colour, alpha), np.uint8)


def stamp(canvas: Pixels, image: Pixels, left: int, top: int) -> None:
    """Copy an image's visible pixels, with their alpha, onto a canvas. This does not blend or scale."""
    area = canvas[top : top + len(image), left : left + image.shape[1]]
    image = image[: area.shape[0], : area.shape[1]]
    np.copyto(area, image, where=image[..., 3:] > 0)


def place(
    frame: Pixels, image: Pixels, scale: int, across: float, down: float, shift: tuple[int, int] = (0, 0)
) -> None:
    """Blend an image onto the frame, enlarged by `scale`.

    `across` aligns it: 0 is against the left edge, 0.5 is centred, and 1 is against the right edge. `down`
    does the same from top to bottom. `shift` then moves it right and down, in pixels of the frame.
    """
    left = round((frame.shape[1] - image.shape[1] * scale) * across) + shift[0]
    top = round((frame.shape[0] - image.shape[0] * scale) * down) + shift[1]
    stretch(frame, image, left, top, scale, scale)


def stretch(frame: Pixels, image: Pixels, left: int, top: int, wide: int, tall: int) -> None:
    """Blend an image onto the frame, with each of its pixels enlarged to `wide` x `tall`."""
    blit(frame, np.ascontiguousarray(image), left, top, wide, tall, isinstance(frame, BlueFirst))


def tint(frame: Pixels, colour: Colour, alpha: int) -> None:
    """Blend one colour over the whole frame."""
    stretch(frame, box(1, 1, colour, alpha), 0, 0, frame.shape[1], frame.shape[0])


def brighten(frame: Pixels, percent: int) -> None:
    """Multiply the darkest tones by `percent`, from 0 to 200, and lighter ones by less. At 100 it is free."""
    if percent != 100:
        curve_tones(frame, round((percent - 100) * 128 / 100))


@functools.lru_cache(maxsize=256)
def character_mask(character: str) -> NDArray[np.bool_]:
    """Return the pixels of a character. Accents are dropped, and a character that the font lacks is a box."""
    if character in EXTRA_CHARACTERS:
        shape = np.array([[dot == "#" for dot in row] for row in EXTRA_CHARACTERS[character].split()])
        return np.pad(shape, ((0, LETTER_HEIGHT - shape.shape[0]), (0, LETTER_WIDTH - shape.shape[1])))
    plain = unicodedata.normalize("NFKD", character.translate(ASCII_PUNCTUATION))[0]
    # The font sheet has 16 characters a row, from the space on. Its last character, number 95, is the box.
    row, column = divmod(ord(plain) - 32 if " " <= plain <= "~" else 95, 16)
    sheet = art("font")[0, row * LETTER_HEIGHT :, column * LETTER_WIDTH :, 3]
    return sheet[:LETTER_HEIGHT, :LETTER_WIDTH] > 0


def outlined(shape: NDArray[np.bool_], colour: Colour) -> Pixels:
    """Return an image of a mask with a dark outline, so that it shows against any background."""
    inside = np.pad(shape, 1)
    image = np.zeros((*inside.shape, 4), np.uint8)
    for step in itertools.product((-1, 0, 1), repeat=2):
        image[np.roll(inside, step, (0, 1))] = (*INK, 255)
    image[inside] = (*colour, 255)
    return image


@functools.lru_cache(maxsize=8)
def caption(text: str, colour: Colour = WHITE) -> Pixels:
    """Return an image of one line of text on a dark background."""
    line = lettering(text, colour)
    plate = box(line.shape[1] + 6, line.shape[0] + 3, INK, 170)
    stamp(plate, line, 4, 2)
    return plate


@functools.lru_cache(maxsize=256)
def lettering(text: str, colour: Colour = WHITE, zoom: int = 1) -> Pixels:
    """Return an image of one line of text with a drop shadow."""
    shape = (
        np.hstack([character_mask(character) for character in text or " "]).repeat(zoom, 0).repeat(zoom, 1)
    )
    image = np.zeros((shape.shape[0] + 1, shape.shape[1] + 1, 4), np.uint8)
    image[1:, 1:][shape] = (*INK, 255)
    image[:-1, :-1][shape] = (*colour, 255)
    return image

"""Draw what shows only for a moment: a flash, a pointer to an attacker, a message and a level's title."""

import functools
import math
import textwrap

import numpy as np

from cub3d.images.pixels import Colour, Pixels
from cub3d.overlays.canvas import (
    GOLD,
    LETTER_WIDTH,
    RED,
    WHITE,
    box,
    caption,
    outlined,
    place,
    scale_of,
    stretch,
)

# A flash fades inward from the edges in this many bands, over this share of the frame's shorter side.
FLASH_BANDS, FLASH_DEPTH = 12, 0.06
BEARINGS = 32  # how many directions the pointer can show
LONGEST_LINE = 50  # letters
POINTER_RADIUS = 44  # its distance from the crosshair, in art pixels


@functools.lru_cache(maxsize=4)
def flash_gradient(colour: Colour, alpha: int) -> Pixels:
    """Return a column of one colour whose alpha fades from the top down."""
    column = box(1, FLASH_BANDS, colour)
    column[:, 0, 3] = alpha * np.linspace(1, 0, FLASH_BANDS, endpoint=False) ** 1.5
    return column


def draw_flash(frame: Pixels, colour: Colour, alpha: int) -> None:
    """Tint only the edges of the frame, which hides nothing, is easy on the eye, and is quick to draw."""
    (height, width, _), column = frame.shape, flash_gradient(colour, alpha)
    band = max(1, round(min(width, height) * FLASH_DEPTH / FLASH_BANDS))
    depth, row = band * FLASH_BANDS, column.swapaxes(0, 1)
    stretch(frame, column, 0, 0, width, band)
    stretch(frame, column[::-1], 0, height - depth, width, band)
    stretch(frame, row, 0, 0, band, height)
    stretch(frame, row[:, ::-1], width - depth, 0, band, height)


@functools.cache
def arrowhead(step: int) -> Pixels:
    """Return the image of an arrowhead that is turned clockwise from up by `step` / BEARINGS of a circle."""
    turn, (down, right) = math.tau * step / BEARINGS, np.mgrid[-10:11, -10:11]
    sine, cosine = round(math.sin(turn), 6), round(math.cos(turn), 6)  # Exact zeros keep the edges straight.
    ahead, aside = right * sine - down * cosine, abs(right * cosine + down * sine)
    return outlined((ahead < 6 - aside) & (ahead > -0.5 - aside / 3), RED)


def draw_pointer(frame: Pixels, bearing: float) -> None:
    """Draw an arrow near the crosshair. Up means ahead, and `bearing` is in radians to the right."""
    scale = scale_of(frame)
    shift = (
        round(math.sin(bearing) * POINTER_RADIUS * scale),
        round(-math.cos(bearing) * POINTER_RADIUS * scale),
    )
    place(frame, arrowhead(round(bearing / math.tau * BEARINGS) % BEARINGS), scale, 0.5, 0.5, shift)


@functools.lru_cache(maxsize=8)
def captions(text: str, colour: Colour, columns: int) -> list[Pixels]:
    """Wrap text to at most four lines, and return an image of each."""
    return [caption(line, colour) for line in textwrap.wrap(text, columns, max_lines=4, placeholder="...")]


def draw_lines(frame: Pixels, text: str, colour: Colour, scale: int, down: float) -> None:
    """Draw centred, wrapped text. `down` places its first line, from 0 at the top to 1 at the bottom."""
    columns = max(4, min(LONGEST_LINE, frame.shape[1] // scale // LETTER_WIDTH - 2))
    for number, line in enumerate(captions(text, colour, columns)):
        place(frame, line, scale, 0.5, down, (0, number * len(line) * scale))


def draw_message(frame: Pixels, text: str, down: float) -> None:
    draw_lines(frame, text, GOLD, scale_of(frame), down)


def draw_title(frame: Pixels, text: str, story: str) -> None:
    """Draw a level's title, twice as large if it fits, and its story below."""
    scale = scale_of(frame)
    fits_large = 2 * scale * (len(text) + 2) * LETTER_WIDTH <= frame.shape[1]
    draw_lines(frame, text, WHITE, scale * (2 if fits_large else 1), 0.34)
    draw_lines(frame, story, GOLD, scale, 0.58)

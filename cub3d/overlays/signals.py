"""Draw what shows only for a moment: a flash, a pointer to an attacker, text, and the blood of a death."""

import functools
import math
import textwrap

import numpy as np

from cub3d.images.pixels import Colour, Pixels
from cub3d.overlays.canvas import (
    GOLD,
    GREEN,
    LETTER_WIDTH,
    RED,
    WHITE,
    box,
    caption,
    outlined,
    place,
    scale_of,
    stretch,
    tint,
)
from cub3d.overlays.hud import BAR_HEIGHT

# A flash fades inward from the edges in this many bands, over this share of the frame's shorter side.
FLASH_BANDS, FLASH_DEPTH = 12, 0.06
BEARINGS = 32  # how many directions the pointer can show
LONGEST_LINE = 50  # in letters
LINES_PER_PAGE = 3  # Longer text is shown a page at a time.
POINTER_RADIUS = 44  # its distance from the crosshair, in art pixels
BLOOD, DRIP_WIDTH = (120, 4, 8), 3  # the width is in art pixels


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


def wrap_evenly(text: str, columns: int) -> list[str]:
    """Wrap text into as few lines as fit, and make them as short as they can be, so no word is left alone."""
    lines, longest_word = textwrap.wrap(text, columns), max(map(len, text.split()), default=1)
    while len(lines) > 1 and (columns := max(map(len, lines)) - 1) >= longest_word:
        if len(narrower := textwrap.wrap(text, columns)) > len(lines):
            break
        lines = narrower
    return lines


@functools.lru_cache(maxsize=8)
def pages_of(text: str, colour: Colour, columns: int) -> list[list[Pixels]]:
    """Wrap text, divide its lines evenly into pages, and return an image of each line."""
    lines = [caption(line, colour) for line in wrap_evenly(text, columns)]
    count = max(1, math.ceil(len(lines) / LINES_PER_PAGE))
    return [lines[page * len(lines) // count : (page + 1) * len(lines) // count] for page in range(count)]


def page_at(frame: Pixels, text: str, colour: Colour, scale: int, progress: float) -> list[Pixels]:
    """Return the lines to show once `progress`, from 0 to 1, of the text's time has passed."""
    columns = max(4, min(LONGEST_LINE, frame.shape[1] // scale // LETTER_WIDTH - 2))
    pages = pages_of(text, colour, columns)
    return pages[min(int(progress * len(pages)), len(pages) - 1)]


def draw_lines(frame: Pixels, text: str, colour: Colour, scale: int, down: float, progress: float) -> None:
    """Draw centred, wrapped text. `down` places its first line, from 0 at the top to 1 at the bottom."""
    for number, line in enumerate(page_at(frame, text, colour, scale, progress)):
        place(frame, line, scale, 0.5, down, (0, number * len(line) * scale))


def draw_message(frame: Pixels, text: str, down: float, progress: float = 0.0) -> None:
    draw_lines(frame, text, GOLD, scale_of(frame), down, progress)


def draw_title(frame: Pixels, text: str, progress: float = 0.0) -> None:
    """Draw a level's title, twice as large if it fits."""
    scale = scale_of(frame)
    fits_large = 2 * scale * (len(text) + 2) * LETTER_WIDTH <= frame.shape[1]
    draw_lines(frame, text, WHITE, scale * (2 if fits_large else 1), 0.32, progress)


def draw_story(frame: Pixels, text: str, progress: float = 0.0) -> None:
    draw_message(frame, text, 0.56, progress)


def draw_prompt(frame: Pixels, text: str) -> None:
    """Draw one line just above the crosshair."""
    scale = scale_of(frame)
    place(frame, caption(text, GREEN), scale, 0.5, 0.5, (0, -13 * scale))


def draw_subtitle(frame: Pixels, text: str, progress: float) -> None:
    """Draw text whose last line is just above the status bar."""
    scale = scale_of(frame)
    for number, line in enumerate(reversed(page_at(frame, text, WHITE, scale, progress))):
        place(frame, line, scale, 0.5, 1, (0, -(BAR_HEIGHT + 2 + number * len(line)) * scale))


@functools.lru_cache(maxsize=2)
def blood_image(columns: int, rows: int, progress: float) -> Pixels:
    """Return an image of blood that runs down from the top edge, with a column for each drip."""
    x = np.arange(columns)
    # Two waves make a ragged edge, and the high power of a third adds a few long drips.
    lengths = 0.1 + 0.04 * np.sin(x * 0.23) + 0.02 * np.sin(x * 0.9) + 0.3 * np.sin(x * x * 0.7) ** 24
    image = box(columns, rows, BLOOD, 225)
    image[np.arange(rows)[:, None] >= lengths * 2 * rows * progress] = 0
    return image


def draw_blood(frame: Pixels, progress: float) -> None:
    """Redden the frame, and let blood run down its upper half. `progress` goes from 0 to 1."""
    tint(frame, BLOOD, round(90 * min(1, 3 * progress)))
    scale = scale_of(frame)
    columns, rows = math.ceil(frame.shape[1] / scale / DRIP_WIDTH), frame.shape[0] // scale // 2 + 1
    stretch(frame, blood_image(columns, rows, round(progress, 2)), 0, 0, DRIP_WIDTH * scale, scale)

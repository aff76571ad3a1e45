"""Boxes of text in the middle of the frame: help, menus, tallies and diagnostics."""

import functools
import textwrap
from typing import NamedTuple

from cub3d.images.pixels import Colour, Pixels
from cub3d.overlays.canvas import GREY, INK, LETTER_WIDTH, RED, WHITE, box, lettering, place, scale_of, stamp

MARGIN, LEADING = 8, 1


class Row(NamedTuple):
    text: str = ""
    colour: Colour = WHITE
    zoom: int = 1
    centred: bool = True


@functools.lru_cache(maxsize=8)
def compose(rows: tuple[Row, ...]) -> Pixels:
    images = [lettering(row.text, row.colour, row.zoom) for row in rows]
    width = max(image.shape[1] for image in images) + 2 * MARGIN
    panel = box(width, sum(len(image) + LEADING for image in images) + 2 * MARGIN - LEADING, GREY)
    panel[1:-1, 1:-1] = (*INK, 228)
    top = MARGIN
    for row, image in zip(rows, images, strict=True):
        stamp(panel, image, (width - image.shape[1]) // 2 if row.centred else MARGIN, top)
        top += len(image) + LEADING
    return panel


def draw_panel(frame: Pixels, rows: tuple[Row, ...], down: float = 0.45) -> None:
    panel = compose(rows)
    fitting = min(frame.shape[1] // panel.shape[1], frame.shape[0] // panel.shape[0])
    place(frame, panel, max(1, min(scale_of(frame), fitting)), 0.5, down)


@functools.lru_cache(maxsize=4)
def wrapped(report: str, columns: int, lines: int) -> tuple[Row, ...]:
    rows = [
        Row(part, RED if " error[" in line else WHITE, centred=False)
        for line in report.splitlines()
        for part in textwrap.wrap(line, columns, drop_whitespace=False)
    ]
    return tuple(rows[:lines])


def draw_report(frame: Pixels, report: str) -> None:
    """Diagnostics, in smaller letters, as far as they fit."""
    scale = (scale_of(frame) + 1) // 2
    columns = max(8, (frame.shape[1] // scale - 3 * MARGIN) // LETTER_WIDTH)
    lines = max(1, (frame.shape[0] // scale - 3 * MARGIN) // (len(lettering("")) + LEADING))
    place(frame, compose(wrapped(report, columns, lines)), scale, 0.5, 0.1)

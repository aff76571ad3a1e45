"""Diagnostics and other long messages, in smaller letters, as far as they fit."""

import functools
import itertools
import textwrap

from cub3d.images.pixels import Pixels
from cub3d.overlays.canvas import GREY, LETTER_WIDTH, lettering, place, scale_of, stamp
from cub3d.overlays.panels import MARGIN, PITCH, Text, framed

CLOSING = Text("Esc closes this", colour=GREY)


@functools.lru_cache(maxsize=2)
def sheet_of(report: tuple[Text, ...], columns: int, rows: int) -> Pixels:
    parts = (
        line._replace(words=part)
        for line in report
        for part in textwrap.wrap(line.words, columns, drop_whitespace=False)
    )
    images = [lettering(line.words, line.colour) for line in (*itertools.islice(parts, rows), CLOSING)]
    sheet = framed(max(image.shape[1] for image in images) + 2 * MARGIN, PITCH * len(images) + 2 * MARGIN)
    for number, image in enumerate(images):
        stamp(sheet, image, MARGIN, MARGIN + 1 + PITCH * number)
    return sheet


def draw_report(frame: Pixels, report: tuple[Text, ...]) -> None:
    scale = (scale_of(frame) + 1) // 2
    columns = max(8, (frame.shape[1] // scale - 3 * MARGIN) // LETTER_WIDTH)
    rows = max(1, (frame.shape[0] // scale - 3 * MARGIN) // PITCH - 1)
    place(frame, sheet_of(report, columns, rows), scale, 0.5, 0.1)

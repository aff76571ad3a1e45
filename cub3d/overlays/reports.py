"""Draw diagnostics and other long messages in a box, in smaller letters than panels use."""

import functools
import itertools
import textwrap

from cub3d.images.pixels import Pixels
from cub3d.overlays.canvas import GREY, LETTER_WIDTH, lettering, place, scale_of, stamp
from cub3d.overlays.panels import LINE_HEIGHT, MARGIN, Text, bordered_box

LAST_LINE = Text("Esc closes this", colour=GREY)


@functools.lru_cache(maxsize=2)
def report_image(report: tuple[Text, ...], columns: int, rows: int) -> Pixels:
    """Return the image of a report, wrapped to `columns` letters and cut after `rows` lines."""
    parts = (
        line._replace(words=part)
        for line in report
        for part in textwrap.wrap(line.words, columns, drop_whitespace=False)
    )
    images = [lettering(line.words, line.colour) for line in (*itertools.islice(parts, rows), LAST_LINE)]
    page = bordered_box(
        max(image.shape[1] for image in images) + 2 * MARGIN, LINE_HEIGHT * len(images) + 2 * MARGIN
    )
    for number, image in enumerate(images):
        stamp(page, image, MARGIN, MARGIN + 1 + LINE_HEIGHT * number)
    return page


def draw_report(frame: Pixels, report: tuple[Text, ...]) -> None:
    scale = (scale_of(frame) + 1) // 2
    columns = max(8, (frame.shape[1] // scale - 3 * MARGIN) // LETTER_WIDTH)
    rows = max(1, (frame.shape[0] // scale - 3 * MARGIN) // LINE_HEIGHT - 1)
    place(frame, report_image(report, columns, rows), scale, 0.5, 0.1)

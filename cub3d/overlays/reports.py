"""Draw diagnostics and other long messages, in smaller letters than panels use."""

import functools
import itertools
import textwrap

from cub3d.images.pixels import Pixels
from cub3d.overlays.canvas import GREY, INK, LETTER_WIDTH, box, lettering, place, scale_of, stamp
from cub3d.overlays.panels import LINE_HEIGHT, MARGIN, Text, bordered_box

LAST_LINE = Text("Esc closes this", colour=GREY)
BANNER_SHARE = 0.125  # The banner takes at most this share of the frame's height, or two lines.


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


@functools.lru_cache(maxsize=2)
def banner_image(problems: tuple[Text, ...], width: int, rows: int) -> Pixels:
    """Return an image of as many whole problems as fit in `rows` lines, and a count of the rest."""
    columns, lines = max(8, (width - MARGIN) // LETTER_WIDTH), list[Text]()
    for number, problem in enumerate(problems):
        room = rows - len(lines) - (number < len(problems) - 1)  # One line is kept for the count.
        parts = textwrap.wrap(problem.words, columns, max_lines=None if lines else room, placeholder="...")
        if len(parts) > room:
            lines.append(Text(f"and {len(problems) - number} more, in the terminal", colour=GREY))
            break
        lines += [problem._replace(words=part) for part in parts]
    banner = box(width, LINE_HEIGHT * len(lines) + 1, INK, 215)
    for number, line in enumerate(lines):
        stamp(banner, lettering(line.words, line.colour), MARGIN // 2, 2 + LINE_HEIGHT * number)
    return banner


def draw_banner(frame: Pixels, problems: tuple[Text, ...]) -> None:
    """List problems along the top edge, so that the view stays clear."""
    scale = (scale_of(frame) + 1) // 2
    rows = max(2, int(frame.shape[0] * BANNER_SHARE) // scale // LINE_HEIGHT)
    place(frame, banner_image(problems, -(-frame.shape[1] // scale), rows), scale, 0, 0)

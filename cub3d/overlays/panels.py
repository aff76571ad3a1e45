"""Draw panels: boxes of text in the middle of the frame, such as menus. A panel is made to fit any frame."""

import functools
import math
import textwrap
from typing import NamedTuple

import numpy as np

from cub3d.images.pixels import Colour, Pixels
from cub3d.overlays.canvas import (
    GOLD,
    GREY,
    INK,
    LETTER_HEIGHT,
    LETTER_WIDTH,
    WHITE,
    art,
    box,
    lettering,
    scale_of,
    stamp,
    stretch,
)

# Sizes are in art pixels. The gutter is the room beside the text, where the menu's pointer goes.
MARGIN, LINE_HEIGHT, GUTTER = 6, LETTER_HEIGHT + 2, 16
TITLE_HEIGHT, GAP = 25, 5
MIN_ITEMS = 3  # A small frame drops the notes and the title to make room for this many items.
EDGE, STRIPE, CHOSEN = (92, 100, 126), (25, 27, 40, 240), (58, 54, 70, 255)


class Text(NamedTuple):
    """A line of text. With `cells` it is a row of a table, with `words` at the left of the cells."""

    words: str = ""
    cells: tuple[str, ...] = ()
    colour: Colour = WHITE


class Panel(NamedTuple):
    """What a panel shows: a title, the notes in `head`, the `items` to choose from, the notes in `foot`."""

    title: Text | None = None
    head: tuple[Text, ...] = ()
    items: tuple[Text, ...] = ()
    foot: tuple[Text, ...] = ()
    chosen: int = 0  # the index of the highlighted item
    logo: bool = False
    down: float = 0.45  # the vertical position, from 0 at the top of the frame to 1 at the bottom
    columns: int = 18  # the least width, in letters


class PanelLayout(NamedTuple):
    """A panel's image and its place in a frame. Positions are in the frame's pixels."""

    image: Pixels
    left: int
    top: int
    scale: int
    shown: range  # the indexes of the items on this page
    items_top: int
    middle_of_cells: int  # the x of the middle of the items' cells
    page_line: range  # the y of the line that numbers the page, which is empty if there is only one page

    def item_at(self, x: int, y: int) -> int | None:
        """Return the index of the item under a point of the frame, or None."""
        row = (y - self.items_top) // (LINE_HEIGHT * self.scale)
        return self.shown[row] if self._spans(x) and 0 <= row < len(self.shown) else None

    def page_step_at(self, x: int, y: int) -> int:
        """Return -1 for a point on the left half of the page's number, 1 on its right half, and else 0."""
        if not (self._spans(x) and y in self.page_line):
            return 0
        return -1 if x < self.left + self.image.shape[1] * self.scale / 2 else 1

    def _spans(self, x: int) -> bool:
        return self.left <= x < self.left + self.image.shape[1] * self.scale


def shortened(words: str, columns: int) -> str:
    """Cut text to `columns` letters. A final dot shows that it was cut."""
    return words if len(words) <= columns else words[: max(0, columns - 1)] + "." * (columns > 0)


def cell_widths(lines: tuple[Text, ...]) -> list[int]:
    """Return the width of each column of cells, in letters, including two spaces before it."""
    count = max((len(line.cells) for line in lines), default=0)
    return [2 + max(len(line.cells[i]) for line in lines if len(line.cells) > i) for i in range(count)]


def natural_columns(panel: Panel) -> int:
    """Return the width in letters at which no title, item or table row has to be cut."""
    lines = (*panel.head, *panel.items, *panel.foot)
    cells, title = sum(cell_widths(lines)), 2 * len(panel.title.words) if panel.title else 0
    # Notes are left out, because they are wrapped to fit.
    rows = (*panel.items, *(line for line in lines if line.cells))
    return max(panel.columns, title, *(len(line.words) + cells * bool(line.cells) for line in rows))


def wrapped(lines: tuple[Text, ...], columns: int) -> tuple[Text, ...]:
    """Wrap lines to `columns` letters, except for the rows of a table."""
    return tuple(
        line._replace(words=piece)
        for line in lines
        for piece in ([line.words] if line.cells else textwrap.wrap(line.words, columns) or [""])
    )


def height_of(panel: Panel, items: int) -> int:
    """Return the height of a panel that shows this many items, in art pixels."""
    gaps = bool(panel.head and items) + bool(panel.foot and items)
    lines = len(panel.head) + items + len(panel.foot)
    logo = art("title_logo").shape[1] + 2 * GAP if panel.logo else 0
    return logo + 2 * MARGIN + TITLE_HEIGHT * bool(panel.title) + LINE_HEIGHT * lines + GAP * gaps


def fit_panel(panel: Panel, width: int, height: int) -> tuple[Panel, int, range]:
    """Fit a panel into a size in art pixels. Returns it, its width in letters, and the items to show.

    If it is too tall, it loses the logo, then the foot, the title and the head. Then the items are paged.
    """
    columns = max(1, min(natural_columns(panel), (width - 2 * MARGIN - GUTTER) // LETTER_WIDTH))
    panel = panel._replace(head=wrapped(panel.head, columns), foot=wrapped(panel.foot, columns))
    count = len(panel.items)
    if height_of(panel, count) > height or width < art("title_logo").shape[2]:
        panel = panel._replace(logo=False)
    if height_of(panel, count) <= height:
        return panel, columns, range(count)
    fewest = min(count, MIN_ITEMS + 1)
    if height_of(panel, fewest) > height:
        panel = panel._replace(foot=())
    if height_of(panel, fewest) > height:
        panel = panel._replace(title=None)
    while panel.head and height_of(panel, fewest) > height:
        panel = panel._replace(head=panel.head[:-1])
    room = 1 + (height - height_of(panel, 1)) // LINE_HEIGHT
    if room >= count or not count:
        return panel, columns, range(count)
    # The items are split into pages of even length, with one line kept for the page's number. Scrolling
    # would move an item away as soon as the mouse pointed at it.
    page = math.ceil(count / math.ceil(count / max(1, room - 1)))
    first = panel.chosen // page * page
    return panel, columns, range(first, first + page)


def draw_row(
    strip: Pixels, line: Text, widths: list[int], columns: int, is_left_aligned: bool = False
) -> None:
    """Draw one line at the top of `strip`. Plain text is centred unless `is_left_aligned`."""
    left = MARGIN + GUTTER // 2
    if not (line.cells or is_left_aligned):
        words = shortened(line.words, columns)
        stamp(strip, lettering(words, line.colour), left + (columns - len(words)) * LETTER_WIDTH // 2, 2)
        return
    words = line.words
    if line.cells:
        # If the row is too long, remove the padding between cells before cutting any words.
        cells = "".join(cell.rjust(width) for cell, width in zip(line.cells, widths, strict=False))
        if len(words) + len(cells) > columns:
            cells = shortened(
                " " + " ".join(filter(None, line.cells)), max(columns // 2, columns - len(words))
            )
        words = shortened(words, columns - len(cells)).ljust(columns - len(cells)) + cells
    stamp(strip, lettering(shortened(words, columns), line.colour), left, 2)


def bordered_box(width: int, height: int) -> Pixels:
    """Return a panel's background."""
    image = box(width, height, INK)
    image[1:-1, 1:-1] = (*EDGE, 255)
    image[2:-2, 2:-2] = (*INK, 236)
    return image


def compose(panel: Panel, columns: int, shown: range) -> tuple[Pixels, int]:
    """Return the image of a fitted panel, and the y of its first item."""
    count, widths = len(panel.items), cell_widths((*panel.head, *panel.items, *panel.foot))
    is_paged, is_table = len(shown) < count, any(line.cells for line in panel.items)
    width = 2 * MARGIN + GUTTER + columns * LETTER_WIDTH
    image, top = bordered_box(width, height_of(panel._replace(logo=False), len(shown) + is_paged)), MARGIN
    if panel.title:
        zoom = 2 if 2 * len(panel.title.words) <= columns else 1
        title = lettering(shortened(panel.title.words, columns), panel.title.colour, zoom)
        stamp(image, title, (width - title.shape[1]) // 2 + 1, top + 2 + 4 * (2 - zoom))
        image[top + TITLE_HEIGHT - 4, MARGIN:-MARGIN] = (*EDGE, 255)
        top += TITLE_HEIGHT
    for line in panel.head:
        draw_row(image[top:], line, widths, columns)
        top += LINE_HEIGHT
    items_top = top = top + GAP * bool(panel.head and count)
    for number in shown:
        line = panel.items[number] if number < count else Text()
        if is_table and number % 2 and number < count:
            image[top : top + LINE_HEIGHT, 2:-2] = STRIPE
        if number == panel.chosen:
            image[top : top + LINE_HEIGHT, 2:-2], line = CHOSEN, line._replace(colour=GOLD)
            stamp(image, lettering("▶", GOLD), MARGIN - 1, top + 2)
        draw_row(image[top:], line, widths, columns, is_table)
        top += LINE_HEIGHT
    if is_paged:
        pages = f"< page {shown.start // len(shown) + 1} of {math.ceil(count / len(shown))} >"
        draw_row(image[top:], Text(pages, colour=GREY), widths, columns)
        top += LINE_HEIGHT
    top += GAP * bool(count)
    for line in panel.foot:
        draw_row(image[top:], line, widths, columns)
        top += LINE_HEIGHT
    return image, items_top


def add_logo(image: Pixels) -> Pixels:
    """Return the image with the game's logo above it."""
    logo = art("title_logo")[0]
    width, height = max(logo.shape[1], image.shape[1]), len(logo) + 2 * GAP
    whole = np.zeros((height + len(image), width, 4), np.uint8)
    stamp(whole, logo, (width - logo.shape[1]) // 2, 0)
    stamp(whole, image, (width - image.shape[1]) // 2, height)
    return whole


@functools.lru_cache(maxsize=4)
def lay_out(panel: Panel, width: int, height: int, full_scale: int) -> PanelLayout:
    """Lay a panel out for a frame of this size.

    A long panel is paged. It is drawn smaller only to fit its width or its title, and if half of
    `full_scale` is still too large, it stays at that scale and is cut.
    """
    for scale in range(full_scale, (full_scale + 1) // 2 - 1, -1):
        fitted, columns, shown = fit_panel(panel, width // scale, height // scale)
        if columns == natural_columns(panel) and fitted.title == panel.title:
            break
    image, items_top = compose(fitted, columns, shown)
    box_width, box_height = image.shape[1], len(image)
    if fitted.logo:
        image = add_logo(image)
    left, top = (
        (width - image.shape[1] * scale) // 2,
        max(0, round((height - len(image) * scale) * panel.down)),
    )
    items_top = top + (len(image) - box_height + items_top) * scale
    cells = sum(cell_widths(fitted.items)) - 2
    middle = (width + box_width * scale) // 2 - (MARGIN + GUTTER // 2 + cells * LETTER_WIDTH // 2) * scale
    below_items, is_paged = items_top + len(shown) * LINE_HEIGHT * scale, len(shown) < len(panel.items)
    page_line = range(below_items, below_items + LINE_HEIGHT * scale * is_paged)
    shown = range(shown.start, min(shown.stop, len(panel.items)))
    return PanelLayout(image, left, top, scale, shown, items_top, middle, page_line)


def draw_panel(frame: Pixels, panel: Panel) -> PanelLayout:
    """Draw a panel, and return its layout so that the caller can find what the mouse points at."""
    layout = lay_out(panel, frame.shape[1], frame.shape[0], scale_of(frame))
    stretch(frame, layout.image, layout.left, layout.top, layout.scale, layout.scale)
    return layout

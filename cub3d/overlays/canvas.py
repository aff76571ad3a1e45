"""Pixel art and text, composed at their own small size and then blown up by a whole number, to stay crisp."""

import functools

import numpy as np

from cub3d.assets import TEXTURES
from cub3d.images.pixels import BlueFirst, Colour, Frames, Pixels
from cub3d.overlays._paint import blit
from cub3d.scene.lookup import stock_frames

LETTER_WIDTH, LETTER_HEIGHT = 6, 9
WHITE, GREY, GOLD = (236, 238, 244), (140, 146, 166), (255, 208, 84)
RED, GREEN, INK = (255, 92, 80), (120, 236, 140), (14, 15, 24)


def art(name: str) -> Frames:
    return stock_frames(TEXTURES / "hud" / f"{name}.xpm")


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
    blit(frame, np.ascontiguousarray(image), left, top, scale, scale, isinstance(frame, BlueFirst))


def tint(frame: Pixels, colour: Colour, alpha: int) -> None:
    blit(frame, box(1, 1, colour, alpha), 0, 0, frame.shape[1], frame.shape[0], isinstance(frame, BlueFirst))


@functools.cache
def letters() -> Pixels:
    """The alpha of ASCII 32 to 127, by letter."""
    sheet = art("font")[0, ..., 3]
    return sheet.reshape(6, LETTER_HEIGHT, 16, LETTER_WIDTH).swapaxes(1, 2).reshape(96, LETTER_HEIGHT, -1)


@functools.lru_cache(maxsize=8)
def caption(text: str, colour: Colour = WHITE) -> Pixels:
    """One line of text on a dark plate, readable over any view."""
    line = lettering(text, colour)
    plate = box(line.shape[1] + 6, line.shape[0] + 3, INK, 170)
    stamp(plate, line, 4, 2)
    return plate


@functools.lru_cache(maxsize=256)
def lettering(text: str, colour: Colour = WHITE, zoom: int = 1) -> Pixels:
    """One line of text with a shadow. A character outside ASCII is a box."""
    codes = [ord(c) - 32 if " " <= c <= "~" else 95 for c in text or " "]
    shape = np.hstack(list(letters()[codes])).repeat(zoom, 0).repeat(zoom, 1) > 0
    image = np.zeros((shape.shape[0] + 1, shape.shape[1] + 1, 4), np.uint8)
    image[1:, 1:][shape] = (*INK, 255)
    image[:-1, :-1][shape] = (*colour, 255)
    return image

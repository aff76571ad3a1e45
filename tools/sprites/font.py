"""The HUD font: ASCII 32 to 127 in 16 by 6 cells of 6 by 9 pixels, as drawn in font.txt."""

from pathlib import Path

import numpy as np

from tools.sprites.canvas import FRAME, Image, Sheets, from_text
from tools.sprites.palette import Colour

COLUMNS = 16
CELL_WIDTH, CELL_HEIGHT = 6, 9


def _sheet(colour: Colour) -> Image:
    rows = Path(__file__).with_name("font.txt").read_text().splitlines()
    return from_text([f"{row} " for row in rows if row], {"#": colour})


def lettering(text: str, colour: Colour, top: int) -> Image:
    """Return a frame with one centred line of text, `top` rows from the top."""
    cells = _sheet(colour).reshape(-1, CELL_HEIGHT, COLUMNS, CELL_WIDTH, 4).swapaxes(1, 2)
    line = np.hstack([cells[divmod(ord(letter) - ord(" "), COLUMNS)] for letter in text])
    side = (FRAME[0] - line.shape[1]) // 2
    return np.pad(line, ((top, FRAME[1] - CELL_HEIGHT - top), (side, side), (0, 0)))


def draw() -> Sheets:
    return {"font": [_sheet((255, 255, 255))]}

"""The HUD font: ASCII 32 to 127 in 16 by 6 cells of 6 by 9 pixels, as drawn in font.txt."""

from pathlib import Path

from tools.sprites.canvas import Sheets, from_text


def draw() -> Sheets:
    rows = Path(__file__).with_name("font.txt").read_text().splitlines()
    return {"font": [from_text([f"{row} " for row in rows if row], {"#": (255, 255, 255)})]}

"""Status bar icons. Each is written as 9 rows of 9 tones, and gets an outline."""

import numpy as np

from tools.sprites.canvas import Image, Sheets, from_text, outlined
from tools.sprites.palette import BLUE, GOLD, PLASMA, RED, TEAL, TONES, Material

HEART = ".44...43. 4554.4332 454333332 443333332 333333322 .3333322. ..33322.. ...322... ....2...."
SHIELD = "45.454.32 455443332 454443332 444453332 444555222 344453222 .3443222. ..34322.. ....2...."
BOLT = "....5553. ...5543.. ..5543... .55444443 .33334432 ....4432. ...4432.. ..443.... ..3......"
CHALICE = "555444332 454443321 354443321 .4443321. ..33221.. ....3.... ...432... ....2.... ..54332.."
DIAMOND_KEY = "..5...... .544..... 54.43.... .4333.... ..3343... ....343.. .....343. ....43.32 ....3...."
RING_KEY = ".554..... 54443.... 44.33.... 44332.... .33243... ....343.. .....343. ....43.32 ....3...."


def _icon(drawing: str, material: Material) -> list[Image]:
    image = from_text(drawing.split(), {str(tone): material[tone] for tone in range(TONES)})
    return [outlined(np.pad(image, ((1, 1), (1, 1), (0, 0))))]


def draw() -> Sheets:
    return {
        "icon_health": _icon(HEART, RED),
        "icon_armor": _icon(SHIELD, TEAL),
        "icon_ammo": _icon(BOLT, PLASMA),
        "icon_score": _icon(CHALICE, GOLD),
        "icon_red_key": _icon(DIAMOND_KEY, RED),
        "icon_blue_key": _icon(RING_KEY, BLUE),
    }

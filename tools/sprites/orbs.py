"""Plain balls in six colours that are easy to tell apart in a small frame."""

from tools.sprites.canvas import Sheets
from tools.sprites.palette import Material
from tools.sprites.shading import render
from tools.sprites.solids import ball

# Each ramp keeps close to one hue, so that a ball of a few pixels still shows its colour.
RAMPS = {
    "red": "500808 800c0c b01414 d82020 f04038 ffb0a0",
    "green": "084010 0c6818 149024 24b838 50dc5c c0ffc0",
    "blue": "081c60 0c3098 1448c8 2468f0 5090ff c0e0ff",
    "purple": "300858 500c88 7418b4 982cd8 b860f0 ecc8ff",
    "yellow": "605008 988010 c8b018 ecd828 fcf050 ffffd0",
    "cyan": "084850 0c7480 14a0b0 24ccdc 60ecf8 d8ffff",
}


def draw() -> Sheets:
    return {
        f"decor_orb_{name}": [render(ball(Material(ramp, gloss=0.9), 28).at(y=29))]
        for name, ramp in RAMPS.items()
    }

"""Six-tone colour ramps, from cool shadows to warm highlights."""

from dataclasses import dataclass

Colour = tuple[int, ...]

INK: Colour = (13, 10, 23)
TONES = 6


@dataclass(frozen=True)
class Material:
    """A ramp of six hexadecimal colours, with the strength of its highlight and of its random blotches."""

    ramp: str
    gloss: float = 0.0
    grain: float = 0.0
    glows: bool = False

    def __getitem__(self, tone: int) -> Colour:
        return tuple(bytes.fromhex(self.ramp.split()[tone]))


STEEL = Material("1b1b2f 323854 505e7e 7a8ea8 aec2d0 f0fafa", gloss=1)
IRON = Material("12101f 1f1e33 31334b 484f68 6a7790 a3b2c2", gloss=0.8)
CERAMIC = Material("34325a 626a90 98a4bd c9d2de edf0ee ffffff", gloss=0.5)
RED = Material("2e0c24 621230 a01c33 d9332f f7683c ffc08a", gloss=0.9)
BLUE = Material("141446 1c2c86 2454c4 2f88ee 62c0ff d6f6ff", gloss=0.9)
GOLD = Material("3d1a1e 7e3c1a bc6c1c e8a422 fbd84a fffbd0", gloss=1.2)
OCHRE = Material("2e1a1e 63361e a2611c d8961f f4c63f fff0a0", gloss=0.5, grain=0.15)
VIOLET = Material("1c1038 38196b 5c2aa0 8a45cf bd7af0 f2d4ff", gloss=0.9)
TEAL = Material("0c1c2c 113c4c 16666c 22978c 56cdac c4fbdc", gloss=0.8)
OLIVE = Material("161e1e 2b3a26 485c2c 6e8436 a0ae4e dcdc8a", gloss=0.3)
RUST = Material("22121c 48201f 773322 a5522a cc7f40 ecb570", grain=0.4)
LEATHER = Material("1e1018 3c2022 613628 8a5534 b47e4a dcb074", gloss=0.3)
CLOTH = Material("120e1c 221a2c 382a3c 523e4e 76586a a4828a", gloss=0.4)
BARK = Material("1a1018 33201f 543528 7a5236 a07a4c c8a870", grain=0.7)
LEAF = Material("0c2026 12402f 1e6b35 449a38 8cc846 dcf07a", grain=0.2)
STONE = Material("221e30 423c50 6a6270 978c8c c2b6a6 ebe2c8", grain=0.15)
SLATE = Material("14162a 262c48 3e4866 5c6c84 8698a4 bcc8c4", grain=0.15)
SOOT = Material("100d18 1c1824 2b2632 403843 5c5058 857672", grain=0.4)

FIRE = Material("7a1424 c92f1e f56a1c ffab2e ffe46b fffdf0", glows=True)
ALARM = Material("5c0a24 a80f2c f0222e ff5c48 ffb090 fff4e8", glows=True)
PLASMA = Material("16307c 1668c4 18a8f0 4ce0fa aaf8ff ffffff", glows=True)
LIME = Material("08382e 0c6e3e 16b04a 5ce85c c0ff8c f8ffe8", glows=True)
MAGENTA = Material("48105c 8c148c dc24b0 ff5cc8 ffb0e4 fff4fc", glows=True)

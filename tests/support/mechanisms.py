"""Seeded random levels that hold every kind of mechanism."""

import cub3d
from tests.support.scenes import HEADER

TILES = """TILE , floor top=3
TILE b floor z=1 top=3
TILE ^ lift to=1 top=3
TILE _ lift z=1 to=-0.3 top=2.5 hurt=3
TILE - lift to=1 top=1.6
TILE = lift to=1.25 top=2
TILE ! switch target== say="Up or down"
TILE ? switch target=GZX
TILE p floor top=3 target=Ra say="An ambush"
TILE a lift z=0.5 to=0 top=3
TILE s teleport target=t
TILE t teleport target=s top=3
TILE ~ floor z=-0.25 top=3 hurt=12.5
TILE G grate
TILE Z secret
TILE A door
TILE L red-door
TILE K red-key target==
TILE X exit
TILE Q barrel
TILE R rusher speed=5 damage=0.5 drop=K
TILE T shooter speed=0.3 health=20 target=A drop=/
TILE M bomber damage=0 speed=0 name="Mine" say="Boom"
"""
ONE_OF_EACH = "Est!?!?paGZAL=^_-~"


def random_level(rng, side=9, things="RRTTMQK*X", filler="000,,,,,,,,,bb11^^_-==~~D"):
    cells = [*ONE_OF_EACH, *rng.choices(filler, k=side * side - len(ONE_OF_EACH))]
    rng.shuffle(cells)
    layer = ["."] * len(cells)
    floors = [i for i, glyph in enumerate(cells) if glyph in "0,b^_=~p"]
    for i, thing in zip(rng.sample(floors, len(things)), things, strict=True):
        layer[i] = thing
    steps = [rng.choice("00001") if glyph in ",^_=" else "." for glyph in cells]

    def block(glyphs, border):
        rows = [border + "".join(glyphs[i : i + side]) + border for i in range(0, len(glyphs), side)]
        return "\n".join([border * (side + 2), *rows, border * (side + 2)])

    layers = f"LAYER z\n{block(steps, '.')}\n\nLAYER things\n{block(layer, '.')}"
    return cub3d.loads(f"{HEADER}{TILES}\n{block(cells, '1')}\n\n{layers}\n")

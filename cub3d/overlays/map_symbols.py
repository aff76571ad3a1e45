"""The colours and icons of the minimap and the full map."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cub3d.images.pixels import Colour
from cub3d.overlays.canvas import GREEN, INK
from cub3d.scene.model import Scene
from cub3d.scene.tiles import DOOR_OF_KEY, DOORS, PICKUPS, Kind
from cub3d.sharing import kept_with_first_argument


class Symbol(NamedTuple):
    """How a map shows something. Icons differ in shape, so that colour-blind players can tell them apart."""

    name: str
    colour: Colour
    icon: str = ""  # This is five rows of five pixels.


WEAPON_KINDS = [kind for kind in PICKUPS if kind.pickup_effect and kind.pickup_effect.cue == "weapon"]
ICONS = {
    Kind.HEALTH: "..... ..#.. .###. ..#.. .....",
    Kind.AMMO: "..... .#.#. .#.#. .#.#. .....",
    Kind.ARMOR: "..... .###. .###. ..#.. .....",
    Kind.SCORE: "..... .###. ..#.. .###. .....",
    Kind.RED_KEY: "..#.. .###. ##### .###. ..#..",
    Kind.BLUE_KEY: ".###. #...# #...# #...# .###.",
    Kind.EXIT: "#...# .#.#. ..#.. .#.#. #...#",
    Kind.SWITCH: "...## ...## ..#.. .#... #####",
    Kind.LIFT: "..#.. .#.#. ..... .#.#. ..#..",
    Kind.TELEPORT: "..#.. .#.#. #.#.# .#.#. ..#..",
    **dict.fromkeys(WEAPON_KINDS, "..... ##### ###.. ##... ....."),
}
ICONS |= {door: ICONS[key] for key, door in DOOR_OF_KEY.items()}
REMOTE_DOOR = Symbol("remote door", (150, 96, 40), ".###. .#.#. ##### ##.## #####")
SWITCH_ON = Symbol("switch, on", GREEN, "##... ##... ..#.. ...#. #####")
SEALED_EXIT = Symbol("sealed exit", (255, 110, 110), "##### ##.## #.#.# ##.## #####")
HAZARD = Symbol("hazard", (255, 96, 24), ".#... #.#.# ...#. ..... .....")
# These follow the 256 glyphs in the tables, in the order of the enum in `_minimap.pyx`.
EXTRA_SYMBOLS = (
    Symbol("floor", Kind.FLOOR.colour),
    Symbol("higher floor", (150, 158, 184)),
    Symbol("lower floor", (16, 18, 34)),
    Symbol("unseen", INK),
    Symbol("player", (255, 246, 190)),
    SWITCH_ON,
    SEALED_EXIT,
    HAZARD,
)
UNSEEN = 256 + [symbol.name for symbol in EXTRA_SYMBOLS].index("unseen")
UNSEEN_ALPHA = 190


def symbol_of(kind: Kind, is_target: bool = False) -> Symbol:
    """A door that is a target opens from elsewhere, whatever its lock. A secret must look like a wall."""
    if is_target and kind in DOORS - {Kind.SECRET}:
        return REMOTE_DOOR
    name = "weapon" if kind in WEAPON_KINDS else kind.word.replace("-", " ")
    return Symbol("treasure" if kind is Kind.SCORE else name, kind.colour, ICONS.get(kind, ""))


@kept_with_first_argument
def symbols_by_code(scene: Scene) -> dict[int, Symbol]:
    targeted = scene.targeted
    return {code: symbol_of(tile.kind, code in targeted) for code, tile in scene.tiles.items()}


@kept_with_first_argument
def colours_and_icons(scene: Scene) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """Return the two tables that `draw_minimap` indexes by glyph."""
    by_code, void = symbols_by_code(scene), symbol_of(Kind.VOID)
    symbols = [*(by_code.get(code, void) for code in range(256)), *EXTRA_SYMBOLS]
    colours = np.array([(*symbol.colour, 255) for symbol in symbols], np.uint8)
    colours[UNSEEN, 3] = UNSEEN_ALPHA
    bits = str.maketrans(".#", "01", " ")
    icons = [int(symbol.icon.translate(bits) or "0", 2) for symbol in symbols]
    return colours.view(np.uint32)[:, 0], np.array(icons, np.uint32)

"""What each glyph is. The validator, the simulation and every picture of a map read this one table."""

import enum
import string
from typing import NamedTuple

from cub3d.images.pixels import Colour


class Form(enum.Enum):
    """How a tile takes up its cell."""

    VOID = enum.auto()  # leaks; stops movement and rays
    OPEN = enum.auto()
    BLOCK = enum.auto()  # stops the fill, movement and rays
    DOOR = enum.auto()  # stops the fill; stops movement and rays until it opens
    SPRITE = enum.auto()  # stands on open floor


@enum.unique
class Kind(enum.Enum):
    """A tile's behaviour, with its form, its colour on a map and its stock image."""

    VOID = Form.VOID, (14, 14, 20), None
    FLOOR = Form.OPEN, (52, 56, 70), None
    WALL = Form.BLOCK, (176, 182, 198), None
    DOOR = Form.DOOR, (214, 150, 62), "door_timber.xpm"
    RED_DOOR = Form.DOOR, (235, 60, 60), "door_red.xpm"
    BLUE_DOOR = Form.DOOR, (70, 130, 255), "door_blue.xpm"
    SECRET = Form.DOOR, (176, 182, 198), None
    DECOR = Form.SPRITE, (84, 104, 92), "decor_plant.xpm"
    OBSTACLE = Form.SPRITE, (120, 126, 142), "decor_pillar.xpm"
    HEALTH = Form.SPRITE, (255, 120, 140), "pickup_health_strip4.xpm"
    AMMO = Form.SPRITE, (255, 170, 60), "pickup_ammo_strip4.xpm"
    ARMOR = Form.SPRITE, (90, 210, 230), "pickup_armor_strip4.xpm"
    SCORE = Form.SPRITE, (255, 226, 80), "pickup_score_strip4.xpm"
    RED_KEY = Form.SPRITE, (235, 60, 60), "key_red_strip4.xpm"
    BLUE_KEY = Form.SPRITE, (70, 130, 255), "key_blue_strip4.xpm"
    EXIT = Form.SPRITE, (90, 255, 140), "exit_portal_strip4.xpm"
    RUSHER = Form.SPRITE, (255, 90, 200), "enemy_rusher_strip8.xpm"
    SHOOTER = Form.SPRITE, (255, 90, 200), "enemy_shooter_strip8.xpm"
    HEAVY = Form.SPRITE, (255, 90, 200), "enemy_heavy_strip8.xpm"

    def __init__(self, form: Form, colour: Colour, image: str | None) -> None:
        self.form = form
        self.colour = colour
        self.image = image

    @property
    def word(self) -> str:
        """The name on a TILE line."""
        return self.name.lower().replace("_", "-")


class Glyph(NamedTuple):
    kind: Kind
    image: str | None = None  # with none, a solid tile shows NO, SO, WE or EA


DOORS = frozenset(kind for kind in Kind if kind.form is Form.DOOR)
FILLABLE = frozenset(kind for kind in Kind if kind.form in (Form.OPEN, Form.SPRITE))
WALKABLE = FILLABLE - {Kind.OBSTACLE}
PICKUPS = frozenset({Kind.HEALTH, Kind.AMMO, Kind.ARMOR, Kind.SCORE})
ENEMIES = frozenset({Kind.RUSHER, Kind.SHOOTER, Kind.HEAVY})
DOOR_OF_KEY = {Kind.RED_KEY: Kind.RED_DOOR, Kind.BLUE_KEY: Kind.BLUE_DOOR}
DECLARABLE = {kind.word: kind for kind in Kind if kind.form not in (Form.VOID, Form.OPEN)}
JAMB_IMAGE = "door_jamb.xpm"

SPAWNS = "ESWN"  # in quarter turns from angle 0
WALL_GLYPHS = "23456789" + string.ascii_lowercase + "!\"#$%&'(+,-.:;<=>?[\\]^_`{|}~"
WALL_THEMES = {
    "castle": "ashlar mossy cracked banner window torch_strip4 shield bars",
    "brick": "red worn ivy arch pipes furnace_strip4",
    "timber": "planks framed panel shelves crate portrait",
    "steel": "plate rusted vent hazard pipes fan_strip4 lamp girder",
    "lab": "tile stripe console_strip4 tank_strip4 server_strip4 sign",
    "temple": "block glyphs frieze gold column mask brazier_strip4",
    "cave": "rock crystal roots strata props falls_strip4 lava_strip4",
    "garden": "hedge roses trellis drystone fence statue fountain_strip4",
    "reactor": "hull grid cables coil_strip4 conduit_strip4 warning core_strip4",
}
WALL_IMAGES = [f"{theme}_{name}.xpm" for theme, names in WALL_THEMES.items() for name in names.split()]

MANDATORY = {" ": Glyph(Kind.VOID), "1": Glyph(Kind.WALL), **dict.fromkeys("0" + SPAWNS, Glyph(Kind.FLOOR))}
BONUS = {
    "A": Glyph(Kind.DOOR, "door_steel.xpm"),
    "D": Glyph(Kind.DOOR, Kind.DOOR.image),
    "*": Glyph(Kind.HEALTH, Kind.HEALTH.image),
    "@": Glyph(Kind.AMMO, Kind.AMMO.image),
    ")": Glyph(Kind.ARMOR, Kind.ARMOR.image),
    "/": Glyph(Kind.SCORE, Kind.SCORE.image),
    **{glyph: Glyph(Kind.WALL, image) for glyph, image in zip(WALL_GLYPHS, WALL_IMAGES, strict=True)},
}

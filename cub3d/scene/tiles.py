"""The kinds of tile and the built-in glyphs. The loader, the simulation and the maps all read this table."""

import enum
import functools
import string
from collections.abc import Collection
from typing import Any, NamedTuple

from cub3d.images.pixels import Colour
from cub3d.scene import enemy_types
from cub3d.scene.enemy_types import AttackType, EnemyType
from cub3d.scene.labels import Label


class TileShape(enum.Enum):
    """How a tile takes up its cell."""

    VOID = enum.auto()  # outside the map
    OPEN = enum.auto()  # bare floor
    BLOCK = enum.auto()  # fills the whole cell
    DOOR = enum.auto()  # a thin slab across the cell, which slides aside
    PANE = enum.auto()  # a thin slab that never moves
    SPRITE = enum.auto()  # stands on open floor


class Stops(enum.Flag):
    """What cannot pass a tile. FILL is the flood fill, which an open door still stops."""

    NOTHING = 0
    FILL = enum.auto()
    FEET = enum.auto()
    SIGHT = enum.auto()
    SHOTS = enum.auto()
    ALL = FILL | FEET | SIGHT | SHOTS


class Light(NamedTuple):
    colour: Colour
    reach: float  # the distance in cells at which it has faded to nothing


class PickupEffect(NamedTuple):
    """What a pickup adds to a stat. A pickup that would add nothing stays on the floor."""

    stat: str
    amount: int
    most: int  # the highest value to which it raises the stat
    cue: str  # the name of the event that taking it causes
    ammo: int = 0  # the ammunition that comes with a weapon


class KindProperties(NamedTuple):
    """One row of the table of kinds."""

    shape: TileShape
    stops: Stops
    label: Label
    colour: Colour  # on the minimap and the top view
    image: str | None = None  # the stock image for a TILE line that names none
    lock: str | None = None  # the stat that the player needs to open it
    pickup_effect: PickupEffect | None = None
    enemy_type: EnemyType | None = None
    size: float = 1.0
    light: Light | None = None
    blast: int = 0  # the damage at the centre of the explosion when it is destroyed


def door(colour: Colour, image: str, lock: str | None = None) -> KindProperties:
    return KindProperties(TileShape.DOOR, Stops.ALL, Label.DOOR, colour, image, lock=lock)


def pane(label: Label, colour: Colour, image: str, stops: Stops = Stops.NOTHING) -> KindProperties:
    return KindProperties(TileShape.PANE, Stops.FILL | Stops.FEET | stops, label, colour, image)


def sprite(label: Label, colour: Colour, image: str, stops: Stops = Stops.NOTHING) -> KindProperties:
    return KindProperties(TileShape.SPRITE, stops, label, colour, image)


def pickup(label: Label, colour: Colour, image: str, pickup_effect: PickupEffect) -> KindProperties:
    return sprite(label, colour, image)._replace(pickup_effect=pickup_effect)


def enemy(label: Label, image: str, enemy_type: EnemyType) -> KindProperties:
    return sprite(label, (255, 90, 200), image)._replace(enemy_type=enemy_type)


def weapon(label: Label, name: str) -> KindProperties:
    return pickup(
        label, (255, 130, 40), f"pickup_{name}_strip4.xpm", PickupEffect(name, 1, 1, "weapon", ammo=8)
    )


def effect(label: Label, image: str, size: float, colour: Colour, reach: float) -> KindProperties:
    return sprite(label, colour, image)._replace(size=size, light=Light(colour, reach))


STONE, RED, BLUE = (176, 182, 198), (235, 60, 60), (70, 130, 255)
NO_LIMIT = 2**62
MAX_AMMO = 99


@enum.unique
class Kind(enum.Enum):
    """How a tile behaves. Each member has the fields of its KindProperties as attributes."""

    VOID = KindProperties(TileShape.VOID, Stops.ALL, Label.WALL, (14, 14, 20))
    FLOOR = KindProperties(TileShape.OPEN, Stops.NOTHING, Label.FLOOR, (52, 56, 70))
    WALL = KindProperties(TileShape.BLOCK, Stops.ALL, Label.WALL, STONE)
    DOOR = door((214, 150, 62), "door_timber.xpm")
    RED_DOOR = door(RED, "door_red.xpm", "red_key")
    BLUE_DOOR = door(BLUE, "door_blue.xpm", "blue_key")
    SECRET = KindProperties(TileShape.DOOR, Stops.ALL, Label.WALL, STONE)
    GRATE = pane(Label.GRATE, (128, 134, 150), "grate_bars.xpm")
    GLASS = pane(Label.GLASS, (150, 214, 235), "glass_pane.png", Stops.SHOTS)
    DECOR = sprite(Label.DECOR, (84, 104, 92), "decor_plant.xpm")
    OBSTACLE = sprite(Label.OBSTACLE, (120, 126, 142), "decor_pillar.xpm", Stops.FEET)
    HEALTH = pickup(
        Label.HEALTH, (255, 120, 140), "pickup_health_strip4.xpm", PickupEffect("health", 25, 100, "health")
    )
    AMMO = pickup(
        Label.AMMO, (255, 170, 60), "pickup_ammo_strip4.xpm", PickupEffect("ammo", 12, MAX_AMMO, "ammo")
    )
    ARMOR = pickup(
        Label.ARMOR, (90, 210, 230), "pickup_armor_strip4.xpm", PickupEffect("armor", 25, 200, "armor")
    )
    SCORE = pickup(
        Label.SCORE, (255, 226, 80), "pickup_score_strip4.xpm", PickupEffect("score", 100, NO_LIMIT, "score")
    )
    RED_KEY = pickup(Label.RED_KEY, RED, "key_red_strip4.xpm", PickupEffect("red_key", 1, 1, "key"))
    BLUE_KEY = pickup(Label.BLUE_KEY, BLUE, "key_blue_strip4.xpm", PickupEffect("blue_key", 1, 1, "key"))
    EXIT = sprite(Label.EXIT, (90, 255, 140), "exit_portal_strip4.xpm")
    SCATTERGUN = weapon(Label.SCATTERGUN, "scattergun")
    LAUNCHER = weapon(Label.LAUNCHER, "launcher")
    REPEATER = weapon(Label.REPEATER, "repeater")
    BARREL = sprite(Label.BARREL, (200, 84, 44), "barrel_fuel.xpm", Stops.FEET)._replace(blast=100)
    SWITCH = KindProperties(TileShape.BLOCK, Stops.ALL, Label.SWITCH, (250, 250, 120), "switch_strip2.xpm")
    LIFT = KindProperties(TileShape.OPEN, Stops.NOTHING, Label.LIFT, (70, 170, 160), "floor_lift.xpm")
    TELEPORT = KindProperties(
        TileShape.OPEN, Stops.NOTHING, Label.TELEPORT, (170, 100, 240), "floor_teleport_strip4.xpm"
    )
    RUSHER = enemy(Label.RUSHER, "enemy_rusher_strip14.xpm", enemy_types.RUSHER)
    SHOOTER = enemy(Label.SHOOTER, "enemy_shooter_strip14.xpm", enemy_types.SHOOTER)
    HEAVY = enemy(Label.HEAVY, "enemy_heavy_strip14.xpm", enemy_types.HEAVY)
    CASTER = enemy(Label.CASTER, "enemy_caster_strip14.xpm", enemy_types.CASTER)
    BOMBER = enemy(Label.BOMBER, "enemy_bomber_strip14.xpm", enemy_types.BOMBER)._replace(blast=80)
    WARDEN = enemy(Label.WARDEN, "enemy_warden_strip14.xpm", enemy_types.WARDEN)._replace(size=2.0)
    SPARK = effect(Label.EFFECT, "effect_spark_strip4.xpm", 0.3, (255, 190, 90), 0.8)
    BURST = effect(Label.EFFECT, "effect_burst_strip6.xpm", 1.5, (255, 170, 70), 6)
    BOLT = effect(Label.PROJECTILE, "effect_bolt_strip2.xpm", 0.45, (90, 255, 110), 3)
    SHELL = effect(Label.PROJECTILE, "effect_shell_strip2.xpm", 0.3, (255, 170, 70), 3.5)

    __hash__ = object.__hash__  # Enum's own hash is written in Python, and loading looks kinds up often.

    def __init__(self, *fields: Any) -> None:
        row = KindProperties(*fields)
        self.shape, self.stops, self.label, self.colour = row.shape, row.stops, row.label, row.colour
        self.image, self.size, self.light, self.lock = row.image, row.size, row.light, row.lock
        self.pickup_effect, self.enemy_type, self.blast = row.pickup_effect, row.enemy_type, row.blast

    @functools.cached_property
    def word(self) -> str:
        """The name on a TILE line."""
        return self.name.lower().replace("_", "-")

    @property
    def with_article(self) -> str:
        """Words such as "a door" or "an exit"."""
        return f"{'an' if self.word[0] in 'aeiou' else 'a'} {self.word}"


class TileSpec(NamedTuple):
    """What a glyph stands for, before its art is loaded."""

    kind: Kind
    image: str | None = None  # If it is None, a solid tile shows NO, SO, WE and EA.


DOORS = frozenset(kind for kind in Kind if kind.shape is TileShape.DOOR)
WALLS = frozenset(kind for kind in Kind if kind.shape is TileShape.BLOCK)
FLOORS = frozenset(kind for kind in Kind if kind.shape is TileShape.OPEN)
SOLIDS = WALLS | {Kind.VOID}
FILLABLE = frozenset(kind for kind in Kind if Stops.FILL not in kind.stops)
WALKABLE = frozenset(kind for kind in Kind if Stops.FEET not in kind.stops)
ENEMIES = frozenset(kind for kind in Kind if kind.enemy_type)
BOSSES = frozenset(kind for kind in Kind if kind.enemy_type and kind.enemy_type.is_boss)
DOOR_OF_KEY = {
    key: door for key in Kind for door in DOORS if key.pickup_effect and key.pickup_effect.stat == door.lock
}
PICKUPS = frozenset(kind for kind in Kind if kind.pickup_effect and kind not in DOOR_OF_KEY)
EFFECTS = {1: Kind.SPARK, 2: Kind.BURST, 3: Kind.BOLT, 4: Kind.SHELL}  # by codes that no grid holds
DECLARABLE = {
    kind.word: kind for kind in Kind if kind.shape is not TileShape.VOID and kind not in EFFECTS.values()
}
THINGS = frozenset(kind for kind in DECLARABLE.values() if kind.shape is TileShape.SPRITE)

# Mechanisms. A tile that can fire takes `target=` and `say=`, and a target must be able to respond.
# The `target=` of a teleport is another matter: it names the cell of arrival, and nothing is fired.
CAN_FIRE = frozenset({Kind.SWITCH, Kind.FLOOR, *PICKUPS, *DOOR_OF_KEY, *ENEMIES})
CAN_RESPOND = frozenset({*DOORS, Kind.GRATE, Kind.LIFT, Kind.EXIT, *ENEMIES})

# With any of these in a scene, the player holds a weapon.
COMBAT_KINDS = ENEMIES | {Kind.AMMO, Kind.SCATTERGUN, Kind.LAUNCHER, Kind.REPEATER, Kind.BARREL}
BOLT_THROWERS = frozenset(
    kind
    for kind in Kind
    if kind.enemy_type and any(attack.type is AttackType.BOLT for attack in kind.enemy_type.attacks)
)
JAMB_IMAGE = "door_jamb.xpm"
LIFT_SIDE_IMAGE = "step_lift.xpm"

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

MANDATORY = {
    " ": TileSpec(Kind.VOID),
    "1": TileSpec(Kind.WALL),
    **dict.fromkeys("0" + SPAWNS, TileSpec(Kind.FLOOR)),
}
BONUS = {
    "A": TileSpec(Kind.DOOR, "door_steel.xpm"),
    "D": TileSpec(Kind.DOOR, Kind.DOOR.image),
    "*": TileSpec(Kind.HEALTH, Kind.HEALTH.image),
    "@": TileSpec(Kind.AMMO, Kind.AMMO.image),
    ")": TileSpec(Kind.ARMOR, Kind.ARMOR.image),
    "/": TileSpec(Kind.SCORE, Kind.SCORE.image),
    **{glyph: TileSpec(Kind.WALL, image) for glyph, image in zip(WALL_GLYPHS, WALL_IMAGES, strict=True)},
}


def tile_spec(glyph: str, declared: Kind | None) -> TileSpec | None:
    """Return what a glyph stands for, given the kind on its TILE line if any, or None if it is unknown.

    A built-in glyph that is declared as its own kind keeps its image.
    """
    built_in = MANDATORY.get(glyph) or BONUS.get(glyph)
    if declared is None or (built_in and built_in.kind is declared):
        return built_in
    return TileSpec(declared, declared.image)


def effects_for(kinds: Collection[Kind]) -> dict[int, Kind]:
    """Return the effects that a scene with these kinds needs. The player may arrive with any weapon."""
    if COMBAT_KINDS.isdisjoint(kinds):
        return {}
    has_bolts = not BOLT_THROWERS.isdisjoint(kinds)
    return {code: kind for code, kind in EFFECTS.items() if has_bolts or kind is not Kind.BOLT}

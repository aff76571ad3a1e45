"""What each glyph is. The validator, the simulation and every picture of a map read this one table."""

import enum
import string
from collections.abc import Collection
from typing import Any, NamedTuple

from cub3d.images.pixels import Colour
from cub3d.scene import enemy_types
from cub3d.scene.enemy_types import AttackType, EnemyType
from cub3d.scene.labels import Label


class TileShape(enum.Enum):
    """How a tile takes up its cell."""

    VOID = enum.auto()  # the fill leaks into it
    OPEN = enum.auto()
    BLOCK = enum.auto()
    DOOR = enum.auto()  # a slab that stops nothing but the fill once it has slid aside
    PANE = enum.auto()  # a slab that never moves
    SPRITE = enum.auto()  # stands on open floor


class Stops(enum.Flag):
    NOTHING = 0
    FILL = enum.auto()
    FEET = enum.auto()
    SIGHT = enum.auto()
    SHOTS = enum.auto()
    ALL = FILL | FEET | SIGHT | SHOTS


class Light(NamedTuple):
    colour: Colour
    reach: float  # cells, over which it fades to nothing


class PickupEffect(NamedTuple):
    """What a pickup adds to a stat. One that would add nothing stays."""

    stat: str
    amount: int
    most: int
    cue: str
    ammo: int = 0  # that comes with it


class Traits(NamedTuple):
    shape: TileShape
    stops: Stops
    label: Label
    colour: Colour  # on a map
    image: str | None = None  # from the stock
    lock: str | None = None  # the stat that the player needs to open it
    pickup_effect: PickupEffect | None = None
    enemy_type: EnemyType | None = None
    size: float = 1.0
    light: Light | None = None
    blast: int = 0  # the damage at the heart of its burst, as it is destroyed


def door(colour: Colour, image: str, lock: str | None = None) -> Traits:
    return Traits(TileShape.DOOR, Stops.ALL, Label.DOOR, colour, image, lock=lock)


def pane(label: Label, colour: Colour, image: str, stops: Stops = Stops.NOTHING) -> Traits:
    return Traits(TileShape.PANE, Stops.FILL | Stops.FEET | stops, label, colour, image)


def sprite(label: Label, colour: Colour, image: str, stops: Stops = Stops.NOTHING) -> Traits:
    return Traits(TileShape.SPRITE, stops, label, colour, image)


def pickup(label: Label, colour: Colour, image: str, pickup_effect: PickupEffect) -> Traits:
    return sprite(label, colour, image)._replace(pickup_effect=pickup_effect)


def enemy(label: Label, image: str, enemy_type: EnemyType) -> Traits:
    return sprite(label, (255, 90, 200), image)._replace(enemy_type=enemy_type)


def weapon(label: Label, name: str) -> Traits:
    return pickup(
        label, (255, 130, 40), f"pickup_{name}_strip4.xpm", PickupEffect(name, 1, 1, "weapon", ammo=8)
    )


def effect(label: Label, image: str, size: float, colour: Colour, reach: float) -> Traits:
    return sprite(label, colour, image)._replace(size=size, light=Light(colour, reach))


STONE, RED, BLUE = (176, 182, 198), (235, 60, 60), (70, 130, 255)
NO_LIMIT = 2**62
MAX_AMMO = 99


@enum.unique
class Kind(enum.Enum):
    """A tile's behaviour. Each has the fields of its Traits."""

    VOID = Traits(TileShape.VOID, Stops.ALL, Label.WALL, (14, 14, 20))
    FLOOR = Traits(TileShape.OPEN, Stops.NOTHING, Label.FLOOR, (52, 56, 70))
    WALL = Traits(TileShape.BLOCK, Stops.ALL, Label.WALL, STONE)
    DOOR = door((214, 150, 62), "door_timber.xpm")
    RED_DOOR = door(RED, "door_red.xpm", "red_key")
    BLUE_DOOR = door(BLUE, "door_blue.xpm", "blue_key")
    SECRET = Traits(TileShape.DOOR, Stops.ALL, Label.WALL, STONE)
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
    BARREL = sprite(Label.BARREL, (200, 84, 44), "barrel_fuel.xpm", Stops.FEET)._replace(blast=100)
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

    def __init__(self, *fields: Any) -> None:
        traits = Traits(*fields)
        self.shape, self.stops, self.label, self.colour = (
            traits.shape,
            traits.stops,
            traits.label,
            traits.colour,
        )
        self.image, self.size, self.light = traits.image, traits.size, traits.light
        self.lock, self.pickup_effect, self.enemy_type, self.blast = (
            traits.lock,
            traits.pickup_effect,
            traits.enemy_type,
            traits.blast,
        )

    @property
    def word(self) -> str:
        """The name on a TILE line."""
        return self.name.lower().replace("_", "-")


class TileSpec(NamedTuple):
    """What a glyph stands for, before its art is loaded."""

    kind: Kind
    image: str | None = None  # with none, a solid tile shows NO, SO, WE or EA


DOORS = frozenset(kind for kind in Kind if kind.shape is TileShape.DOOR)
WALLS = frozenset(kind for kind in Kind if kind.shape is TileShape.BLOCK)
SOLIDS = WALLS | {Kind.VOID}
FILLABLE = frozenset(kind for kind in Kind if Stops.FILL not in kind.stops)
WALKABLE = frozenset(kind for kind in Kind if Stops.FEET not in kind.stops)
ENEMIES = frozenset(kind for kind in Kind if kind.enemy_type)
DOOR_OF_KEY = {
    key: door for key in Kind for door in DOORS if key.pickup_effect and key.pickup_effect.stat == door.lock
}
PICKUPS = frozenset(kind for kind in Kind if kind.pickup_effect and kind not in DOOR_OF_KEY)
EFFECTS = {1: Kind.SPARK, 2: Kind.BURST, 3: Kind.BOLT, 4: Kind.SHELL}  # by codes that no grid holds
DECLARABLE = {
    kind.word: kind for kind in Kind if kind.shape is not TileShape.VOID and kind not in EFFECTS.values()
}
# With any of these in a scene, the player holds a weapon.
COMBAT_KINDS = ENEMIES | {Kind.AMMO, Kind.SCATTERGUN, Kind.LAUNCHER, Kind.BARREL}
BOLT_THROWERS = frozenset(
    kind
    for kind in Kind
    if kind.enemy_type and any(attack.type is AttackType.BOLT for attack in kind.enemy_type.attacks)
)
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


def effects_for(kinds: Collection[Kind]) -> dict[int, Kind]:
    """Those that can appear in a scene with these kinds. The player may bring in any weapon."""
    if COMBAT_KINDS.isdisjoint(kinds):
        return {}
    has_bolts = not BOLT_THROWERS.isdisjoint(kinds)
    return {code: kind for code, kind in EFFECTS.items() if has_bolts or kind is not Kind.BOLT}

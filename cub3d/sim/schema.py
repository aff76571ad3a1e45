"""The stored form of a world's state. Saves, snapshots and pickles all hold these fields.

Saves must open in later releases, so never change a stored name, and give each new field a default. The
structs of `_state.pxd` describe the fields. The ranges here keep the tick safe whatever a file holds, and
`_fields.pyx` makes the checks that depend on the scene.
"""

import sys
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from cub3d.scene.tiles import EFFECTS
from cub3d.sim._state import DIFFICULTIES, PHASES, STAT_LIMIT, STATUSES
from cub3d.sim._tiles import BOOLEAN_STATS, STATS
from cub3d.sim._weapons import WEAPONS

Finite = Annotated[float, Meta(ge=-sys.float_info.max, le=sys.float_info.max)]
Height = Annotated[float, Meta(ge=-512, le=512)]
Angle = Annotated[float, Meta(ge=0, le=6.2832)]
Unit = Annotated[float, Meta(ge=-1.001, le=1.001)]
StatValue = Annotated[int, Meta(ge=0, le=STAT_LIMIT)]
SmallInt = Annotated[int, Meta(ge=0, le=2**20)]
CellIndex = Annotated[int, Meta(ge=0, lt=2**28)]
GlyphCode = Annotated[int, Meta(ge=0, le=255)]
FrameIndex = Annotated[int, Meta(ge=0, le=7)]

STAT_DEFAULTS = {"repeater": False}  # for the stats that the first stored states lack

if TYPE_CHECKING:  # A type checker cannot follow types that are built from the simulation's own lists.
    DifficultyName = str
    StatusName = str
    PhaseName = str
    WeaponName = str
    EffectName = str
    SavedStats = Struct
else:
    DifficultyName = Literal[DIFFICULTIES]
    StatusName = Literal[STATUSES]
    PhaseName = Literal[PHASES]
    WeaponName = Literal[WEAPONS]
    EffectName = Literal[tuple(kind.word for kind in EFFECTS.values())]
    SavedStats = msgspec.defstruct(
        "SavedStats",
        [
            (name, bool if name in BOOLEAN_STATS else StatValue, STAT_DEFAULTS.get(name, msgspec.NODEFAULT))
            for name in STATS
        ],
    )


class SavedPlayer(Struct, kw_only=True):
    x: Finite
    y: Finite
    angle: Angle
    z: Height
    eye: Height
    pitch: Annotated[float, Meta(ge=-0.6, le=0.6)]
    velocity_z: Unit = field(name="rise")
    stride: Annotated[float, Meta(ge=0, le=16)]
    on_ground: bool
    crouched: bool
    weapon: WeaponName
    flash: Annotated[int, Meta(ge=0, le=4)]
    reload: SmallInt
    attack_ticks: SmallInt
    punching: bool
    was_using: bool


class SavedDoor(Struct):
    """A door that has been opened at some time. The others are not stored."""

    x: CellIndex
    y: CellIndex
    openness: Annotated[int, Meta(ge=0, le=60)]  # in sixtieths
    motion: Annotated[int, Meta(ge=-2, le=2)]


class SavedEnemy(Struct):
    glyph: GlyphCode
    x: Finite
    y: Finite
    z: Height
    heading: Angle
    has_heading: bool
    frame: FrameIndex
    phase: PhaseName
    timer: SmallInt
    damage: SmallInt
    aim_x: Finite
    aim_y: Finite
    from_x: CellIndex
    from_y: CellIndex
    to_x: CellIndex
    to_y: CellIndex
    attack: SmallInt
    cooldown: SmallInt
    dodge_ticks: SmallInt = field(name="dash")
    flinch_immune: bool = field(name="is_steeled")
    hit_x: Finite = 0.0
    hit_y: Finite = 0.0
    hit_z: Finite = 0.0


class SavedEffect(Struct):
    kind: EffectName
    x: Finite
    y: Finite
    z: Height
    dx: Unit
    dy: Unit
    slope: Annotated[float, Meta(ge=-8, le=8)]
    frame: FrameIndex
    timer: SmallInt
    damage: SmallInt
    source: GlyphCode
    spares_enemies: bool


class SavedLift(Struct):
    glyph: GlyphCode
    position: SmallInt
    motion: Annotated[int, Meta(ge=-1, le=1)]
    wait: SmallInt


class SavedMechanisms(Struct):
    on: list[GlyphCode] = []  # the glyphs whose Mechanism `is_on`
    lifts: list[SavedLift] = []  # One that is not listed is parked where it starts.
    # These four are the player's.
    arrival_pad: GlyphCode = 0
    is_burning: bool = False
    burn_carry: Annotated[int, Meta(ge=0, lt=600_000)] = 0
    burn_timer: Annotated[int, Meta(ge=0, le=20)] = 0


class SavedState(Struct):
    difficulty: DifficultyName
    status: StatusName
    ticks: Annotated[int, Meta(ge=0, le=2**53)]
    random: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]  # text, since JSON readers may round numbers
    stats: SavedStats
    player: SavedPlayer
    doors: list[SavedDoor]
    taken: list[tuple[CellIndex, CellIndex]]  # the cells of the standing sprites that are gone
    enemies: list[SavedEnemy]
    effects: list[SavedEffect]
    # These two are stored only for a scene that has such things.
    mechanisms: SavedMechanisms = field(default_factory=SavedMechanisms)
    drops: list[SmallInt] = []  # the indices of the dead enemies whose drops have not been taken


def convert(value: object, kind: Any) -> Any:
    """Check plain values against a type and build it, or raise a ValueError that names the field at fault."""
    try:
        return msgspec.convert(value, kind)
    except (msgspec.ValidationError, OverflowError, SystemError) as error:
        # The first is a ValueError only from msgspec 0.21. Up to that version, a whole number that is too
        # large for a float gives one of the others.
        raise ValueError(str(error.__cause__ or error)) from None


def validate(fields: object) -> SavedState:
    try:
        state: SavedState = convert(fields, SavedState)
    except ValueError as error:
        raise ValueError(f"the state is damaged: {error}") from None
    return state


def asdict(struct: Struct) -> dict[str, Any]:
    """Return a struct's fields under their names in the C structs."""
    return msgspec.structs.asdict(struct)


def encode(fields: object) -> bytes:
    return msgspec.json.encode(fields)


def decode(data: bytes) -> Any:
    try:
        return msgspec.json.decode(data)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"the state is damaged: {error}") from None

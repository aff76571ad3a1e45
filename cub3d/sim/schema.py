"""The one form of a world's state outside compiled code. Saves, snapshots and pickles all hold it.

Saves must open in later releases: never rename a field or narrow its range, and give a new one a default.
Each range is one within which the tick is safe; `_fields.pyx` checks what depends on the scene.
"""

import sys
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from cub3d.sim._state import STAT_LIMIT

Finite = Annotated[float, Meta(ge=-sys.float_info.max, le=sys.float_info.max)]
Height = Annotated[float, Meta(ge=-512, le=512)]
Angle = Annotated[float, Meta(ge=0, le=6.2832)]
Unit = Annotated[float, Meta(ge=-1.001, le=1.001)]
Count = Annotated[int, Meta(ge=0, le=STAT_LIMIT)]
Small = Annotated[int, Meta(ge=0, le=2**20)]
Cell = Annotated[int, Meta(ge=0, lt=2**28)]
Glyph = Annotated[int, Meta(ge=0, le=255)]  # a code of the scene's grid
Frame = Annotated[int, Meta(ge=0, le=7)]


class Stats(Struct):
    health: Count
    armor: Count
    ammo: Count
    score: Count
    red_key: bool
    blue_key: bool
    kills: Count
    treasure: Count
    secrets: Count
    scattergun: bool
    launcher: bool


class Player(Struct):
    x: Finite
    y: Finite
    angle: Angle
    z: Height
    eye: Height
    pitch: Annotated[float, Meta(ge=-0.6, le=0.6)]
    rise: Unit
    stride: Annotated[float, Meta(ge=0, le=16)]
    on_ground: bool
    crouched: bool
    weapon: Literal["pistol", "scattergun", "launcher"]
    flash: Annotated[int, Meta(ge=0, le=4)]
    reload: Small
    attack_ticks: Small
    punching: bool
    was_using: bool


class Door(Struct):
    """One that has been opened at some time."""

    x: Cell
    y: Cell
    openness: Annotated[int, Meta(ge=0, le=60)]  # in sixtieths
    motion: Annotated[int, Meta(ge=-2, le=2)]


class Enemy(Struct):
    glyph: Glyph
    x: Finite
    y: Finite
    z: Height
    heading: Angle
    has_heading: bool
    frame: Frame
    phase: Literal[
        "idle", "notice", "chase", "wind_up", "attack", "flinch", "start", "dying", "collapse", "wreck"
    ]
    timer: Small
    damage: Small
    aim_x: Finite
    aim_y: Finite
    from_x: Cell
    from_y: Cell
    to_x: Cell
    to_y: Cell
    attack: Small
    cooldown: Small
    dash: Small
    is_steeled: bool


class Effect(Struct):
    kind: Literal["spark", "burst", "bolt", "shell"]
    x: Finite
    y: Finite
    z: Height
    dx: Unit
    dy: Unit
    slope: Annotated[float, Meta(ge=-8, le=8)]
    frame: Frame
    timer: Small
    damage: Small
    source: Glyph
    spares_enemies: bool


class Fields(Struct):
    difficulty: Literal["easy", "normal", "hard"]
    status: Literal["playing", "won", "dead"]
    ticks: Annotated[int, Meta(ge=0, le=2**53)]
    random: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]  # text, as many readers of JSON round numbers
    stats: Stats
    player: Player
    doors: list[Door]
    taken: list[tuple[Cell, Cell]]  # pickups, and barrels that have burst
    enemies: list[Enemy]
    effects: list[Effect]


def checked(fields: object) -> Any:
    """A plain copy with only these names, each within its range; or ValueError."""
    try:
        return msgspec.to_builtins(msgspec.convert(fields, Fields))
    except (msgspec.ValidationError, OverflowError) as error:
        raise ValueError(f"the state is damaged: {error}") from None


def encode(fields: object) -> bytes:
    return msgspec.json.encode(fields)


def decode(data: bytes) -> Any:
    try:
        return msgspec.json.decode(data)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"the state is damaged: {error}") from None

"""The bytes of a snapshot. They do not hold the level, as its number makes it again."""

import zlib
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import msgspec

VERSION = 2

# Version 1 held the last step's events as a bit for each of these.
EVENT_BITS_OF_VERSION_1 = """
    shot punch door locked secret health ammo armor score key hurt death exit alert windup slash enemy_shot
    cannon hit death scattergun launcher weapon switch bolt spark burst step jump land
""".split()  # noqa: SIM905

Bits = Annotated[int, msgspec.Meta(ge=0)]  # MessagePack's integers end at 64 bits.
Length = Annotated[float, msgspec.Meta(ge=0)]


class SavedWorld(NamedTuple):
    rng: Bits  # from which the numbers of its later levels come
    level: Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
    steps: Annotated[int, msgspec.Meta(ge=0, le=2**62)]
    events: dict[str, Annotated[int, msgspec.Meta(ge=0, lt=2**31)]]
    terminated: bool
    truncated: bool
    state: bytes  # the simulation's own snapshot
    # Version 1 ended here.
    task_succeeded: bool = False
    shortest_path: Length | None = None
    path_length: Length = 0.0
    touched: Annotated[int, msgspec.Meta(ge=0, le=255)] = 0
    task_state: bytes | None = None
    frames: bytes = b""  # of the frame stack


class Origin(NamedTuple):
    """What an environment must have in common with a snapshot."""

    task: str
    size: int
    varied_art: bool
    varied_light: bool
    num_envs: int
    version: int = VERSION


def checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4, "little")


def encode(origin: Origin, worlds: Sequence[SavedWorld]) -> bytes:
    body = msgspec.msgpack.encode((origin, worlds))
    return checksum(body) + body


def decode(origin: Origin, data: object) -> list[SavedWorld]:
    """A world for each of the environment's. The snapshot of a single world is repeated for them all."""
    if not isinstance(data, bytes | bytearray | memoryview):
        raise TypeError(f"a snapshot is bytes, not {type(data).__name__}")
    data = bytes(data)
    damaged = ValueError("these bytes are not an environment's snapshot, or they are damaged")
    if data[:4] != checksum(data[4:]):
        raise damaged
    try:
        theirs, rows = msgspec.msgpack.decode(data[4:], type=tuple[Origin, list[list[Any]]])
        if theirs.version > VERSION:
            raise ValueError("the snapshot is from a newer release of cub3d")
        worlds = msgspec.convert(
            list(map(from_version_1, rows)) if theirs.version == 1 else rows, list[SavedWorld]
        )
    except (msgspec.DecodeError, IndexError, TypeError) as error:
        raise damaged from error
    if len(worlds) != theirs.num_envs:
        raise damaged
    for name in Origin._fields[:-1]:
        ours, saved = getattr(origin, name), getattr(theirs, name)
        if ours != saved and (name, saved) != ("num_envs", 1):
            raise ValueError(f"the snapshot has {name}={saved!r}, and this environment has {ours!r}")
    return worlds * (origin.num_envs // len(worlds))


def from_version_1(row: list[Any]) -> list[Any]:
    events = {name: 1 for bit, name in enumerate(EVENT_BITS_OF_VERSION_1) if row[3] >> bit & 1}
    return [*row[:3], events, *row[4:]]

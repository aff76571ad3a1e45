"""The bytes of a snapshot. A level is not in them, as its number makes it again."""

import zlib
from typing import Annotated, NamedTuple

import msgspec

VERSION = 1

Bits = Annotated[int, msgspec.Meta(ge=0)]  # MessagePack's integers end at 64 bits
Count = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]


class SavedWorld(NamedTuple):
    rng: Bits
    level: Count
    steps: Annotated[int, msgspec.Meta(ge=0, le=2**62)]
    cues: Bits
    terminated: bool
    truncated: bool
    state: bytes


class Origin(NamedTuple):
    """What an environment must share with a snapshot."""

    task: str
    size: int
    varied_art: bool
    varied_light: bool
    num_envs: int
    version: int = VERSION


def checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4, "little")


def encode(origin: Origin, worlds: list[SavedWorld]) -> bytes:
    body = msgspec.msgpack.encode((origin, worlds))
    return checksum(body) + body


def decode(origin: Origin, data: object) -> list[SavedWorld]:
    if not isinstance(data, bytes | bytearray | memoryview):
        raise TypeError(f"a snapshot is bytes, not {type(data).__name__}")
    data = bytes(data)
    fault = ValueError("these bytes are not an environment's snapshot, or they are damaged")
    if data[:4] != checksum(data[4:]):
        raise fault
    try:
        theirs, worlds = msgspec.msgpack.decode(data[4:], type=tuple[Origin, list[SavedWorld]])
    except msgspec.DecodeError as error:
        raise fault from error
    for name, ours, saved in zip(Origin._fields, origin, theirs, strict=True):
        if ours != saved:
            raise ValueError(f"the snapshot has {name}={saved!r}, and this environment has {ours!r}")
    if len(worlds) != origin.num_envs:
        raise fault
    return worlds

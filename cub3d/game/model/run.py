"""A run is one attempt at the campaign or at a map, through all the levels that it leads to."""

import os
import re
import zlib
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import astuple, replace

from cub3d.assets import MAPS
from cub3d.files import real_path
from cub3d.sim.world import WEAPONS, World

CAMPAIGN = "campaign"  # This is the campaign's `map_id`.
# A restart gives at least this much, so that a level that was entered nearly dead can still be won.
RESTART_HEALTH, RESTART_AMMO = 50, 12
MAP_ID_PATTERN, RUN_ID_PATTERN = "[a-z0-9_]{1,60}", "[0-9a-f]{12}"  # Both are part of a save's file name.

Amount = Annotated[int, Meta(ge=0, le=10**9)]
Count = Annotated[int, Meta(ge=0, le=10**18)]


class Inventory(Struct, frozen=True):
    """What the player brings into a level."""

    health: Amount
    armor: Amount
    ammo: Amount
    score: Count
    scattergun: bool
    launcher: bool
    weapon: str
    repeater: bool = False  # Version 1 of the saves and the records has no such field.

    @classmethod
    def of(cls, world: World) -> "Inventory":
        return cls(**{name: getattr(world.stats, name) for name in CARRIED_STATS}, weapon=world.weapon)

    def give_to(self, world: World) -> None:
        for name in CARRIED_STATS:
            setattr(world.stats, name, getattr(self, name))
        if self.weapon in world.weapons:
            world.weapon = self.weapon


CARRIED_STATS = "health", "armor", "ammo", "score", *WEAPONS[1:]  # The first weapon is always owned.


class LevelResult(Struct, frozen=True):
    """The figures of a level that has been won."""

    ticks: Count
    score: Count  # This counts only what was gained in the level.
    kills: Count
    treasure: Count
    secrets: Count

    def best_with(self, other: "LevelResult") -> "LevelResult":
        """Take the shorter time, and the higher of each other figure."""
        return LevelResult(min(self.ticks, other.ticks), *map(max, astuple(self)[1:], astuple(other)[1:]))


def new_run_id() -> str:
    return os.urandom(6).hex()


class Run(Struct, frozen=True):
    """All that one level hands on to the next. A `field(name=...)` gives the key in a save file."""

    # What is being played: CAMPAIGN, or the `map_id_of` the first level.
    map_id: Annotated[str, Meta(pattern=rf"\A{MAP_ID_PATTERN}\Z")] = field(name="episode")
    difficulty: str = "normal"
    guess: bool = False  # Whether the levels are read with --guess.
    # What the player brought into the current level. It is None in the first.
    inventory: Inventory | None = field(default=None, name="kit")
    earlier_ticks: Count = 0  # The time spent in the levels before the current one.
    # This tells two runs of one map apart, so that each has its own saves.
    id: Annotated[str, Meta(pattern=rf"\A{RUN_ID_PATTERN}\Z")] = field(default_factory=new_run_id)

    @property
    def is_campaign(self) -> bool:
        return self.map_id == CAMPAIGN

    def after(self, won: World) -> "Run":
        """Return the run as it enters the level after this one."""
        return replace(self, inventory=Inventory.of(won), earlier_ticks=self.earlier_ticks + won.ticks)

    def restarted(self) -> "Run":
        """Return the run as it enters the current level again."""
        if self.inventory is None:
            return self
        health, ammo = max(self.inventory.health, RESTART_HEALTH), max(self.inventory.ammo, RESTART_AMMO)
        return replace(self, inventory=replace(self.inventory, health=health, ammo=ammo))


def map_id_of(first_level: Path) -> str:
    """Name a map as `NAME_CHECKSUM`. The checksum of its path tells two files of one name apart."""
    name = re.sub(r"[^a-z0-9]+", "_", first_level.stem.lower())[:40]
    return f"{name}_{zlib.crc32(os.fsencode(stored_path(first_level))):08x}"


def map_name_in(map_id: str) -> str:
    """Return the part of a map's id that stays the same when the map is moved."""
    return map_id.rpartition("_")[0]


def stored_path(path: Path) -> str:
    """Give a level's path as a save holds it. A bundled map has a bare name, which outlasts a reinstall."""
    path = real_path(path)
    return path.name if path.parent == MAPS else str(path)

"""A run through a row of levels: all that one level hands to the next."""

import os
import re
import zlib
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from cub3d.files import real_path
from cub3d.sim.world import World

CAMPAIGN = "campaign"
RETRY_HEALTH, RETRY_AMMO = 50, 12  # so that a level entered in tatters can still be won

Amount = Annotated[int, Meta(ge=0, le=10**9)]
Count = Annotated[int, Meta(ge=0, le=10**18)]


class Kit(Struct, frozen=True):
    """What the player brings into a level."""

    health: Amount
    armor: Amount
    ammo: Amount
    score: Count
    scattergun: bool
    launcher: bool
    weapon: str

    @classmethod
    def of(cls, world: World) -> "Kit":
        return cls(**{name: getattr(world.stats, name) for name in KIT_STATS}, weapon=world.weapon)

    def give_to(self, world: World) -> None:
        for name in KIT_STATS:
            setattr(world.stats, name, getattr(self, name))
        if self.weapon in world.weapons:
            world.weapon = self.weapon


KIT_STATS = Kit.__struct_fields__[:-1]


class Run(Struct, frozen=True):
    episode: Annotated[str, Meta(pattern=r"\A[a-z0-9_]{1,60}\Z")]  # names its saves
    difficulty: str = "normal"
    guess: bool = False
    kit: Kit | None = None  # with none, a new player's
    earlier_ticks: Count = 0

    @property
    def is_campaign(self) -> bool:
        return self.episode == CAMPAIGN

    def after(self, world: World) -> "Run":
        return replace(self, kit=Kit.of(world), earlier_ticks=self.earlier_ticks + world.ticks)

    def retried(self) -> "Run":
        if self.kit is None:
            return self
        kit = replace(
            self.kit, health=max(self.kit.health, RETRY_HEALTH), ammo=max(self.kit.ammo, RETRY_AMMO)
        )
        return replace(self, kit=kit)


def episode_of(first_level: Path) -> str:
    """Fit for a file's name, and different for two scenes of one name."""
    name = re.sub(r"[^a-z0-9]+", "_", first_level.stem.lower())[:40]
    return f"{name}_{zlib.crc32(os.fsencode(real_path(first_level))):08x}"

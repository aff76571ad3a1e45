"""The campaign's levels in their order, and the other bundled maps."""

from pathlib import Path
from typing import NamedTuple

from cub3d.assets import MAPS
from cub3d.files import real_path
from cub3d.sim.world import TICK


class Chapter(NamedTuple):
    """One level of the campaign."""

    name: str  # The file's name, without ".cub".
    title: str  # This repeats the scene's TITLE, so that a menu can list the levels without loading them.
    par: int  # The time to beat, in seconds.
    story: str  # A line that is shown as the level starts.

    @property
    def path(self) -> Path:
        return MAPS / f"{self.name}.cub"

    @property
    def par_ticks(self) -> int:
        return round(self.par / TICK)


CHAPTERS = (
    Chapter(
        "level1_fortress",
        "The Gatehouse",
        140,
        "The machines hold the castle. The key to the keep lies on the wall walk.",
    ),
    Chapter("level2_foundry", "The Pour", 110, "Under the keep is the foundry where they are cast."),
    Chapter(
        "level3_temple",
        "The Drowned Sun",
        120,
        "Their tunnels come up in a temple that is older than they are.",
    ),
    Chapter(
        "level4_reactor", "Glass and Coolant", 130, "Beneath the idol hums the reactor that feeds them all."
    ),
    Chapter("level5_core", "The Warden", 120, "One machine is left between you and the morning."),
)


def chapter_at(path: Path | None) -> Chapter | None:
    """Return the campaign's level that is stored at `path`, or None for any other scene."""
    return next((chapter for chapter in CHAPTERS if path and real_path(path) == chapter.path), None)


def other_maps() -> list[Path]:
    """List the bundled maps that are not part of the campaign."""
    others = set(MAPS.glob("*.cub")) - {chapter.path for chapter in CHAPTERS}
    return sorted(others, key=lambda path: path.stem.lower())

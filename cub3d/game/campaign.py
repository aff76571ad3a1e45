"""The bundled levels, in their order."""

from pathlib import Path
from typing import NamedTuple

from cub3d.assets import MAPS
from cub3d.files import real_path
from cub3d.sim.world import TICK


class Chapter(NamedTuple):
    name: str  # of its file
    title: str  # as its TITLE, so that a list of levels need load none
    par: int  # seconds
    story: str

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
    return next((chapter for chapter in CHAPTERS if path and real_path(path) == chapter.path), None)


def other_maps() -> list[Path]:
    others = set(MAPS.glob("*.cub")) - {chapter.path for chapter in CHAPTERS}
    return sorted(others, key=lambda path: path.stem.lower())

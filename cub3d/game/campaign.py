"""The bundled levels, in their order."""

from pathlib import Path
from typing import NamedTuple

from cub3d.assets import MAPS
from cub3d.files import real_path
from cub3d.sim.world import TICK


class Chapter(NamedTuple):
    name: str  # of its file
    par: int  # seconds

    @property
    def path(self) -> Path:
        return MAPS / f"{self.name}.cub"

    @property
    def par_ticks(self) -> int:
        return round(self.par / TICK)

    @property
    def caption(self) -> str:
        return self.name.partition("_")[2].capitalize()


CHAPTERS = (
    Chapter("level1_fortress", 120),
    Chapter("level2_foundry", 90),
    Chapter("level3_temple", 90),
    Chapter("level4_reactor", 105),
    Chapter("level5_core", 90),
)


def chapter_at(path: Path | None) -> Chapter | None:
    return next((chapter for chapter in CHAPTERS if path and real_path(path) == chapter.path), None)


def other_maps() -> list[Path]:
    others = set(MAPS.glob("*.cub")) - {chapter.path for chapter in CHAPTERS}
    return sorted(others, key=lambda path: path.stem.lower())

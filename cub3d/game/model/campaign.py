"""The campaign's levels, which follow from the first one's NEXT line, and the other bundled maps."""

import functools
from pathlib import Path
from typing import NamedTuple

from cub3d.assets import MAPS
from cub3d.files import real_path
from cub3d.scene.header import Header, read_header
from cub3d.scene.loader import read_source
from cub3d.scene.sections import read_sections

FIRST_LEVEL = MAPS / "level1_fortress.cub"


class Chapter(NamedTuple):
    """One level of the campaign, as its file's header describes it."""

    path: Path
    title: str
    par: float | None  # The time to beat, in seconds.
    next: Path | None

    @property
    def name(self) -> str:
        """The level's key in the records."""
        return self.path.stem


@functools.cache
def chapters() -> tuple[Chapter, ...]:
    """List the campaign's levels in order. Only their headers are read, which is quick enough for a menu."""
    found: dict[Path, Chapter] = {}
    path: Path | None = FIRST_LEVEL
    while path and path not in found:
        source = read_source(path, strict=False)
        sections = read_sections(source)
        header = read_header(source, sections, lambda _: False) if sections else Header()
        following = path.parent / header.files["NEXT"].name if "NEXT" in header.files else None
        found[path] = Chapter(path, header.title or path.stem, header.par, following)
        path = following
    return tuple(found.values())


def chapter_at(path: Path) -> Chapter | None:
    """Return the campaign's level that is stored at `path`, or None for any other scene."""
    path = real_path(path)
    if path.parent != FIRST_LEVEL.parent:
        return None
    return next((chapter for chapter in chapters() if chapter.path == path), None)


def other_maps() -> list[Path]:
    """List the bundled maps that are not part of the campaign."""
    others = set(MAPS.glob("*.cub")) - {chapter.path for chapter in chapters()}
    return sorted(others, key=lambda path: path.stem.lower())

"""Remember where a map's images are. Looking for them again would take most of the time of an edit."""

from pathlib import Path

from cub3d._parse import FileName
from cub3d.images.pictures import Art
from cub3d.images.pixels import Colour
from cub3d.scene.lookup import Lookup
from cub3d.scene.source import Source


class FileCache:
    """What earlier loads have found on disk. Make a new one when a path in `watched` changes."""

    def __init__(self) -> None:
        self.is_file: dict[str, bool] = {}
        self.images: dict[tuple[str, bool, Colour | None], Art] = {}
        self.doubtful: set[str] = set()  # names that gave a diagnostic, which each load must give again
        self.watched: set[Path] = set()


class CachedLookup(Lookup):
    def __init__(self, cache: FileCache, source: Source, scene: Path | None) -> None:
        super().__init__(source, scene)
        self._cache, self.watched = cache, cache.watched

    def has(self, name: str) -> bool:
        if name not in self._cache.is_file:
            self._cache.is_file[name] = super().has(name)
        return self._cache.is_file[name]

    def image(self, named: FileName, animated: bool, clear: Colour | None = None) -> Art | None:
        cache, key = self._cache, (named.name, animated, clear)
        if key in cache.images:
            return cache.images[key]
        reported = len(self.source.diagnostics())
        art = super().image(named, animated, clear)
        if len(self.source.diagnostics()) > reported:
            cache.doubtful.add(named.name)
        if art and named.name not in cache.doubtful:
            cache.images[key] = art
        return art

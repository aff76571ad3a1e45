"""Follow `NEXT`, to find the broken level before a player does."""

from collections.abc import Callable
from pathlib import Path

from cub3d.files import real_path
from cub3d.scene.diagnostics import Diagnostic, SceneError
from cub3d.scene.model import Scene


class LaterLevels:
    """Checks chains of levels. It loads each level once, even if many lead to it or the chain is a loop."""

    def __init__(self, load: Callable[[Path], Scene]) -> None:
        self._load = load
        # For each level seen so far, its first error or else the first error further down its chain.
        self._first_errors: dict[Path, Diagnostic | None] = {}

    def first_error(self, scene: Scene) -> Diagnostic | None:
        """Return the first error of the first broken level after this one, if there is any."""
        visited, error = set(), None
        while scene.next and (level := real_path(scene.next.parent) / scene.next.name) not in visited:
            if level in self._first_errors:
                error = self._first_errors[level]
                break
            visited.add(level)
            try:
                scene = self._load(level)
            except SceneError as failure:
                error = failure.diagnostics[0]
                break
        self._first_errors.update(dict.fromkeys(visited, error))
        return error

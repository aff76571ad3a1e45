"""Follow `NEXT`, to find the broken level before a player does."""

from collections.abc import Callable
from pathlib import Path

from cub3d.files import real_path
from cub3d.scene.diagnostics import Diagnostic, SceneError
from cub3d.scene.model import Scene


class LaterLevels:
    """Loads each later level once, however many scenes lead to it. A chain may be a loop."""

    def __init__(self, load: Callable[[Path], Scene]) -> None:
        self._load = load
        self._first_errors: dict[Path, Diagnostic | None] = {}  # by level: its own, or one further on

    def first_error(self, scene: Scene) -> Diagnostic | None:
        """The first error of the first broken level after this one."""
        walked, error = set(), None
        while scene.next and (level := real_path(scene.next.parent) / scene.next.name) not in walked:
            if level in self._first_errors:
                error = self._first_errors[level]
                break
            walked.add(level)
            try:
                scene = self._load(level)
            except SceneError as failure:
                error = failure.diagnostics[0]
                break
        self._first_errors.update(dict.fromkeys(walked, error))
        return error

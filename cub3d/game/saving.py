"""When the game is saved, and which save is loaded."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from cub3d.game.level import Level
from cub3d.game.storage.documents import StorageError
from cub3d.game.storage.saves import open_save
from cub3d.game.storage.shelf import Occasion, SaveFile, Shelf
from cub3d.game.storage.stand_ins import GONE

if TYPE_CHECKING:
    from cub3d.game.playthrough import Playthrough


def first_that_opens(files: Sequence[SaveFile]) -> tuple[Level, StorageError | None]:
    """With what was wrong with the first file, if anything. That is raised where none opens."""
    errors: list[StorageError] = []
    for file in files:
        try:
            return open_save(file.path), next(iter(errors), None)
        except StorageError as error:
            errors.append(error)
    raise errors[0]


class Saving:
    def __init__(self, game: Playthrough, shelf: Shelf) -> None:
        self._game, self.shelf = game, shelf

    def checkpoints(self) -> list[SaveFile]:
        """What a quick load goes back to, the latest first."""
        files = self.shelf.files(self._game.level.run.episode if self._game.level else None)
        return [file for file in files if file.occasion is not Occasion.LEAVING]

    def quick_save(self) -> None:
        game = self._game
        if game.level and game.level.world.status != "dead":
            with game.reporting():
                self.shelf.put(game.level, Occasion.QUICK)
                game.notices.say("Saved")

    def save_on_leaving(self) -> None:
        """Raises StorageError."""
        level = self._game.level
        if level and level.run.is_campaign and level.world.status != "dead":
            self.shelf.put(level, Occasion.LEAVING)

    @contextlib.contextmanager
    def leaving(self) -> Iterator[None]:
        """Save the campaign before another stage takes its place, and say on that stage if it failed."""
        failure = None
        try:
            self.save_on_leaving()
        except StorageError as error:
            failure = error
        yield
        if failure:
            self._game.report(failure)

    def quick_load(self) -> None:
        self.load(self.checkpoints())

    def resume(self) -> None:
        self.load(self.shelf.files())

    def load(self, files: Sequence[SaveFile]) -> None:
        if not files:
            self._game.notices.say("Nothing has been saved yet")
            return
        with self._game.reporting():
            self.play(files)

    def play(self, files: Sequence[SaveFile]) -> None:
        """The first that opens. Raises StorageError."""
        game, (level, error) = self._game, first_that_opens(files)
        with contextlib.nullcontext() if level.run.is_campaign else self.leaving():
            game.play(level)
            game.notices.say("Loaded")
        faults = [f"{error} An earlier save was loaded."] if error else []
        if gone := [each.cause for each in level.world.scene.warnings if each.code == GONE]:
            faults.append(f"{gone[0]}. Grey squares stand in for what is missing, until it is back.")
        if faults:
            game.report(StorageError(" ".join(faults)))
            game.pause()

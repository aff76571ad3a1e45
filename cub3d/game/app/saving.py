"""When the game is saved, and which save each way of loading opens."""

from collections.abc import Sequence
from pathlib import Path

from cub3d.game.model.level import Level
from cub3d.game.model.run import Run, map_id_of
from cub3d.game.storage.documents import StorageError
from cub3d.game.storage.placeholders import PLACEHOLDER_WARNING
from cub3d.game.storage.save_store import SaveFile, SaveSlot, SaveStore


class Saving:
    """Saves and opens levels, and remembers which save was used last."""

    def __init__(self, store: SaveStore) -> None:
        self.store = store
        # The map that the player last opened by its path. Its saves may be from before its folder moved.
        self.first_level: Path | None = None
        self._last_used: SaveFile | None = None

    def save(self, level: Level, slot: SaveSlot) -> bool:
        """Return whether a save was made, or raise StorageError. A dead player is never saved."""
        if level.world.status == "dead" or not (file := self.store.add(level, slot)):
            return False
        self._last_used = file
        return True

    def save_on_leaving(self, level: Level | None) -> None:
        """Save the campaign. Other maps are often opened only for a look, so they leave no file behind."""
        if level and level.run.is_campaign:
            self.save(level, SaveSlot.LEAVING)

    def last_used(self, run: Run) -> SaveFile | None:
        """Return the save that was last loaded or made, if it belongs to `run`."""
        return self._last_used if self._last_used and self._last_used.run_id == run.id else None

    def mark_used(self, file: SaveFile) -> None:
        self._last_used = file

    def for_continue(self, first_level: Path | None = None) -> list[SaveFile]:
        """List the saves to try, of one map or of any: those of the newest run, and then of older runs."""
        files = [file for files in self.store.runs() for file in files]
        return [file for file in files if first_level is None or file.is_of_map(first_level)]

    def for_quick_load(self, run: Run | None) -> list[SaveFile]:
        """List the saves that F9 tries, in order.

        The save that was last loaded or made comes first, and then the rest of the run's. Saves on leaving
        come last, because the player did not choose their moment. A run with no save yet takes those of
        its map, so that F9 works after the map is opened again.
        """
        files = self.store.files()
        if run is None:
            return [file for file in files if file.slot is not SaveSlot.LEAVING]
        own = [file for file in files if file.run_id == run.id]
        if own or run.is_campaign:
            return sorted(own, key=lambda file: (file.slot is SaveSlot.LEAVING, file != self._last_used))
        if self.first_level and map_id_of(self.first_level) == run.map_id:
            return self.for_continue(self.first_level)
        return [file for file in files if file.map_id == run.map_id]

    def open_first(self, files: Sequence[SaveFile]) -> tuple[SaveFile, Level, list[str]]:
        """Open the first of `files` that opens, and give its warnings for the player.

        If none opens, this raises the first one's StorageError.
        """
        errors: list[StorageError] = []
        for file in files:
            try:
                level = file.open(self.first_level)
            except StorageError as error:
                errors.append(error)
                continue
            warnings = [f"{errors[0]} An earlier save was loaded."] if errors else []
            lost = [each.cause for each in level.world.scene.warnings if each.code == PLACEHOLDER_WARNING]
            if lost:
                warnings.append(f"{lost[0]}. Grey squares are shown in its place, until it is restored.")
            return file, level, warnings
        raise errors[0]

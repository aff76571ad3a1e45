"""The Load menu, which lists the runs, and the menu of one run's saves."""

import abc
import functools
from collections.abc import Callable

from cub3d.game.screens.confirm import ConfirmMenu
from cub3d.game.screens.formatting import clock_time, local_date, title_of
from cub3d.game.screens.menu import GameContext, Menu, MenuItem
from cub3d.game.storage.save_store import SaveFile, SaveSlot
from cub3d.overlays.canvas import GREY
from cub3d.overlays.panels import Text

HEADINGS = Text("LEVEL", ("DATE", "PLAYED", "HEALTH"), GREY)
SLOT_NOTES = {
    SaveSlot.QUICK: "Your own save",
    SaveSlot.LEVEL_START: "Saved as the level started",
    SaveSlot.LEAVING: "Saved on leaving",
}


def save_row(file: SaveFile, choose: Callable[[], object], note: str) -> MenuItem:
    save = file.summary
    cells = (local_date(save.saved_at), clock_time(save.ticks), str(save.health)) if save else ()
    return MenuItem(title_of(file), choose, cells, note=note)


def count_of(files: list[SaveFile]) -> str:
    return "1 save" if len(files) == 1 else f"{len(files)} saves"


class SaveListMenu(Menu):
    """A table of saves. Its rows are read from the disk only when the saves change."""

    def __init__(self, game: GameContext) -> None:
        super().__init__(game)
        self._rows: list[MenuItem] = []
        self.refresh()

    @abc.abstractmethod
    def read_rows(self) -> list[MenuItem]: ...

    def refresh(self) -> None:
        self._rows = self.read_rows()
        self.selected = min(self.selected, len(self._rows))

    def head(self) -> tuple[Text, ...]:
        return (HEADINGS if self._rows else Text("Nothing is saved", colour=GREY),)

    def items(self) -> list[MenuItem]:
        return [*self._rows, self.back_item()]


class LoadMenu(SaveListMenu):
    """Has a row for each run, which shows the run's newest save that can be read."""

    title = "LOAD"

    def read_rows(self) -> list[MenuItem]:
        return [self._run_row(files) for files in self.game.saved_runs()]

    def _run_row(self, files: list[SaveFile]) -> MenuItem:
        shown = next((file for file in files if file.summary), files[0])
        note = count_of(files)
        if shown.summary:
            run = shown.summary.run
            note = f"{'Campaign' if run.is_campaign else 'Map'}, {run.difficulty}, {note}"
        return save_row(shown, lambda: self.game.open_menu(RunMenu(self.game, shown.run_id)), note)


class RunMenu(SaveListMenu):
    """Has a row for each save of one run, and offers to delete the run."""

    title = "SAVES OF THIS RUN"

    def __init__(self, game: GameContext, run_id: str) -> None:
        self._run_id = run_id
        super().__init__(game)

    def read_rows(self) -> list[MenuItem]:
        files = next((files for files in self.game.saved_runs() if files[0].run_id == self._run_id), [])
        rows = [save_row(it, functools.partial(self.game.load, [it]), SLOT_NOTES[it.slot]) for it in files]
        return [*rows, MenuItem("Delete this run", lambda: self._ask_to_delete(files))] if files else []

    def _ask_to_delete(self, files: list[SaveFile]) -> None:
        def delete() -> None:
            self.back()
            self.game.delete_saves(files)

        warning = f"This run's {count_of(files)}, up to {title_of(files[0])}, will be gone for good."
        self.game.open_menu(ConfirmMenu(self.game, "Delete", warning, delete))

"""The menu after a death."""

from cub3d.game.model.level import Level
from cub3d.game.screens.formatting import describe_save
from cub3d.game.screens.menu import GameContext, Menu, MenuItem
from cub3d.game.screens.saves import LoadMenu
from cub3d.game.storage.save_store import SaveFile, SaveSlot
from cub3d.overlays.canvas import RED


class DeathMenu(Menu):
    """Offers first the save of this run that was last loaded or made, which `last_save` must be."""

    title, colour = "YOU DIED", RED
    columns = 24
    shade = (90, 0, 0), 150
    input_delay = 0.6

    def __init__(self, game: GameContext, level: Level, last_save: SaveFile | None) -> None:
        super().__init__(game)
        self._level = level
        # A restart is the save from the level's start, with enough health and ammo to win. So it serves.
        self._last_save = last_save if last_save and last_save.slot is not SaveSlot.LEVEL_START else None
        self._has_saves = False
        self.refresh()

    def refresh(self) -> None:
        runs = self.game.saved_runs()
        self._has_saves = bool(runs)
        if not any(self._last_save in files for files in runs):
            self._last_save = None
        self.selected = min(self.selected, len(self.items()) - 1)

    def items(self) -> list[MenuItem]:
        game, items = self.game, []
        if save := self._last_save:
            items.append(MenuItem("Load the last save", lambda: game.load([save]), note=describe_save(save)))
        items.append(MenuItem("Restart the level", lambda: game.restart_level(self._level)))
        if self._has_saves:
            items.append(self.submenu_item("Choose a save", LoadMenu))
        return [*items, MenuItem("Start screen", game.return_to_start_screen)]

    def back(self) -> None:
        self.items()[0].choose()

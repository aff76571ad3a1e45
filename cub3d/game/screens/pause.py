"""The menu over a paused level."""

from cub3d.game.model.level import Level
from cub3d.game.screens.confirm import ConfirmMenu
from cub3d.game.screens.controls import ControlsMenu
from cub3d.game.screens.formatting import clock_time
from cub3d.game.screens.full_map import FullMapMenu
from cub3d.game.screens.menu import GameContext, Menu, MenuItem
from cub3d.game.screens.saves import LoadMenu
from cub3d.game.screens.settings import SettingsMenu
from cub3d.overlays.canvas import GREY
from cub3d.overlays.panels import Text


class PauseMenu(Menu):
    title = "PAUSED"
    columns = 24

    def __init__(self, game: GameContext, level: Level) -> None:
        super().__init__(game)
        self._level = level

    def head(self) -> tuple[Text, ...]:
        return (Text(f"{self._level.title}, {clock_time(self._level.world.ticks)}", colour=GREY),)

    def items(self) -> list[MenuItem]:
        game = self.game
        return [
            MenuItem("Play on", self.back),
            MenuItem("Save", game.quick_save),
            self.submenu_item("Load", LoadMenu),
            self.submenu_item("Settings", SettingsMenu),
            self.submenu_item("Controls", ControlsMenu),
            self.submenu_item("Map", lambda game: FullMapMenu(game, self._level)),
            self.submenu_item("Restart the level", self._confirm_restart),
            MenuItem("Start screen", game.return_to_start_screen),
            MenuItem("Quit", game.host.quit),
        ]

    def _confirm_restart(self, game: GameContext) -> Menu:
        played = clock_time(self._level.world.ticks)
        warning = f"You have played this level for {played}. What you have not saved will be lost."
        return ConfirmMenu(game, "Restart", warning, lambda: game.restart_level(self._level))

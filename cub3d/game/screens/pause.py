"""The menu over a level that stands still."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cub3d.game.level import Level
from cub3d.game.screens.controls import ControlsMenu
from cub3d.game.screens.loading import LoadingMenu
from cub3d.game.screens.menu import Item, Menu
from cub3d.game.screens.settings import SettingsMenu
from cub3d.game.screens.wording import clock_time
from cub3d.overlays.canvas import GREY
from cub3d.overlays.panels import Text

if TYPE_CHECKING:
    from cub3d.game.playthrough import Playthrough


class PauseMenu(Menu):
    title = "PAUSED"
    columns = 24

    def __init__(self, game: Playthrough, level: Level) -> None:
        super().__init__(game)
        self._level = level

    def head(self) -> tuple[Text, ...]:
        return (Text(f"{self._level.title}, {clock_time(self._level.world.ticks)}", colour=GREY),)

    def items(self) -> list[Item]:
        game = self.game
        return [
            Item("Play on", self.back),
            Item("Save", game.saving.quick_save),
            self.opening("Load", LoadingMenu),
            self.opening("Settings", SettingsMenu),
            self.opening("Controls", ControlsMenu),
            Item("Restart the level", lambda: game.play(self._level.restarted())),
            Item("Start screen", game.to_start_screen),
            Item("Quit", game.host.quit),
        ]

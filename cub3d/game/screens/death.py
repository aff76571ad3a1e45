"""The menu after a death."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cub3d.game.level import Level
from cub3d.game.screens.menu import Item, Menu
from cub3d.game.storage.shelf import Occasion
from cub3d.overlays.canvas import RED

if TYPE_CHECKING:
    from cub3d.game.playthrough import Playthrough


class DeathMenu(Menu):
    title, colour = "YOU DIED", RED
    columns = 24
    shade = (90, 0, 0), 150
    settles_in = 0.6

    def __init__(self, game: Playthrough, level: Level) -> None:
        super().__init__(game)
        self._level = level
        self._has_save = [file.occasion for file in game.saving.checkpoints()[:1]] == [Occasion.QUICK]

    def items(self) -> list[Item]:
        return [
            *[Item("Load the last save", self.game.saving.quick_load)] * self._has_save,
            Item("Restart the level", lambda: self.game.play(self._level.restarted())),
            Item("Start screen", self.game.to_start_screen),
        ]

    def back(self) -> None:
        self.items()[0].choose()

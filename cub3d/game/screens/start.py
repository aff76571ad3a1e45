"""The start screen, over a slowly turning view of the first level."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from cub3d.devices.events import Key
from cub3d.game.campaign import CHAPTERS
from cub3d.game.input.names import is_escape
from cub3d.game.level import View
from cub3d.game.screens.controls import ControlsMenu
from cub3d.game.screens.difficulty import DifficultyMenu
from cub3d.game.screens.levels import LevelsMenu
from cub3d.game.screens.loading import LoadingMenu
from cub3d.game.screens.maps import MapsMenu
from cub3d.game.screens.menu import Item, Menu
from cub3d.game.screens.settings import SettingsMenu
from cub3d.game.screens.stage import Showpiece
from cub3d.overlays.panels import Panel

if TYPE_CHECKING:
    from cub3d.game.playthrough import Playthrough

SWAY, SWAY_SECONDS = 0.35, 25  # radians to each side, and for the way there and back


class Backdrop(Showpiece):
    def view(self) -> View:
        pose, sway = self.world.pose, SWAY * math.sin(math.tau * self.seconds / SWAY_SECONDS)
        return View(self.world, pose._replace(angle=pose.angle + sway), self.world.eye, 0.0)


class StartMenu(Menu):
    def __init__(self, game: Playthrough) -> None:
        super().__init__(game)
        self._has_saves = bool(game.saving.shelf.files())

    def items(self) -> list[Item]:
        game, has_saves = self.game, self._has_saves
        return [
            *[Item("Continue", game.saving.resume)] * has_saves,
            self.opening("New game", lambda game: DifficultyMenu(game, CHAPTERS[0])),
            *[self.opening("Choose a level", LevelsMenu)] * bool(game.records.reached),
            *[self.opening("Load", LoadingMenu)] * has_saves,
            self.opening("Other maps", MapsMenu),
            self.opening("Settings", SettingsMenu),
            self.opening("Controls", ControlsMenu),
            Item("Quit", game.host.quit),
        ]

    def back(self) -> None:
        """Nothing lies behind it. Esc quits, but a stray B or right click does not."""

    def press(self, key: Key) -> bool:
        if is_escape(key):
            self.game.host.quit()
        return super().press(key)

    def panel(self) -> Panel:
        return super().panel()._replace(logo=True)

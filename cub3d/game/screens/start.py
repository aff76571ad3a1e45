"""The start screen: a menu over a slowly swaying view of the first level."""

import math

from cub3d.devices.events import Key
from cub3d.game.input.names import is_escape
from cub3d.game.model.campaign import FIRST_LEVEL, chapters
from cub3d.game.model.level import CameraView
from cub3d.game.screens.controls import ControlsMenu
from cub3d.game.screens.difficulty import DifficultyMenu
from cub3d.game.screens.formatting import describe_save
from cub3d.game.screens.levels import LevelsMenu
from cub3d.game.screens.maps import MapsMenu
from cub3d.game.screens.menu import GameContext, Menu, MenuItem
from cub3d.game.screens.saves import LoadMenu
from cub3d.game.screens.screen import Cutscene
from cub3d.game.screens.settings import SettingsMenu
from cub3d.game.storage.save_store import SaveFile
from cub3d.loading import load
from cub3d.overlays.panels import Panel
from cub3d.sim.world import World

SWAY, SWAY_SECONDS = 0.35, 25  # The camera turns this many radians to each side, with this period.


class StartBackdrop(Cutscene):
    def __init__(self) -> None:
        super().__init__(World(load(FIRST_LEVEL)))

    def view(self) -> CameraView:
        pose, sway = self.world.pose, SWAY * math.sin(math.tau * self.seconds / SWAY_SECONDS)
        return CameraView(self.world, pose._replace(angle=pose.angle + sway), self.world.eye, 0.0)


class StartMenu(Menu):
    def __init__(self, game: GameContext) -> None:
        super().__init__(game)
        self._saves: list[SaveFile] = []
        self.refresh()

    def refresh(self) -> None:
        self._saves = [file for files in self.game.saved_runs() for file in files]
        self.selected = min(self.selected, len(self.items()) - 1)

    def items(self) -> list[MenuItem]:
        game, saves, items = self.game, self._saves, []
        if saves:
            opened = next((file for file in saves if file.summary), saves[0])
            items.append(MenuItem("Continue", lambda: game.load(saves), note=describe_save(opened)))
        items.append(self.submenu_item("New game", lambda game: DifficultyMenu(game, chapters()[0])))
        if game.records.reached:
            items.append(self.submenu_item("Choose a level", LevelsMenu))
        if saves:
            items.append(self.submenu_item("Load", LoadMenu))
        return [
            *items,
            self.submenu_item("Other maps", MapsMenu),
            self.submenu_item("Settings", SettingsMenu),
            self.submenu_item("Controls", ControlsMenu),
            MenuItem("Quit", game.host.quit),
        ]

    def back(self) -> None:
        """Do nothing, so that a stray right click or B does not quit. Esc quits in `press`."""

    def press(self, key: Key, pointer: tuple[int, int]) -> bool:
        if is_escape(key):
            self.game.host.quit()
        return super().press(key, pointer)

    def panel(self) -> Panel:
        return super().panel()._replace(logo=True)

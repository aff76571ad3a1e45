"""The menu of the bundled maps that are not part of the campaign."""

import functools
from pathlib import Path

from cub3d.game.model.campaign import other_maps
from cub3d.game.model.run import Run, map_id_of
from cub3d.game.screens.menu import GameContext, Menu, MenuItem


class MapsMenu(Menu):
    title = "MAPS"

    def __init__(self, game: GameContext) -> None:
        super().__init__(game)
        self._rows = [
            MenuItem(it.stem.capitalize(), functools.partial(self._start, it)) for it in other_maps()
        ]

    def items(self) -> list[MenuItem]:
        return [*self._rows, self.back_item()]

    def _start(self, path: Path) -> None:
        self.game.enter_level(path, Run(map_id_of(path)))

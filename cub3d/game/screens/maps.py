"""The menu of the bundled maps that are not part of the campaign."""

import functools
from pathlib import Path

from cub3d.game.model.campaign import other_maps
from cub3d.game.model.run import Run, map_id_of
from cub3d.game.screens.menu import GameContext, Menu, MenuItem

# These are not in the maps' files, because most of those must stay in the mandatory format.
DESCRIPTIONS = {
    "COME": "The smallest room there can be",
    "compass": "Lettered walls to check a raycaster",
    "courtyard": "A peaceful garden at dawn",
    "Dommed": "A hall with ragged, uneven edges",
    "DOOMGUY": "A maze of narrow corridors",
    "example": "The sample map of the 42 subject",
    "gallery": "Every tile, enemy and mechanism",
}


class MapsMenu(Menu):
    title = "MAPS"

    def __init__(self, game: GameContext) -> None:
        super().__init__(game)
        self._rows = [self._row(path) for path in other_maps()]

    def items(self) -> list[MenuItem]:
        return [*self._rows, self.back_item()]

    def _row(self, path: Path) -> MenuItem:
        # A panel aligns its cells to the right, so they are padded to line up on the left.
        description = DESCRIPTIONS.get(path.stem, "").ljust(max(map(len, DESCRIPTIONS.values())))
        return MenuItem(path.stem.capitalize(), functools.partial(self._start, path), (description,))

    def _start(self, path: Path) -> None:
        self.game.enter_level(path, Run(map_id_of(path)))

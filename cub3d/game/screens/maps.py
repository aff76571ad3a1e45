"""The bundled maps that are no part of the campaign."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

from cub3d.game.campaign import other_maps
from cub3d.game.run import Run, episode_of
from cub3d.game.screens.menu import Item, Menu

if TYPE_CHECKING:
    from cub3d.game.playthrough import Playthrough


class MapsMenu(Menu):
    title = "MAPS"

    def __init__(self, game: Playthrough) -> None:
        super().__init__(game)
        self._maps = [
            Item(path.stem.capitalize(), functools.partial(game.enter, path, Run(episode_of(path))))
            for path in other_maps()
        ]

    def items(self) -> list[Item]:
        return [*self._maps, self.back_item()]

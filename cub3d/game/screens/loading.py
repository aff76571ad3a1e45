"""The latest saves, to choose from."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

from cub3d.game.screens.menu import Item, Menu
from cub3d.game.storage.documents import StorageError, read_document
from cub3d.game.storage.saves import Save
from cub3d.game.storage.shelf import Occasion, SaveFile
from cub3d.overlays.panels import shortened

if TYPE_CHECKING:
    from cub3d.game.playthrough import Playthrough

MOST, TITLE_COLUMNS = 12, 24
OCCASIONS = {Occasion.QUICK: "quick save", Occasion.LEVEL: "level start", Occasion.LEAVING: "on leaving"}


class LoadingMenu(Menu):
    title = "LOAD"

    def __init__(self, game: Playthrough) -> None:
        super().__init__(game)
        self._saves = [self._item(file) for file in game.saving.shelf.files()[:MOST]]

    def items(self) -> list[Item]:
        return [*self._saves, self.back_item()]

    def _item(self, file: SaveFile) -> Item:
        load = functools.partial(self.game.saving.load, [file])
        try:
            save = read_document(Save, file.path)
        except StorageError:
            return Item("(cannot be read)", load)
        return Item(
            shortened(save.scene.title, TITLE_COLUMNS), load, (save.run.difficulty, OCCASIONS[file.occasion])
        )

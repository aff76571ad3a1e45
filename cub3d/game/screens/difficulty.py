"""The choice of how hard the campaign is."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

from cub3d.game.campaign import Chapter
from cub3d.game.run import CAMPAIGN, Run
from cub3d.game.screens.menu import Item, Menu
from cub3d.game.screens.wording import clock_time
from cub3d.sim.world import DIFFICULTIES

if TYPE_CHECKING:
    from cub3d.game.playthrough import Playthrough

NOTES = {
    "easy": "Time to look around",
    "normal": "Keep moving, and count your shots",
    "hard": "Every hit hurts",
}


class DifficultyMenu(Menu):
    title = "DIFFICULTY"

    def __init__(self, game: Playthrough, chapter: Chapter) -> None:
        super().__init__(game)
        self._chapter, self.chosen = chapter, DIFFICULTIES.index("normal")

    def items(self) -> list[Item]:
        return [*map(self._item, DIFFICULTIES), self.back_item()]

    def _item(self, difficulty: str) -> Item:
        records, name = self.game.records, self._chapter.name
        run, best = (
            Run(CAMPAIGN, difficulty, kit=records.reached.get(name)),
            records.best_in(name, difficulty),
        )
        begin = functools.partial(self.game.enter, self._chapter.path, run)
        cells = (f"best {clock_time(best.ticks)}",) if best else ()
        return Item(difficulty.capitalize(), begin, cells, note=NOTES[difficulty])

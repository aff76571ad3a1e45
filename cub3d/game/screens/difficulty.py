"""The choice of difficulty, which starts a new run of the campaign."""

from cub3d.game.model.campaign import Chapter
from cub3d.game.model.run import CAMPAIGN, Run
from cub3d.game.screens.formatting import clock_time
from cub3d.game.screens.menu import GameContext, Menu, MenuItem
from cub3d.sim.world import DIFFICULTIES

NOTES = {
    "easy": "Time to look around",
    "normal": "Keep moving, and count your shots",
    "hard": "Every hit hurts",
}


class DifficultyMenu(Menu):
    title = "DIFFICULTY"

    def __init__(self, game: GameContext, chapter: Chapter) -> None:
        super().__init__(game)
        self._chapter, self.selected = chapter, DIFFICULTIES.index("normal")

    def items(self) -> list[MenuItem]:
        return [*map(self._item, DIFFICULTIES), self.back_item()]

    def _item(self, difficulty: str) -> MenuItem:
        best = self.game.records.results_in(self._chapter.name).get(difficulty)
        cells = (f"best {clock_time(best.ticks)}",) if best else ()
        return MenuItem(
            difficulty.capitalize(), lambda: self._start(difficulty), cells, note=NOTES[difficulty]
        )

    def _start(self, difficulty: str) -> None:
        inventory = self.game.records.inventory_for(self._chapter)
        self.game.enter_level(self._chapter.path, Run(CAMPAIGN, difficulty, inventory=inventory))

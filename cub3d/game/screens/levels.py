"""The menu of the campaign's levels that the player has reached."""

import functools

from cub3d.game.model.campaign import CHAPTERS, Chapter
from cub3d.game.screens.difficulty import DifficultyMenu
from cub3d.game.screens.formatting import clock_time
from cub3d.game.screens.menu import Menu, MenuItem
from cub3d.overlays.canvas import GREY
from cub3d.overlays.panels import Text


class LevelsMenu(Menu):
    title = "LEVELS"

    def head(self) -> tuple[Text, ...]:
        return (Text("", ("par", "best"), GREY),)

    def items(self) -> list[MenuItem]:
        rows = [
            self._row(number, chapter)
            for number, chapter in enumerate(CHAPTERS, 1)
            if number == 1 or chapter.name in self.game.records.reached
        ]
        return [*rows, self.back_item()]

    def _row(self, number: int, chapter: Chapter) -> MenuItem:
        times = [result.ticks for result in self.game.records.best.get(chapter.name, {}).values()]
        item = self.submenu_item(
            f"{number} {chapter.title}", functools.partial(DifficultyMenu, chapter=chapter)
        )
        return item._replace(cells=(clock_time(chapter.par_ticks), clock_time(min(times)) if times else "-"))

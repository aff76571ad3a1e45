"""The menu of the campaign's levels that the player has reached."""

import functools

from cub3d.game.model.campaign import Chapter
from cub3d.game.screens.difficulty import DifficultyMenu
from cub3d.game.screens.formatting import clock_time, par_time
from cub3d.game.screens.menu import Menu, MenuItem
from cub3d.overlays.canvas import GREY
from cub3d.overlays.panels import Text

OLD_TIME_NOTE = "(Your time in the level of cub3d 1.1)"


class LevelsMenu(Menu):
    title = "LEVELS"

    def head(self) -> tuple[Text, ...]:
        return (Text("", ("par", "best"), GREY),)

    def items(self) -> list[MenuItem]:
        rows = [self._row(number, it) for number, it in enumerate(self.game.records.open_chapters(), 1)]
        return [*rows, self.back_item()]

    def _row(self, number: int, chapter: Chapter) -> MenuItem:
        best, note = self._best_time(chapter, is_old=False), ""
        if not best and (old_best := self._best_time(chapter, is_old=True)):
            best, note = f"({old_best})", OLD_TIME_NOTE
        item = self.submenu_item(
            f"{number} {chapter.title}", functools.partial(DifficultyMenu, chapter=chapter)
        )
        return item._replace(cells=(par_time(chapter.par), best or "-"), note=note)

    def _best_time(self, chapter: Chapter, is_old: bool) -> str:
        """Write the best time on any difficulty. It is empty if the level has not been won."""
        results = self.game.records.results_in(chapter.name, is_old).values()
        return clock_time(min(result.ticks for result in results)) if results else ""

"""The levels of the campaign that have been reached."""

import functools

from cub3d.game.campaign import CHAPTERS
from cub3d.game.screens.difficulty import DifficultyMenu
from cub3d.game.screens.menu import Item, Menu
from cub3d.game.screens.wording import clock_time
from cub3d.overlays.canvas import GREY
from cub3d.overlays.panels import Text


class LevelsMenu(Menu):
    title = "LEVELS"

    def head(self) -> tuple[Text, ...]:
        return (Text("", ("par", "best"), GREY),)

    def items(self) -> list[Item]:
        records, items = self.game.records, []
        for number, chapter in enumerate(CHAPTERS, 1):
            if number == 1 or chapter.name in records.reached:
                times = [result.ticks for result in records.best.get(chapter.name, {}).values()]
                item = self.opening(
                    f"{number} {chapter.title}", functools.partial(DifficultyMenu, chapter=chapter)
                )
                items.append(
                    item._replace(
                        cells=(clock_time(chapter.par_ticks), clock_time(min(times)) if times else "-")
                    )
                )
        return [*items, self.back_item()]

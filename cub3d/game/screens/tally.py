"""The figures of a level that is won."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cub3d.game.campaign import chapter_at
from cub3d.game.level import Level
from cub3d.game.screens.menu import Item, Menu
from cub3d.game.screens.wording import clock_time
from cub3d.game.storage.records import Result
from cub3d.overlays.canvas import GOLD, GREEN, GREY, INK, WHITE
from cub3d.overlays.panels import Text

if TYPE_CHECKING:
    from cub3d.game.playthrough import Playthrough


def result_of(level: Level) -> Result:
    stats, kit = level.world.stats, level.run.kit
    gained = max(0, stats.score - (kit.score if kit else 0))
    return Result(level.world.ticks, gained, stats.kills, stats.treasure, stats.secrets)


def lines_of(level: Level, best: Result | None) -> tuple[Text, ...]:
    """A star marks a count that is whole, a time within par and a best score."""
    result, chapter = result_of(level), chapter_at(level.path)
    results = (result, best) if best else (result,)

    def line(name: str, cells: Iterable[str], is_starred: bool) -> Text:
        return Text(name + " *" * is_starred, tuple(cells), GOLD if is_starred else WHITE)

    is_quick = chapter is not None and result.ticks <= chapter.par_ticks
    lines = [Text(level.title), Text("", ("now", "best"), GREY) if best else Text()]
    lines.append(line("Time", (clock_time(each.ticks) for each in results), is_quick))
    if chapter:
        lines.append(Text("Par", (clock_time(chapter.par_ticks), "")[: len(results)], GREY))
    for name, total in zip(("kills", "treasure", "secrets"), level.world.totals, strict=True):
        if total:
            cells = (f"{getattr(each, name)}/{total}" for each in results)
            lines.append(line(name.capitalize(), cells, getattr(result, name) >= total))
    is_record = best is not None and result.score > best.score
    return *lines, line("Score", (f"{each.score:,}" for each in results), is_record)


class TallyMenu(Menu):
    title, colour = "LEVEL CLEAR", GREEN
    columns = 26
    shade = INK, 130
    settles_in = 0.6

    def __init__(self, game: Playthrough, level: Level) -> None:
        super().__init__(game)
        chapter, run = chapter_at(level.path), level.run
        best = None
        if chapter and run.is_campaign:
            best = game.records.best_in(chapter.name, run.difficulty)
            game.change_records(
                lambda records: records.having_won(chapter.name, run.difficulty, result_of(level))
            )
        self._level, self._lines = level, lines_of(level, best)

    def head(self) -> tuple[Text, ...]:
        return self._lines

    def items(self) -> list[Item]:
        return [Item("Go on", self.back), Item("Start screen", self.game.to_start_screen)]

    def back(self) -> None:
        self.game.go_on(self._level)

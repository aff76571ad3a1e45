"""The menu after a level is won, with the player's figures."""

from collections.abc import Iterable

from cub3d.game.model.level import Level
from cub3d.game.model.run import LevelResult
from cub3d.game.screens.formatting import clock_time, is_within_par, par_time
from cub3d.game.screens.menu import GameContext, Menu, MenuItem
from cub3d.overlays.canvas import GOLD, GREEN, GREY, INK, WHITE
from cub3d.overlays.panels import Text


def figure_line(name: str, cells: Iterable[str], is_starred: bool) -> Text:
    return Text(f"{name} *", tuple(cells), GOLD) if is_starred else Text(name, tuple(cells), WHITE)


def lines_of(level: Level, best: LevelResult | None) -> tuple[Text, ...]:
    """Make the table. A star marks a complete count, a time within par or a new best score."""
    result, par = level.result, level.world.scene.par
    results = (result, best) if best else (result,)
    is_quick = is_within_par(result.ticks, par)
    lines = [Text(level.title), Text("", ("now", "best"), GREY) if best else Text()]
    lines.append(figure_line("Time", (clock_time(each.ticks) for each in results), is_quick))
    if par:
        lines.append(Text("Par", (par_time(par), "")[: len(results)], GREY))
    for name, total in zip(("kills", "treasure", "secrets"), level.world.totals, strict=True):
        if total:
            cells = (f"{getattr(each, name)}/{total}" for each in results)
            lines.append(figure_line(name.capitalize(), cells, getattr(result, name) >= total))
    is_record = best is not None and result.score > best.score
    return *lines, figure_line("Score", (f"{each.score:,}" for each in results), is_record)


class LevelClearMenu(Menu):
    """`best` is the record that stood before this result, if there was one."""

    title, colour = "LEVEL CLEAR", GREEN
    columns = 26
    shade = INK, 130
    input_delay = 0.6

    def __init__(self, game: GameContext, level: Level, best: LevelResult | None) -> None:
        super().__init__(game)
        self._level, self._lines = level, lines_of(level, best)

    def head(self) -> tuple[Text, ...]:
        return self._lines

    def items(self) -> list[MenuItem]:
        return [MenuItem("Go on", self.back), MenuItem("Start screen", self.game.return_to_start_screen)]

    def back(self) -> None:
        self.game.finish_level(self._level)

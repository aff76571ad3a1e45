"""Times, dates and saves as the screens write them."""

import time

from cub3d.game.storage.save_store import SaveFile
from cub3d.overlays.panels import shortened
from cub3d.sim.world import TICK

TITLE_COLUMNS = 20
UNREADABLE = "(cannot be read)"


def clock_time(ticks: int) -> str:
    """Write a time of play as 2:05, or as 1:02:05 from an hour on."""
    minutes, seconds = divmod(round(ticks * TICK), 60)
    return f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def par_time(par: float | None) -> str:
    return clock_time(round(par / TICK)) if par else "-"


def is_within_par(ticks: int, par: float | None) -> bool:
    return par is not None and ticks <= round(par / TICK)


def local_date(timestamp: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(timestamp))


def title_of(file: SaveFile) -> str:
    return shortened(file.summary.title, TITLE_COLUMNS) if file.summary else UNREADABLE


def describe_save(file: SaveFile) -> str:
    """Say in one line what loading this save gives, as in "The Pour, hard, 4:10, health 62"."""
    if not (save := file.summary):
        return UNREADABLE
    return f"{title_of(file)}, {save.run.difficulty}, {clock_time(save.ticks)}, health {save.health}"

"""Figures as the screens show them."""

from cub3d.sim.world import TICK


def clock_time(ticks: int) -> str:
    minutes, seconds = divmod(round(ticks * TICK), 60)
    return f"{minutes}:{seconds:02}"

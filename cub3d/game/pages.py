"""The words on the game's panels."""

from cub3d.overlays.canvas import GOLD, GREEN, GREY, RED, WHITE
from cub3d.overlays.panels import Row
from cub3d.sim.world import TICK, World

CONTROLS = {
    "W A S D": "move",
    "Left, Right": "turn",
    "Shift": "run",
    "E": "open or close a door",
    "Space, click": "fire",
    "Click": "look with the mouse",
    "Tab": "free the mouse",
    "M, wheel": "minimap, zoom",
    "P": "pause",
    "F11": "fullscreen",
    "F12": "screenshot",
    "Esc": "quit",
}
HELP = (
    Row("CONTROLS", GOLD, 2),
    *(Row(f"{keys:<14}{action}", centred=False) for keys, action in CONTROLS.items()),
    Row("F1 closes this", GREY),
)
PAUSED = (Row("PAUSED", GOLD, 2), Row(), Row("P: play on"), Row("Backspace: start screen", GREY))
DEAD = (Row("YOU DIED", RED, 2), Row(), Row("Enter: try again"), Row("Backspace: start screen", GREY))


def clock_time(ticks: int) -> str:
    minutes, seconds = divmod(round(ticks * TICK), 60)
    return f"{minutes}:{seconds:02}"


def tally(world: World) -> tuple[Row, ...]:
    stats = world.stats
    found = zip(("Kills", "Treasure", "Secrets"), (stats.kills, stats.treasure, stats.secrets), strict=True)
    return (
        Row("LEVEL CLEAR", GREEN, 2),
        Row(),
        Row(f"{'Time':<10}{clock_time(world.ticks):>9}"),
        *(
            Row(f"{name:<10}{f'{count} / {total}':>9}", GOLD if count == total else WHITE)
            for (name, count), total in zip(found, world.state.totals(), strict=True)
        ),
        Row(),
        Row("Enter: go on", GREY),
    )


def ending(score: int, ticks: int) -> tuple[Row, ...]:
    return (
        Row("YOU MADE IT OUT", GOLD, 2),
        Row(),
        Row("The last portal closes behind you."),
        Row(),
        Row(f"Score {score:,} in {clock_time(ticks)}"),
        Row(),
        Row("Enter: start screen", GREY),
    )

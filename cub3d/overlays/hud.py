"""The status bar, the weapon and the crosshair."""

import functools
import math

from cub3d.images.pixels import Pixels
from cub3d.overlays.canvas import GOLD, GREY, INK, RED, WHITE, art, box, lettering, place, scale_of, stamp
from cub3d.sim._state import Stats
from cub3d.sim._tick import RELOAD_TICKS
from cub3d.sim.world import World

BAR_HEIGHT = 24
GAUGE_WIDTH, KEYS_WIDTH = 70, 30
LOW = {"health": 25, "ammo": 5}  # at or under this, the number turns red
AT_REST, FLASH, RECOIL, FIST, PUNCH = range(5)  # frames of the weapon's strip


@functools.lru_cache(maxsize=2)
def status_bar(width: int, values: tuple[tuple[str, int], ...], keys: tuple[str, ...]) -> Pixels:
    bar = box(width, BAR_HEIGHT, (30, 33, 46))
    bar[0], bar[1], bar[-1] = (*INK, 255), (92, 100, 126, 255), (*INK, 255)
    pitch = max(1, min(GAUGE_WIDTH + 14, (width - KEYS_WIDTH) // len(values)))
    left = max(0, (width - pitch * len(values) - KEYS_WIDTH) // 2)
    for name, value in values:
        bar[3:-2, left : left + pitch - 3] = (*INK, 255)
        stamp(bar, art(f"icon_{name}")[0], left + 3, 7)
        colour = RED if value <= LOW.get(name, -1) else GOLD if name == "score" else WHITE
        number, label = lettering(str(value), colour), lettering(name.upper(), GREY)
        stamp(bar, label, left + 17, 4)
        stamp(bar, number, left + 17, 13)
        left += pitch
    for i, key in enumerate(keys):
        stamp(bar, art(f"icon_{key}")[0], left + 2 + 13 * i, 7)
    return bar


def draw_status_bar(frame: Pixels, stats: Stats) -> None:
    scale = scale_of(frame)
    values = tuple((name, getattr(stats, name)) for name in ("health", "armor", "ammo", "score"))
    keys = tuple(key for key in ("red_key", "blue_key") if getattr(stats, key))
    place(frame, status_bar(math.ceil(frame.shape[1] / scale), values, keys), scale, 0.5, 1)


def draw_weapon(frame: Pixels, world: World, stride: float) -> None:
    """`stride` is the distance walked, in cells, which swings the hand."""
    reload, punching = world.state.weapon
    since = RELOAD_TICKS - reload
    if reload and punching:
        pose = PUNCH if since < 9 else FIST
    elif reload:
        pose = FLASH if since < 4 else RECOIL if since < 11 else AT_REST
    else:
        pose = AT_REST if world.stats.ammo > 0 else FIST
    sheet = art("weapon_strip5")
    scale = max(1, round(min(frame.shape[0], frame.shape[1] * 0.75) * 0.37 / sheet.shape[1]))
    swing = math.sin(stride * 3)
    drop = 4 * swing**2 + 4 * (reload / RELOAD_TICKS) ** 2
    shift = round(4 * swing * scale), round(drop * scale) - BAR_HEIGHT * scale_of(frame)
    place(frame, sheet[pose], scale, 0.5, 1, shift)


@functools.cache
def crosshair(on_target: bool) -> Pixels:
    image = box(9, 9, RED if on_target else WHITE, 0)
    image[4, :, 3] = image[:, 4, 3] = 255 if on_target else 190
    image[3:6, 3:6, 3] = 0
    return image


def draw_crosshair(frame: Pixels, on_target: bool) -> None:
    place(frame, crosshair(on_target), max(1, scale_of(frame) - 1), 0.5, 0.5)

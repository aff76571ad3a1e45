"""Draw the status bar, the weapon in hand, the crosshair and an enemy's health."""

import functools
import math

import numpy as np

from cub3d.images.pixels import Colour, Pixels
from cub3d.overlays.canvas import (
    GOLD,
    GREY,
    INK,
    LETTER_WIDTH,
    RED,
    WHITE,
    art,
    box,
    lettering,
    outlined,
    place,
    scale_of,
    stamp,
)
from cub3d.sim.world import WEAPONS, World

# Sizes are in art pixels. A gauge narrower than LABELLED_GAUGE has no room for its name.
BAR_HEIGHT = 24
WIDEST_GAUGE, LABELLED_GAUGE, SLOT_WIDTH, KEYS_WIDTH = 84, 57, 10, 28
ARMS_WIDTH = 8 + SLOT_WIDTH * len(WEAPONS)
GAUGES = ("health", "armor", "ammo", "score")
WARNING_LEVELS = {"health": 25, "ammo": 5}  # At or below its level, a gauge turns red.
WEAPON_STRIPS = {name: f"weapon_{name}_strip3" for name in WEAPONS} | {"pistol": "weapon_strip5"}
# The frames of a weapon's strip. Only the pistol's has the last two.
AT_REST, FLASH, RECOIL, FIST, PUNCH = range(5)
FLASH_TICKS, PUNCH_TICKS = 4, 9
MIN_BRIGHTNESS = 80  # out of 255, so that the player can recognise the weapon in the dark
ENEMY_BAR_WIDTH = 120


def draw_gauge(bar: Pixels, name: str, value: int, left: int, width: int) -> None:
    """Draw one number with its icon into the status bar."""
    inset = bar[3:-2, left : left + max(0, width - 3)]
    inset[:] = (*INK, 255)
    is_low = value <= WARNING_LEVELS.get(name, -math.inf)
    number = lettering(f"{value}{'!' * is_low}", RED if is_low else GOLD if name == "score" else WHITE)
    icon = art(f"icon_{name}")[0]
    if width >= LABELLED_GAUGE:
        stamp(inset, icon, 3, 4)
        stamp(inset, lettering(name.upper(), GREY), 17, 1)
        stamp(inset, number, 17, 10)
    else:
        stamp(inset, icon, 2, 0)
        stamp(inset, number, 2, 11)


def draw_weapon_slots(bar: Pixels, owned: tuple[str, ...], in_hand: str, left: int) -> None:
    """Draw the number of each weapon that the player owns, and highlight the one in hand."""
    inset = bar[3:-2, left : left + ARMS_WIDTH - 3]
    inset[:] = (*INK, 255)
    stamp(inset, lettering("ARMS", GREY), (inset.shape[1] - 4 * LETTER_WIDTH) // 2 + 1, 1)
    for number, name in enumerate(WEAPONS):
        slot = inset[9:18, 3 + SLOT_WIDTH * number : 2 + SLOT_WIDTH * (number + 1)]
        if name == in_hand:
            slot[:] = (150, 104, 20, 255)
        stamp(slot, lettering(str(number + 1)) if name in owned else lettering("-", GREY), 2, 1)


@functools.lru_cache(maxsize=2)
def status_bar(
    width: int, values: tuple[int, ...], keys: tuple[str, ...], owned: tuple[str, ...], in_hand: str
) -> Pixels:
    """Return the image of the status bar. `values` follows the order of GAUGES."""
    bar = box(width, BAR_HEIGHT, (30, 33, 46))
    bar[0], bar[1], bar[-1] = (*INK, 255), (92, 100, 126, 255), (*INK, 255)
    arms = ARMS_WIDTH if owned and width >= 200 else 0
    gauge_width = max(1, min(WIDEST_GAUGE, (width - arms - KEYS_WIDTH - 2) // len(GAUGES)))
    left = max(2, (width - gauge_width * len(GAUGES) - arms - KEYS_WIDTH) // 2)
    for name, value in zip(GAUGES, values, strict=True):
        draw_gauge(bar, name, value, left, gauge_width)
        left += gauge_width
        if arms and name == "ammo":
            draw_weapon_slots(bar, owned, in_hand, left)
            left += arms
    for number, key in enumerate(keys):
        stamp(bar, art(f"icon_{key}")[0], left + 1 + 13 * number, 7)
    return bar


def draw_status_bar(frame: Pixels, world: World, is_armed: bool) -> None:
    scale, stats = scale_of(frame), world.stats
    values = tuple(getattr(stats, name) for name in GAUGES)
    keys = tuple(key for key in ("red_key", "blue_key") if getattr(stats, key))
    owned = tuple(world.weapons) if is_armed else ()
    place(
        frame, status_bar(math.ceil(frame.shape[1] / scale), values, keys, owned, world.weapon), scale, 0.5, 1
    )


@functools.lru_cache(maxsize=8)
def lit_weapon(sheet: str, pose: int, light: Colour) -> Pixels:
    """Return one frame of a weapon's strip, multiplied by the light. A muzzle flash is always fully lit."""
    image = art(sheet)[pose]
    # Adding the same amount to each channel brightens a dim light without changing its hue.
    lift = max(MIN_BRIGHTNESS - max(light), 0)
    brightness = (255, 255, 255) if pose == FLASH else [channel + lift for channel in light]
    # numpy multiplies by a whole row faster than it broadcasts four values.
    row = np.tile(np.array([*brightness, 255], np.uint16), (image.shape[1], 1))
    lit: Pixels = (image * row // 255).astype(np.uint8)
    return lit


def weapon_image(world: World, light: Colour) -> Pixels:
    """Choose the weapon's frame for this moment of the attack."""
    elapsed, length, is_punch = world.attack
    shows_fist = is_punch if length else not world.can_fire  # `length` is 0 between attacks.
    if shows_fist:
        return lit_weapon(WEAPON_STRIPS["pistol"], PUNCH if length and elapsed < PUNCH_TICKS else FIST, light)
    flash_ticks = min(FLASH_TICKS, length / 3)  # A rapid weapon still has time to show its recoil.
    pose = AT_REST if elapsed >= length * 0.55 else FLASH if elapsed < flash_ticks else RECOIL
    return lit_weapon(WEAPON_STRIPS[world.weapon], pose, light)


def draw_weapon(frame: Pixels, world: World, stride: float, lowered: float, light: Colour) -> None:
    """Draw the weapon above the status bar.

    `stride` is the distance walked, in cells, which swings the weapon from side to side. `lowered` moves it
    down, from 0 (in place) to 1 (out of sight). `light` is the light where the player stands.
    """
    image, (elapsed, length, _) = weapon_image(world, light), world.attack
    scale = max(1, round(min(frame.shape[0], frame.shape[1] * 0.75) * 0.37 / len(image)))
    swing, kick = math.sin(stride * 3), 1 - elapsed / length if length else 0
    drop = 4 * swing**2 + 4 * kick**2 + len(image) * lowered**2
    place(
        frame,
        image,
        scale,
        0.5,
        1,
        (round(4 * swing * scale), round(drop * scale) - BAR_HEIGHT * scale_of(frame)),
    )


@functools.cache
def crosshair(has_hit: bool) -> Pixels:
    """Return a white +, or a red x just after a shot has hit."""
    down, across = abs(np.mgrid[-4:5, -4:5])
    arms = down == across if has_hit else down * across == 0
    return outlined(arms & (np.maximum(down, across) > 1), RED if has_hit else WHITE)


def draw_crosshair(frame: Pixels, has_hit: bool) -> None:
    place(frame, crosshair(has_hit), max(1, scale_of(frame) - 1), 0.5, 0.5)


@functools.lru_cache(maxsize=2)
def enemy_bar(name: str, health: int, max_health: int) -> Pixels:
    """Return the image of an enemy's health bar, with its name above and its health beside it."""
    label, number = lettering(name.upper()), lettering(str(health), GREY)
    number_width = LETTER_WIDTH * len(str(max_health)) + 3
    bar = box(max(ENEMY_BAR_WIDTH + number_width, label.shape[1]) + 4, 21, INK, 200)
    stamp(bar, label, (bar.shape[1] - label.shape[1]) // 2 + 1, 2)
    stamp(bar, number, bar.shape[1] - number.shape[1] - 1, 12)
    gauge = bar[13:18, 2 : -2 - number_width]
    gauge[:] = (58, 30, 38, 255)
    gauge[:, : math.ceil(gauge.shape[1] * health / max_health)] = (*RED, 255)
    return bar


def draw_enemy_health(frame: Pixels, name: str, health: int, max_health: int) -> None:
    scale = scale_of(frame)
    place(frame, enemy_bar(name, health, max_health), scale, 0.5, 0, (0, 4 * scale))

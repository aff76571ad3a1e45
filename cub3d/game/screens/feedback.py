"""Turn what happened in a tick into sounds, a flash of colour, pointers to attackers and a line of text."""

import itertools
import math
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from cub3d.game.model.level import Level
from cub3d.images.pixels import Colour, Pixels
from cub3d.overlays.signals import draw_flash, draw_pointer
from cub3d.scene.model import Pose
from cub3d.sim.world import TICK

# The arguments are the sound's name, its distance, and its bearing in radians to the right.
PlaySound = Callable[[str, float, float], None]

FLASH_SECONDS, HIT_SECONDS, POINTER_SECONDS = 0.35, 0.15, 0.9
FLASH_GAP = 0.5  # The least seconds between flashes. Three flashes a second can bring on a seizure.
MAX_POINTERS = 4
# The cycle has an odd length, so that neither foot keeps the same sounds and seems to limp.
FOOTSTEPS = ("step1", "step2", "step3", "step4", "step3", "step2", "step4")
# A cue usually plays the sound of the same name. These play others, where {} is the kind of the tile.
SOUNDS_BY_KIND = {"alert": ["alert_{}"], "death": ["death_{}", "explosion"], "weapon": ["key", "switch"]}


class Flash(NamedTuple):
    colour: Colour
    alpha: int


FLASHES = {
    "hurt": Flash((220, 10, 10), 230),
    "health": Flash((110, 255, 140), 110),
    "armor": Flash((90, 210, 255), 110),
    "ammo": Flash((255, 190, 90), 90),
    "score": Flash((255, 230, 90), 110),
    "key": Flash((255, 255, 255), 140),
    "weapon": Flash((255, 255, 255), 140),
}
MESSAGES = {
    "health": "Health",
    "armor": "Armor",
    "ammo": "Ammo",
    "score": "Treasure",
    "key": "You have the {} key",
    "weapon": "You have the {}",
    "locked": "This door needs the {} key",
    "secret": "You found a secret",
}


class DamageSource(NamedTuple):
    """When the player was hurt, and from where."""

    time: float
    x: float
    y: float


def bearing_of(x: float, y: float, pose: Pose) -> float:
    return math.atan2(y - pose.y, x - pose.x) - pose.angle


class Feedback:
    """Responds to a level's events. It counts time in ticks, so what it shows freezes during a pause."""

    def __init__(self, play_sound: PlaySound, say: Callable[[str], None]) -> None:
        self._play_sound, self._say = play_sound, say
        self._now = 0.0
        self._flash, self._flashed, self._hit = FLASHES["hurt"], -math.inf, -math.inf
        self._damage_sources: deque[DamageSource] = deque(maxlen=MAX_POINTERS)
        self._footsteps = itertools.cycle(FOOTSTEPS)

    @property
    def just_hit(self) -> bool:
        """Whether one of the player's attacks landed a moment ago."""
        return self._now < self._hit + HIT_SECONDS

    def respond(self, level: Level) -> None:
        """Play and show the events of the last tick. Call this once after each tick."""
        self._now += TICK
        pose = level.world.pose
        for cue, kind, x, y in level.world.events:
            distance = math.hypot(x - pose.x, y - pose.y)
            if cue == "hurt":
                self._damage_sources.append(DamageSource(self._now, x, y))
                distance = min(distance, 1)  # A wound sounds at full volume, from the attacker's side.
            if level.world.scene.is_extended:  # A mandatory scene is silent, as the C program is.
                for sound in self._sounds_of(cue, kind):
                    self._play_sound(sound, distance, bearing_of(x, y, pose))
            if cue == "hit" or (cue == "death" and kind):
                self._hit = self._now
            if cue in FLASHES and self._now >= self._flashed + FLASH_GAP:
                self._flash, self._flashed = FLASHES[cue], self._now
            if cue == "locked" and level.world.is_boss(kind):
                self._say(f"The way out is shut while the {kind.replace('-', ' ').title()} lives")
            elif cue in MESSAGES:
                self._say(MESSAGES[cue].format(kind.partition("-")[0]))

    def _sounds_of(self, cue: str, kind: str) -> list[str]:
        if cue == "step":
            return [next(self._footsteps)]
        return [name.format(kind) for name in SOUNDS_BY_KIND.get(cue, [cue])] if kind else [cue]

    def draw_flash(self, frame: Pixels) -> None:
        left = 1 - (self._now - self._flashed) / FLASH_SECONDS
        if left > 0:
            draw_flash(frame, self._flash.colour, round(self._flash.alpha * left))

    def draw_pointers(self, frame: Pixels, pose: Pose) -> None:
        for time, x, y in self._damage_sources:
            if self._now < time + POINTER_SECONDS and math.hypot(x - pose.x, y - pose.y) > 0.01:
                draw_pointer(frame, bearing_of(x, y, pose))

"""Turn what happened in a tick into sounds, a flash of colour, pointers to attackers and text."""

import itertools
import math
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from cub3d.game.model.level import Level
from cub3d.game.screens.enemy_health import EnemyHealth
from cub3d.game.screens.messages import Subtitles, message_for_tick
from cub3d.images.pixels import Colour, Pixels
from cub3d.overlays.signals import draw_flash, draw_pointer
from cub3d.scene.model import Pose
from cub3d.sim.world import TICK, WorldEvent

# The arguments are the sound's name, its distance, and its bearing in radians to the right.
PlaySound = Callable[[str, float, float], None]

FLASH_SECONDS, HIT_SECONDS, POINTER_SECONDS = 0.35, 0.15, 0.9
FLASH_GAP = 0.5  # The least seconds between flashes. Three flashes a second can bring on a seizure.
MAX_POINTERS = 4
# However far away these happen, they sound no further than so many cells, because the player must hear them.
FURTHEST = {"hurt": 1, "message": 0, "unseal": 2}
FURTHEST_FOR_TARGETS = FURTHEST | {"door": 6, "secret": 6, "lift": 6}
# The cycle has an odd length, so that neither foot keeps the same sounds and seems to limp.
FOOTSTEPS = ("step1", "step2", "step3", "step4", "step3", "step2", "step4")
# A cue usually plays the sound of the same name. These play others, where {} is the kind of the tile.
SOUNDS_BY_KIND = {"alert": ["alert_{}"], "death": ["death_{}", "explosion"], "weapon": ["key", "switch"]}


class Flash(NamedTuple):
    colour: Colour
    alpha: int


FLASHES = {
    "hurt": Flash((220, 10, 10), 230),
    "burn": Flash((255, 110, 10), 200),
    "teleport": Flash((190, 130, 255), 230),
    "health": Flash((110, 255, 140), 110),
    "armor": Flash((90, 210, 255), 110),
    "ammo": Flash((255, 190, 90), 90),
    "score": Flash((255, 230, 90), 110),
    "key": Flash((255, 255, 255), 140),
    "weapon": Flash((255, 255, 255), 140),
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

    def __init__(self, level: Level, play_sound: PlaySound, say: Callable[[str], None]) -> None:
        self._play_sound, self._say = play_sound, say
        self.subtitles, self.enemy_health = Subtitles(), EnemyHealth(level.world)
        self.killer: WorldEvent | None = None  # After a death, the hit of the last tick, if there was one.
        scene = level.world.scene
        self._targets = {scene.tiles[code].glyph for code in scene.targeted}
        self._is_silent = not scene.is_extended  # A mandatory scene is silent, as the C program is.
        self._now = 0.0
        self._flash, self._flashed, self._hit = FLASHES["hurt"], -math.inf, -math.inf
        self._damage_sources: deque[DamageSource] = deque(maxlen=MAX_POINTERS)
        self._footsteps = itertools.cycle(FOOTSTEPS)

    @property
    def just_hit(self) -> bool:
        """Whether one of the player's attacks landed a moment ago."""
        return self._now < self._hit + HIT_SECONDS

    @property
    def has_fought(self) -> bool:
        """Whether the player has hit an enemy or been hit."""
        return self._hit > -math.inf or bool(self._damage_sources)

    def respond(self, level: Level) -> None:
        """Play and show the events of the last tick. Call this once after each tick."""
        self._now += TICK
        self.killer = None
        events = level.world.events
        for event in events:
            cue = event.cue
            self._play(event, level.world.pose)
            self.enemy_health.respond(event)
            if cue == "hurt":
                self._damage_sources.append(DamageSource(self._now, event.x, event.y))
                self.killer = event
            elif cue == "hit" or (cue == "death" and event.kind):
                self._hit = self._now
            elif cue == "message":
                self.subtitles.add(event.text)
            if cue in FLASHES and self._now >= self._flashed + FLASH_GAP:
                self._flash, self._flashed = FLASHES[cue], self._now
        if message := message_for_tick(events, self._targets):
            self._say(message)
        self.subtitles.tick()

    def _play(self, event: WorldEvent, pose: Pose) -> None:
        if self._is_silent:
            return
        limits = FURTHEST_FOR_TARGETS if event.glyph in self._targets else FURTHEST
        distance = min(math.hypot(event.x - pose.x, event.y - pose.y), limits.get(event.cue, math.inf))
        for sound in self._sounds_of(event.cue, event.kind):
            self._play_sound(sound, distance, bearing_of(event.x, event.y, pose))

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

"""Turn what happened in a tick into sounds, a flash of colour and a line of text."""

import math
from collections.abc import Callable

from cub3d.images.pixels import Colour, Pixels
from cub3d.overlays.canvas import GOLD, caption, place, scale_of, tint
from cub3d.sim._tiles import Cue
from cub3d.sim.world import World

PlaySound = Callable[[str, float, float], None]  # a name, a distance, and a bearing to the right

FLASH_SECONDS, MESSAGE_SECONDS, HIT_SECONDS = 0.3, 2.5, 0.15
# A colour with its first alpha, and a message in which {colour} is that of the key or door.
RESPONSES: dict[Cue, tuple[tuple[Colour, int] | None, str]] = {
    Cue.CUE_HURT: (((220, 10, 10), 110), ""),
    Cue.CUE_HEALTH: (((110, 255, 140), 45), "Health"),
    Cue.CUE_ARMOR: (((90, 210, 255), 45), "Armor"),
    Cue.CUE_AMMO: (((255, 190, 90), 35), "Ammo"),
    Cue.CUE_SCORE: (((255, 230, 90), 45), "Treasure"),
    Cue.CUE_KEY: (((255, 255, 255), 60), "You have the {colour} key"),
    Cue.CUE_LOCKED: (None, "This door needs the {colour} key"),
    Cue.CUE_SECRET: (None, "You found a secret"),
}


class Feedback:
    def __init__(self, play_sound: PlaySound) -> None:
        self.play_sound = play_sound
        self._now = 0.0
        self._flash: tuple[Colour, int] = ((0, 0, 0), 0)
        self._message = ""
        self._flash_ends = self._message_ends = self._hit_ends = 0.0

    @property
    def just_hit(self) -> bool:
        return self._now < self._hit_ends

    def advance(self, seconds: float) -> None:
        self._now += seconds

    def say(self, message: str) -> None:
        self._message, self._message_ends = message, self._now + MESSAGE_SECONDS

    def respond(self, world: World) -> None:
        for number, x, y in world.state.last_cues():
            cue, pose = Cue(number), world.pose
            east, south = x - pose.x, y - pose.y
            distance = math.hypot(east, south)
            if cue is Cue.CUE_HURT:
                distance = min(distance, 1)  # felt at full strength, from the attacker's side
            self.play_sound(
                cue.name.removeprefix("CUE_").lower(), distance, math.atan2(south, east) - pose.angle
            )
            if cue in (Cue.CUE_HIT, Cue.CUE_EXPLOSION):
                self._hit_ends = self._now + HIT_SECONDS
            flash, message = RESPONSES.get(cue, (None, ""))
            if flash:
                self._flash, self._flash_ends = flash, self._now + FLASH_SECONDS
            if message:
                self.say(message.format(colour=world.scene.kind_at(x, y).word.partition("-")[0]))

    def draw_flash(self, frame: Pixels) -> None:
        if self._now < self._flash_ends:
            colour, alpha = self._flash
            tint(frame, colour, round(alpha * (self._flash_ends - self._now) / FLASH_SECONDS))

    def draw_message(self, frame: Pixels) -> None:
        if self._now < self._message_ends:
            place(frame, caption(self._message, GOLD), scale_of(frame), 0.5, 0.32)

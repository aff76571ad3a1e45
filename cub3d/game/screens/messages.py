"""The text that a level shows: the game's line for each event, and what the level's author has it say."""

from collections import deque
from collections.abc import Container, Sequence

from cub3d.images.pixels import Pixels
from cub3d.overlays.signals import draw_subtitle
from cub3d.sim.world import TICK, Enemy, WorldEvent

LEAST_SECONDS, LETTERS_PER_SECOND = 2.5, 20
MAX_WAITING = 8  # If more of the author's texts than this are waiting, the oldest is dropped.
# In these, {} is the first word of the tile's kind.
MESSAGES = {
    "health": "Health",
    "armor": "Armor",
    "ammo": "Ammo",
    "score": "Treasure",
    "key": "You have the {} key",
    "weapon": "You have the {}",
    "secret": "You found a secret",
    "burn": "This floor hurts",
    "unseal": "The way out is open",
}
# These are for a target, which may be far from whatever fired it.
TARGET_MESSAGES = {"door": "A {} opens", "secret": "A secret wall opens", "lift": "A lift moves"}
# These are said only if nothing else in the same tick explains what happened.
LAST_RESORTS = {"lever": "The switch clicks", "plate": "Something clicks underfoot", "teleport": "Teleported"}


def reading_seconds(text: str) -> float:
    return LEAST_SECONDS + len(text) / LETTERS_PER_SECOND


def name_of(enemy: Enemy | WorldEvent) -> str:
    """Name an enemy within a sentence, by its name= or else as in "the Warden"."""
    return enemy.name or f"the {enemy.kind.replace('-', ' ').title()}"


def message_for_tick(events: Sequence[WorldEvent], targets: Container[str]) -> str:
    """Return the game's lines for one tick's events as one message. `targets` holds the targets' glyphs."""
    lines = list(filter(None, (message_for(event, event.glyph in targets) for event in events)))
    if not lines and all(event.cue != "message" for event in events):
        lines = [LAST_RESORTS[event.cue] for event in events if event.cue in LAST_RESORTS]
    return ". ".join(dict.fromkeys(lines))


def message_for(event: WorldEvent, is_target: bool) -> str:
    """Return the game's line for an event, or "" if its sound says enough."""
    if event.cue == "locked":
        return locked_message(event)
    if event.cue == "death" and event.name:
        return f"{event.name} is destroyed"
    if is_target and event.cue in TARGET_MESSAGES:
        return TARGET_MESSAGES[event.cue].format(event.kind.replace("-", " "))
    return MESSAGES.get(event.cue, "").format(event.kind.partition("-")[0])


def locked_message(event: WorldEvent) -> str:
    if event.needs == "boss":
        return f"The way out is shut while {name_of(event)} lives"
    if event.needs != "trigger":
        return f"This door needs the {event.needs.replace('_', ' ')}"
    if event.kind == "exit":
        return "The way out is sealed. It opens from elsewhere"
    return f"This {'wall' if event.kind == 'secret' else event.kind.rpartition('-')[2]} opens from elsewhere"


class Subtitles:
    """Shows the texts of say= in turn, each for long enough to be read. The game's own lines go elsewhere."""

    def __init__(self) -> None:
        self.text = ""
        self._waiting: deque[str] = deque(maxlen=MAX_WAITING)
        self._progress = 0.0

    def add(self, text: str) -> None:
        if text != self.text and text not in self._waiting:
            self._waiting.append(text)

    def tick(self) -> None:
        self._progress += TICK / reading_seconds(self.text)
        if not self.text or self._progress >= 1:
            self.text, self._progress = self._waiting.popleft() if self._waiting else "", 0.0

    def draw(self, frame: Pixels) -> None:
        if self.text:
            draw_subtitle(frame, self.text, self._progress)

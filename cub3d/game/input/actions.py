"""What the player can do, and the one table of the inputs that do it.

An input is a key by its place on a US keyboard ("w", "left shift"), a key by the letter on it ("letter m"), a
mouse button ("mouse left", "wheel up") or a controller's button ("pad a").
"""

import enum
import string
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from cub3d.devices.events import Key

T = TypeVar("T")
LabelOf = Callable[[str], str]  # what the user's layout has on the key at a place


class Action(enum.Enum):
    """The values are the names in the settings file."""

    FORWARD = "forward"
    BACKWARD = "backward"
    STEP_LEFT = "step_left"
    STEP_RIGHT = "step_right"
    TURN_LEFT = "turn_left"
    TURN_RIGHT = "turn_right"
    LOOK_UP = "look_up"
    LOOK_DOWN = "look_down"
    LOOK_AHEAD = "look_ahead"
    RUN = "run"
    JUMP = "jump"
    CROUCH = "crouch"
    USE = "use"
    FIRE = "fire"
    PISTOL = "pistol"
    SCATTERGUN = "scattergun"
    LAUNCHER = "launcher"
    NEXT_WEAPON = "next_weapon"
    MINIMAP = "minimap"
    ZOOM_IN = "zoom_in"
    ZOOM_OUT = "zoom_out"
    FREE_MOUSE = "free_mouse"
    PAUSE = "pause"
    CONTROLS = "controls"
    SAVE = "save"
    LOAD = "load"
    FULLSCREEN = "fullscreen"
    SCREENSHOT = "screenshot"

    @property
    def caption(self) -> str:
        return self.value.replace("_", " ").capitalize()


DEFAULTS = {
    Action.FORWARD: ("w", "up", "pad dpad up"),
    Action.BACKWARD: ("s", "down", "pad dpad down"),
    Action.STEP_LEFT: ("a",),
    Action.STEP_RIGHT: ("d",),
    Action.TURN_LEFT: ("left", "pad dpad left"),
    Action.TURN_RIGHT: ("right", "pad dpad right"),
    Action.LOOK_UP: ("pageup",),
    Action.LOOK_DOWN: ("pagedown",),
    Action.LOOK_AHEAD: ("end", "pad right stick"),
    Action.RUN: ("left shift", "pad left trigger"),
    Action.JUMP: ("f", "mouse right", "pad b"),
    Action.CROUCH: ("c", "left ctrl", "pad left shoulder"),
    Action.USE: ("e", "pad a"),
    Action.FIRE: ("space", "mouse left", "pad right trigger", "pad x"),
    Action.PISTOL: ("1",),
    Action.SCATTERGUN: ("2",),
    Action.LAUNCHER: ("3",),
    Action.NEXT_WEAPON: ("q", "pad right shoulder"),
    Action.MINIMAP: ("letter m", "pad y"),
    Action.ZOOM_IN: ("=", "wheel up"),
    Action.ZOOM_OUT: ("-", "wheel down"),
    Action.FREE_MOUSE: ("tab",),
    Action.PAUSE: ("letter p", "pad start"),
    Action.CONTROLS: ("f1", "pad back"),
    Action.SAVE: ("f5",),
    Action.LOAD: ("f9",),
    Action.FULLSCREEN: ("f11",),
    Action.SCREENSHOT: ("f12",),
}


class Move(enum.Enum):
    """A step in a menu. These cannot be bound anew, so no setting can lock the player out."""

    UP = enum.auto()
    DOWN = enum.auto()
    LESS = enum.auto()
    MORE = enum.auto()
    CHOOSE = enum.auto()
    BACK = enum.auto()


MOVES = {
    **dict.fromkeys(("up", "w", "wheel up", "pad dpad up", "stick up"), Move.UP),
    **dict.fromkeys(("down", "s", "wheel down", "pad dpad down", "stick down"), Move.DOWN),
    **dict.fromkeys(("left", "a", "pad dpad left", "stick left"), Move.LESS),
    **dict.fromkeys(("right", "d", "pad dpad right", "stick right"), Move.MORE),
    **dict.fromkeys(("return", "space", "e", "pad a"), Move.CHOOSE),
    **dict.fromkeys(("escape", "backspace", "mouse right", "pad b"), Move.BACK),
}
# A key that is not bound itself does what its twin does.
TWINS = {
    "keypad 8": "up",
    "keypad 2": "down",
    "keypad 4": "left",
    "keypad 6": "right",
    "keypad 9": "pageup",
    "keypad 3": "pagedown",
    "keypad 1": "end",
    "keypad +": "=",
    "keypad -": "-",
    "keypad enter": "return",
    "right shift": "left shift",
    "right ctrl": "left ctrl",
}
SHORT_NAMES = {
    "left shift": "Shift",
    "left ctrl": "Ctrl",
    "return": "Enter",
    "pageup": "Page Up",
    "pagedown": "Page Down",
    "mouse left": "Click",
    "mouse right": "Right click",
    "pad left trigger": "LT",
    "pad right trigger": "RT",
    "pad left shoulder": "LB",
    "pad right shoulder": "RB",
    "pad left stick": "L stick",
    "pad right stick": "R stick",
    **{f"pad dpad {side}": side.capitalize() for side in ("up", "down", "left", "right")},
}
CHARACTER_PLACES = string.ascii_lowercase + string.digits + "-=[]\\;',./`"


def names_of(key: Key) -> Iterator[str]:
    """The inputs that a key may be, best first.

    A key that the user has made into Esc or Ctrl is that key. A place beats a letter, or P would take the
    place of E on BÉPO. Where a letter is so taken, or the layout has none, its place on a US keyboard serves.
    """
    for name in (key.label, str(key)) if len(key.label) > 1 else (str(key),):
        yield name
        yield TWINS.get(name, name)
    yield f"letter {key.label}"
    yield f"letter {key}"


def look_up(table: Mapping[str, T], key: Key) -> T | None:
    return next((table[name] for name in names_of(key) if name in table), None)


def is_escape(key: Key) -> bool:
    return "escape" in names_of(key)


def device_of(name: str) -> str:
    first = name.partition(" ")[0]
    return {"pad": "pad", "mouse": "mouse", "wheel": "mouse"}.get(first, "keyboard")


class Described(NamedTuple):
    """An action's inputs, as the player would call them."""

    desk: str  # the keyboard and the mouse
    pad: str


class Bindings:
    """The default table, with the player's `changes` over it."""

    def __init__(self, changes: Mapping[Action, Sequence[str]]) -> None:
        kept = {action: inputs for action, inputs in DEFAULTS.items() if action not in changes}
        self._actions = {
            name: action for table in (kept, changes) for action, inputs in table.items() for name in inputs
        }

    def action_of(self, key: Key) -> Action | None:
        if "alt" in key.modifiers and "return" in names_of(key):
            return Action.FULLSCREEN
        return look_up(self._actions, key)

    def inputs_of(self, action: Action) -> tuple[str, ...]:
        return tuple(name for name, bound in self._actions.items() if bound is action)

    def rebound(self, action: Action, key: Key) -> dict[Action, tuple[str, ...]]:
        """The changes by which `key` does only `action`, in place of its other inputs on the same device."""
        new = next(names_of(key))
        table = {each: tuple(name for name in self.inputs_of(each) if name != new) for each in Action}
        table[action] = (new, *(name for name in table[action] if device_of(name) != device_of(new)))
        return {each: inputs for each, inputs in table.items() if inputs != DEFAULTS[each]}

    def describe(self, action: Action, label_of: LabelOf) -> Described:
        words = {name: self._word_for(name, label_of) for name in self.inputs_of(action)}
        desk, pad = (
            ", ".join(word for name, word in words.items() if word and (device_of(name) == "pad") == on_pad)
            for on_pad in (False, True)
        )
        return Described(desk, pad)

    def _word_for(self, name: str, label_of: LabelOf) -> str:
        if name.startswith("letter "):
            # The key that has the letter, or else any that stands in for it.
            keys = [Key(place, label_of(place)) for place in CHARACTER_PLACES]
            working = [key for key in keys if self.action_of(key) is self._actions[name]]
            return next((key_word(key) for key in sorted(working, key=lambda k: k.label != name[-1])), "")
        if name in SHORT_NAMES:
            return SHORT_NAMES[name]
        return (
            key_word(Key(name, label_of(name))) if len(name) == 1 else name.removeprefix("pad ").capitalize()
        )


def key_word(key: Key) -> str:
    """Keyboards for other scripts bear the US letters too, and the top row goes by its digits."""
    is_latin = len(key.label) == 1 and key.label < "\u0180" and not key.isdigit()
    return (key.label if is_latin else key).upper()

"""The events, keys, controller states and errors that devices report. This module does not import SDL."""

import enum
from typing import NamedTuple

# Mouse buttons have the numbers that X11 gives them. 1, 2 and 3 are left, middle and right.
WHEEL_UP, WHEEL_DOWN = 4, 5
MOUSE_BACK, MOUSE_FORWARD = 8, 9
# Our name and SDL's name for each controller button. A, B, X and Y are where an Xbox controller has them.
PAD_BUTTONS = {
    "a": "a",
    "b": "b",
    "x": "x",
    "y": "y",
    "back": "back",
    "start": "start",
    "left stick": "leftstick",
    "right stick": "rightstick",
    "left shoulder": "leftshoulder",
    "right shoulder": "rightshoulder",
    "left trigger": "lefttrigger",
    "right trigger": "righttrigger",
    "dpad up": "dpup",
    "dpad down": "dpdown",
    "dpad left": "dpleft",
    "dpad right": "dpright",
}


class Event(enum.IntEnum):
    """The events of `Window.hook`, numbered as X11 and `mlx_hook` number them."""

    KEY_PRESS = 2  # fn(key)
    KEY_RELEASE = 3  # fn(key)
    BUTTON_PRESS = 4  # fn(button, x, y): 1 left, 2 middle, 3 right, 4 and 5 the wheel, 8 and 9 the sides
    BUTTON_RELEASE = 5  # fn(button, x, y); each notch of the wheel is a press and then a release
    MOTION = 6  # fn(x, y), or fn(dx, dy) while the pointer is captured
    FOCUS_IN = 9  # fn()
    FOCUS_OUT = 10  # fn()
    EXPOSE = 12  # fn(), when the window is first shown, and when it is uncovered
    DESTROY = 17  # fn(), before the loop ends
    RESIZE = 22  # fn(width, height)


class Key(str):
    """A key, named for its position on a US keyboard: "w", "left", "space", "escape", "left shift", "f1".

    So "w" is the key marked Z on an AZERTY keyboard. `label` is what the user's layout has on the key.
    `modifiers` holds whichever of "shift", "ctrl", "alt", "super" and "num lock" were on.
    """

    label: str
    modifiers: frozenset[str]

    def __new__(cls, place: str, label: str | None = None, modifiers: frozenset[str] = frozenset()) -> "Key":
        key = super().__new__(cls, place)
        key.label, key.modifiers = label or place, modifiers
        return key


class Stick(NamedTuple):
    """How far a stick is tilted: from -1 to 1, and 0 at rest. Right and up are positive."""

    x: float = 0.0
    y: float = 0.0


class Pad(NamedTuple):
    """The state of a controller: its two sticks, and the names of the `PAD_BUTTONS` that are held."""

    left: Stick = Stick()
    right: Stick = Stick()
    held: frozenset[str] = frozenset()


class DisplayError(RuntimeError):
    """No window can be opened, or the one that was open has failed."""


class MusicError(Exception):
    """A music file cannot be played. The message names the file and the cause."""

"""What the devices report. This needs no SDL, so importing it is free."""

import enum
from typing import NamedTuple


class Event(enum.IntEnum):
    """The events of `Window.hook`, numbered as X11 and `mlx_hook` number them."""

    KEY_PRESS = 2  # fn(key)
    KEY_RELEASE = 3  # fn(key)
    BUTTON_PRESS = 4  # fn(button, x, y): 1 left, 2 middle, 3 right, 4 and 5 the wheel up and down
    BUTTON_RELEASE = 5  # fn(button, x, y)
    MOTION = 6  # fn(x, y), or fn(dx, dy) while the pointer is captured
    FOCUS_IN = 9  # fn()
    FOCUS_OUT = 10  # fn()
    DESTROY = 17  # fn(), before the loop ends
    RESIZE = 22  # fn(width, height)


class Key(str):
    """A key, named for its place on a US keyboard: "w", "left", "space", "escape", "left shift", "f1".

    So "w" is the key marked Z on an AZERTY keyboard. `label` is what the user's layout has on the key.
    """

    label: str

    def __new__(cls, place: str, label: str | None = None) -> "Key":
        key = super().__new__(cls, place)
        key.label = label or place
        return key


class PadState(NamedTuple):
    """A controller's sticks, from -1 to 1, and the keys that its held buttons stand for."""

    forward: float = 0.0
    strafe: float = 0.0
    turn: float = 0.0
    keys: frozenset[str] = frozenset()


class DisplayError(RuntimeError):
    """No window can be opened, or the one that was open has failed."""

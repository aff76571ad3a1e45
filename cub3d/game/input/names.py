"""The names of inputs: those that a key press answers to, and the spellings that a settings file may use.

An input is one of these:

- a key, by its position on a US keyboard: "w", "left shift";
- a key, by the letter that the user's layout has on it: "letter m";
- a mouse button or the wheel: "mouse left", "wheel up";
- a controller's button: "pad a".
"""

import functools
import re
from collections.abc import Iterator, Mapping
from typing import TypeVar

from cub3d.devices.events import MOUSE_BACK, MOUSE_FORWARD, PAD_BUTTONS, WHEEL_DOWN, WHEEL_UP, Key

T = TypeVar("T")

# The input's name for each button number that `Window` can report.
MOUSE_BUTTONS = {
    1: "mouse left",
    2: "mouse middle",
    3: "mouse right",
    WHEEL_UP: "wheel up",
    WHEEL_DOWN: "wheel down",
    MOUSE_BACK: "mouse back",
    MOUSE_FORWARD: "mouse forward",
    # Games count back and forward as buttons 4 and 5, so a mouse's further buttons are named from 6.
    **{number: f"mouse {number - 4}" for number in range(MOUSE_FORWARD + 1, 260)},
}
# A key on the left that has no binding of its own does what the key on the right does.
FALLBACK_KEYS = {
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
    "right alt": "left alt",
}
# How the Controls page shows the inputs whose own names are long or unfamiliar.
DISPLAY_NAMES = {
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
# What else people call an input. Each word is one spelling, in the form that `simplify` gives.
OTHER_SPELLINGS = {
    "space": "spacebar",
    "escape": "esc",
    "backspace": "bksp",
    "delete": "del",
    "insert": "ins",
    "pageup": "pgup",
    "pagedown": "pgdn pgdown",
    "capslock": "caps",
    "printscreen": "prtsc prtscn print",
    "left shift": "lshift shiftl shiftleft",
    "right shift": "rshift shiftr shiftright",
    "left ctrl": "lctrl ctrll ctrlleft",
    "right ctrl": "rctrl ctrlr ctrlright",
    "left alt": "alt lalt altl altleft option",
    "right alt": "ralt altr altright altgr",
    "left gui": "super win windows meta cmd command",
    "-": "minus dash hyphen",
    "=": "equal equals plus +",
    "[": "leftbracket bracketleft",
    "]": "rightbracket bracketright",
    "\\": "backslash",
    ";": "semicolon",
    "'": "apostrophe quote",
    "`": "grave backtick backquote tilde ~",
    ",": "comma",
    ".": "period dot fullstop",
    "/": "slash",
    "keypad +": "keypadplus keypadadd",
    "keypad -": "keypadminus keypadsubtract",
    "keypad *": "keypadmultiply",
    "keypad /": "keypaddivide",
    "mouse left": "mouse1 leftmouse leftclick lmb",
    "mouse right": "mouse2 rightmouse rmb",
    "mouse middle": "mouse3 middlemouse middleclick mmb",
    "mouse back": "mouse4",
    "mouse forward": "mouse5",
    "wheel up": "mousewheelup mwheelup scrollup",
    "wheel down": "mousewheeldown mwheeldown scrolldown",
    "pad back": "padselect",
    "pad left shoulder": "lb padlb leftbumper",
    "pad right shoulder": "rb padrb rightbumper",
    "pad left trigger": "lt padlt",
    "pad right trigger": "rt padrt",
}
# The patterns that `simplify` replaces, in order.
SIMPLIFICATIONS = (
    (r"[\s_]+|-(?=.)", ""),  # A final "-" stays, because it is the name of a key.
    (r"^(gamepad|controller)", "pad"),
    (r"^dpad", "paddpad"),
    (r"^(numpad|kp|num(?!lock))", "keypad"),
    (r"control", "ctrl"),
    (r"arrow|button|^key(?!pad)|key$|^digit", ""),
)


def simplify(spelling: str) -> str:
    """Remove what does not tell inputs apart, so that "Page Up", "page_up" and "pageup" are equal."""
    text = spelling.lower().strip()
    for pattern, replacement in SIMPLIFICATIONS:
        text = re.sub(pattern, replacement, text)
    return text


@functools.cache
def names_by_spelling() -> dict[str, str]:
    """Map each simplified spelling to the name of its input."""
    from cub3d.devices.keyboard import key_names  # SDL is slow to import.

    names = (*key_names(), *MOUSE_BUTTONS.values(), *(f"pad {button}" for button in PAD_BUTTONS))
    return {
        **{simplify(shown): name for name, shown in DISPLAY_NAMES.items()},
        **{spelling: name for name, spellings in OTHER_SPELLINGS.items() for spelling in spellings.split()},
        **{simplify(name): name for name in names},
    }


def parse_input(spelling: str) -> str | None:
    """Return the name of the input that `spelling` means, or None if it means none."""
    text = simplify(spelling)
    if text in names_by_spelling():
        return names_by_spelling()[text]
    # A letter that a US keyboard lacks, such as "é", can only mean the key that bears it.
    letter = text.removeprefix("letter")
    return f"letter {letter}" if len(letter) == 1 and (letter != text or letter.isalpha()) else None


def names_of(key: Key) -> Iterator[str]:
    """Yield the inputs that a press of `key` may count as, in order of priority.

    A key that the user has remapped to a special key, such as Caps Lock to Esc, counts first as that key.
    A position comes before a letter: on BÉPO the key at "e" bears a P, and it must open doors, not pause.
    Last comes the letter that a US keyboard has there, for layouts on which no free key has that letter.
    """
    for name in (key.label, str(key)) if len(key.label) > 1 else (str(key),):
        yield name
        yield FALLBACK_KEYS.get(name, name)
    yield f"letter {key.label}"
    yield f"letter {key}"


def look_up(table: Mapping[str, T], key: Key) -> T | None:
    """Return what a table of inputs holds for a press of `key`, or None."""
    return next((table[name] for name in names_of(key) if name in table), None)


def is_escape(key: Key) -> bool:
    return "escape" in names_of(key)


def device_of(name: str) -> str:
    """Return "keyboard", "mouse" or "pad"."""
    first_word = name.partition(" ")[0]
    return {"pad": "pad", "mouse": "mouse", "wheel": "mouse"}.get(first_word, "keyboard")

"""Which input does which action, once the player's changes are applied to the defaults."""

import string
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from cub3d.devices.events import Key
from cub3d.game.input.actions import DEFAULTS, Action
from cub3d.game.input.names import DISPLAY_NAMES, device_of, look_up, names_of, parse_input
from cub3d.text import quoted

# Given a key's position on a US keyboard, this returns what the user's layout has on that key.
LabelOf = Callable[[str], str]

CHARACTER_KEYS = string.ascii_lowercase + string.digits + "-=[]\\;',./`"


class InputLabels(NamedTuple):
    """An action's inputs as the player would name them, such as "W, Up". A field may be empty."""

    keyboard: str  # This includes the mouse's buttons.
    pad: str


class Bindings:
    """The default bindings, with the player's `changes` from the settings file applied.

    A name in `changes` that means no input is skipped and listed in `unknown_inputs`. An action for which
    every name is unknown keeps its defaults, so that a typing mistake does not disable it.
    """

    def __init__(self, changes: Mapping[Action, Sequence[str]]) -> None:
        self.unknown_inputs: list[tuple[Action, str]] = []
        changed = {}
        for action, spellings in changes.items():
            names = {spelling: parse_input(spelling) for spelling in spellings}
            self.unknown_inputs += [(action, spelling) for spelling, name in names.items() if not name]
            if any(names.values()) or not names:
                changed[action] = tuple(filter(None, names.values()))
        unchanged = {action: names for action, names in DEFAULTS.items() if action not in changed}
        # An input does one action. The changes come last, so they take their inputs from the defaults.
        self._actions = {name: action for action, names in (unchanged | changed).items() for name in names}

    def action_of(self, key: Key) -> Action | None:
        if "alt" in key.modifiers and "return" in names_of(key):
            return Action.FULLSCREEN
        return look_up(self._actions, key)

    def inputs_of(self, action: Action) -> tuple[str, ...]:
        return tuple(name for name, bound in self._actions.items() if bound is action)

    def rebound(self, action: Action, key: Key) -> dict[Action, tuple[str, ...]]:
        """Return the changes from the defaults that the settings must hold once `key` is bound to `action`.

        The key stops doing any other action, and replaces the action's other inputs on the same device.
        """
        new = next(names_of(key))
        table = {each: tuple(name for name in self.inputs_of(each) if name != new) for each in Action}
        table[action] = (new, *(name for name in table[action] if device_of(name) != device_of(new)))
        return {each: inputs for each, inputs in table.items() if inputs != DEFAULTS[each]}

    def actions_without_key(self, label_of: LabelOf) -> list[Action]:
        """List the actions that no key and no mouse button does on the user's keyboard layout."""
        return [action for action in Action if not self.describe(action, label_of).keyboard]

    def warnings(self, label_of: LabelOf) -> list[str]:
        """Return a sentence for each binding that cannot work, and one for each action that has no key."""
        sentences = [
            f"{action.caption} is bound to {quoted(spelling)}, which is not the name of a key or a button"
            for action, spelling in self.unknown_inputs
        ]
        if (action := self._actions.get("escape", Action.PAUSE)) is not Action.PAUSE:
            sentences.append(f"{action.caption} is bound to Esc, which is reserved for menus")
        return [*sentences, *(f"{each.caption} has no key" for each in self.actions_without_key(label_of))]

    def describe(self, action: Action, label_of: LabelOf) -> InputLabels:
        """Name the inputs that do `action`, as they are on the user's keyboard layout."""
        keyboard: list[str] = []
        pad: list[str] = []
        for name in self.inputs_of(action):
            if label := self._label(name, label_of):
                (pad if device_of(name) == "pad" else keyboard).append(label)
        return InputLabels(", ".join(keyboard), ", ".join(pad))

    def _label(self, name: str, label_of: LabelOf) -> str:
        """Name one input. The result is empty for a letter whose key does another action."""
        if name.startswith("letter "):
            keys = [Key(position, label_of(position)) for position in CHARACTER_KEYS]
            working = [key for key in keys if self.action_of(key) is self._actions[name]]
            # Prefer the key that bears the letter to one that only stands in for it.
            working.sort(key=lambda key: key.label != name[-1])
            return keycap(working[0]) if working else ""
        if name in DISPLAY_NAMES:
            return DISPLAY_NAMES[name]
        return keycap(Key(name, label_of(name))) if len(name) == 1 else name.removeprefix("pad ").capitalize()


def keycap(key: Key) -> str:
    """Return the character that the player will look for on a key.

    This is the layout's own label if that is Latin. Keyboards for other scripts also bear the US letters,
    and players know the top row by its digits, so those keys are named as on a US keyboard.
    """
    is_latin = len(key.label) == 1 and key.label < "\u0180" and not key.isdigit()
    return (key.label if is_latin else key).upper()

"""The Controls menu, which lists the bindings and lets the player change them."""

import functools

from cub3d.devices.events import Key
from cub3d.game.input.actions import Action
from cub3d.game.input.bindings import InputLabels
from cub3d.game.input.names import is_escape
from cub3d.game.screens.confirm import ConfirmMenu
from cub3d.game.screens.menu import GameContext, Menu, MenuItem
from cub3d.overlays.canvas import GREY, RED
from cub3d.overlays.panels import Panel, Text

PROMPT_SECONDS = 6  # The prompt then closes by itself, as a controller or a mouse has no Esc to cancel with.
AIMING = {Action.TURN_LEFT, Action.TURN_RIGHT, Action.LOOK_UP, Action.LOOK_DOWN}
WALKING = {Action.FORWARD, Action.BACKWARD, Action.STEP_LEFT, Action.STEP_RIGHT}
NO_KEY = "NO KEY"


def cells_of(action: Action, inputs: InputLabels) -> tuple[str, ...]:
    """Write an action's two columns. They include the mouse and the sticks, which cannot be rebound."""
    keyboard = [inputs.keyboard or NO_KEY, "mouse" if action in AIMING else ""]
    pad = [inputs.pad, "stick" if action in AIMING | WALKING else ""]
    return tuple(", ".join(filter(None, labels)) or "-" for labels in (keyboard, pad))


def confirm_restore(game: GameContext) -> Menu:
    warning = "Every key and button that you have changed will go back to its default."
    return ConfirmMenu(game, "Restore", warning, lambda: game.change_settings(bindings={}))


class ControlsMenu(Menu):
    def __init__(self, game: GameContext) -> None:
        super().__init__(game)
        self._rows: list[MenuItem] = []
        self.refresh()

    def refresh(self) -> None:
        bindings = self.game.bindings
        self._rows = [
            MenuItem(
                action.caption,
                functools.partial(self._ask_for_key, action),
                cells_of(action, bindings.describe(action, self.game.host.label_of)),
            )
            for action in Action
        ]

    def head(self) -> tuple[Text, ...]:
        return (Text("ACTION", ("KEYS, MOUSE", "CONTROLLER"), GREY),)

    def items(self) -> list[MenuItem]:
        return [*self._rows, self.submenu_item("Restore the defaults", confirm_restore), self.back_item()]

    def panel(self) -> Panel:
        """Draw in red each action that has no key."""
        panel = super().panel()
        rows = (row._replace(colour=RED) if NO_KEY in "".join(row.cells) else row for row in panel.items)
        return panel._replace(items=tuple(rows))

    def _ask_for_key(self, action: Action) -> None:
        self.game.open_menu(BindingPrompt(self.game, action))


class BindingPrompt(Menu):
    """Binds the next key or button that is pressed to an action."""

    takes_every_key = True

    def __init__(self, game: GameContext, action: Action) -> None:
        super().__init__(game)
        self._action = action

    def items(self) -> list[MenuItem]:
        return []

    def panel(self) -> Panel:
        lines = Text("Press a key or a button"), Text("Esc leaves it as it is", colour=GREY)
        return Panel(Text(self._action.caption.upper(), colour=self.colour), lines, columns=24)

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if self.seconds_open > PROMPT_SECONDS:
            self.back()

    def press(self, key: Key, pointer: tuple[int, int]) -> bool:
        if key and not key.startswith("stick"):  # Neither a nameless key nor a stick can be bound.
            self.back()
            if not is_escape(key):
                self.game.rebind(self._action, key)
        return True

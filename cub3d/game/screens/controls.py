"""The help page, made from the bindings. Choosing a line binds its action anew."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

from cub3d.devices.events import Key
from cub3d.game.input.actions import Action
from cub3d.game.input.bindings import InputLabels
from cub3d.game.input.names import is_escape
from cub3d.game.screens.menu import Item, Menu
from cub3d.overlays.canvas import GREY
from cub3d.overlays.panels import Panel, Text

if TYPE_CHECKING:
    from cub3d.game.playthrough import Playthrough

PATIENCE = 6  # seconds; a controller or a mouse has no Esc to give up with
AIMING = {Action.TURN_LEFT, Action.TURN_RIGHT, Action.LOOK_UP, Action.LOOK_DOWN}
WALKING = {Action.FORWARD, Action.BACKWARD, Action.STEP_LEFT, Action.STEP_RIGHT}


def cells_of(action: Action, inputs: InputLabels) -> tuple[str, ...]:
    """With the mouse and the sticks, which are not bound."""
    desk, pad = (
        [inputs.keyboard, "mouse" * (action in AIMING)],
        [inputs.pad, "stick" * (action in AIMING | WALKING)],
    )
    return tuple(", ".join(filter(None, words)) or "-" for words in (desk, pad))


class ControlsMenu(Menu):
    def __init__(self, game: Playthrough) -> None:
        super().__init__(game)
        self._items: list[Item] = []
        self.refresh()

    def refresh(self) -> None:
        game = self.game
        self._items = [
            Item(
                action.caption,
                functools.partial(self._ask, action),
                cells_of(action, game.bindings.describe(action, game.host.label_of)),
            )
            for action in Action
        ]

    def head(self) -> tuple[Text, ...]:
        return (Text("ACTION", ("KEYS, MOUSE", "CONTROLLER"), GREY),)

    def items(self) -> list[Item]:
        return [*self._items, Item("Restore the defaults", self._restore), self.back_item()]

    def _ask(self, action: Action) -> None:
        self.game.open_menu(BindingPrompt(self, action))

    def _restore(self) -> None:
        self.game.change_settings(bindings={})
        self.refresh()


class BindingPrompt(Menu):
    takes_every_key = True

    def __init__(self, page: ControlsMenu, action: Action) -> None:
        super().__init__(page.game)
        self._page, self._action = page, action

    def items(self) -> list[Item]:
        return []

    def panel(self) -> Panel:
        lines = Text("Press a key or a button"), Text("Esc leaves it as it is", colour=GREY)
        return Panel(Text(self._action.caption.upper(), colour=self.colour), lines, columns=24)

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if self.seconds > PATIENCE:
            self.back()

    def press(self, key: Key) -> bool:
        if key.startswith("stick") or not key:
            return True
        if not is_escape(key):
            taken_from = self.game.bindings.action_of(key)
            self.game.change_settings(bindings=self.game.bindings.rebound(self._action, key))
            self._page.refresh()
            if taken_from and taken_from is not self._action:
                self.game.notices.say(f"That is no longer: {taken_from.caption}")
        self.back()
        return True

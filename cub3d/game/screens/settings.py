"""The Settings menu. Each change takes effect and is stored at once."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from cub3d.game.model.field_of_view import CAMPAIGN_DEGREES
from cub3d.game.screens.menu import Menu, MenuItem

SPEEDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.2, 1.4, 1.6, 1.8, 2.0, 2.5, 3.0, 4.0, 5.0)
VOLUMES = range(0, 101, 10)
BRIGHTNESSES = range(50, 201, 10)
DEGREES = (40, 45, 50, None, *range(55, 91, 5))


def rank(value: float | None) -> float:
    """Give a slider's value its place in the order. None is the automatic field of view."""
    return CAMPAIGN_DEGREES if value is None else value


def stepped(values: Sequence[Any], value: Any, step: int) -> Any:
    """Return the next of `values` above or below `value`, which a settings file may put between two."""
    further = [each for each in values if (rank(each) - rank(value)) * step > 0]
    return further[0 if step > 0 else -1] if further else value


class SettingsMenu(Menu):
    title = "SETTINGS"

    def items(self) -> list[MenuItem]:
        game = self.game
        return [
            self._slider("Mouse speed", "mouse_speed", SPEEDS, "{:.1f}".format),
            self._switch("Invert look", "invert_look"),
            self._switch("Mouse looks up/down", "vertical_mouse_look"),
            self._switch("Always run", "always_run"),
            self._slider("Effects", "effects_volume", VOLUMES, "{}%".format),
            self._slider("Music", "music_volume", VOLUMES, "{}%".format),
            self._slider("Field of view", "field_of_view", DEGREES, lambda degrees: str(degrees or "auto")),
            self._slider("Brightness", "brightness", BRIGHTNESSES, "{}%".format),
            MenuItem(
                "Fullscreen",
                game.toggle_fullscreen,
                on_or_off(game.host.is_fullscreen()),
                lambda _: game.toggle_fullscreen(),
            ),
            self._switch("Flashes", "flashes"),
            self.back_item(),
        ]

    def _slider(self, label: str, name: str, values: Sequence[Any], show: Callable[[Any], str]) -> MenuItem:
        value = getattr(self.game.settings, name)

        def adjust(step: int) -> None:
            self.game.change_settings(**{name: stepped(values, value, step)})

        return MenuItem(label, functools.partial(adjust, 1), (f"< {show(value):^4} >",), adjust)

    def _switch(self, label: str, name: str) -> MenuItem:
        value = getattr(self.game.settings, name)
        toggle = functools.partial(self.game.change_settings, **{name: not value})
        return MenuItem(label, toggle, on_or_off(value), lambda _: toggle())


def on_or_off(value: bool) -> tuple[str]:
    return (f"{'on' if value else 'off':^8}",)

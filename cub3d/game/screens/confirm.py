"""A question before something that cannot be undone."""

from collections.abc import Callable

from cub3d.game.screens.menu import GameContext, Menu, MenuItem
from cub3d.overlays.canvas import RED
from cub3d.overlays.panels import Text

DOUBLE_CLICK_SECONDS = 0.3


class ConfirmMenu(Menu):
    """Cancel comes first and is selected, so that pressing Enter twice loses nothing."""

    colour = RED
    columns = 34

    def __init__(self, game: GameContext, verb: str, warning: str, act: Callable[[], object]) -> None:
        super().__init__(game)
        self.title = f"{verb.upper()}?"
        self._verb, self._warning, self._confirmed = verb, warning, act

    def head(self) -> tuple[Text, ...]:
        return (Text(self._warning),)

    def items(self) -> list[MenuItem]:
        return [MenuItem("Cancel", self.back), MenuItem(self._verb, self._confirm)]

    def point_at(self, x: int, y: int) -> bool:
        # The second half of a double click must not land on an answer.
        return self.seconds_open > DOUBLE_CLICK_SECONDS and super().point_at(x, y)

    def _confirm(self) -> None:
        self.back()
        self._confirmed()

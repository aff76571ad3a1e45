"""The map that fills the window. The game is paused while it is open."""

from cub3d.devices.events import Key
from cub3d.game.input.actions import MENU_MOVES, ZOOM_STEPS, Action, MenuMove
from cub3d.game.input.names import look_up
from cub3d.game.model.level import Level
from cub3d.game.screens.menu import GameContext, Menu, MenuItem
from cub3d.images.pixels import Pixels
from cub3d.overlays.full_map import FullMap

PAN_SPEED = 240  # In art pixels a second.
# These zoom whatever they are bound to, as do the keys that zoom the minimap.
ZOOM_INPUTS = {"wheel up": 1, "wheel down": -1, "pad right shoulder": 1, "pad left shoulder": -1}
DIRECTIONS = {
    **dict.fromkeys((MenuMove.UP, Action.FORWARD), (0, -1)),
    **dict.fromkeys((MenuMove.DOWN, Action.BACKWARD), (0, 1)),
    **dict.fromkeys((MenuMove.LESS, Action.STEP_LEFT), (-1, 0)),
    **dict.fromkeys((MenuMove.MORE, Action.STEP_RIGHT), (1, 0)),
}
KEYS, PAD_KEYS = (
    "Arrows pan  Wheel zooms  Enter centres  Esc closes",
    "Stick pans  LB, RB zoom  A centres  B closes",
)


class FullMapMenu(Menu):
    """It is a menu with no items, so that it pauses the game, frees the mouse and closes as menus do."""

    covers_view = True

    def __init__(self, game: GameContext, level: Level) -> None:
        super().__init__(game)
        self._map = FullMap(level.world, level.seen, level.title, PAD_KEYS if game.uses_pad else KEYS)
        self._directions: dict[str, tuple[int, int]] = {}  # The keys are the inputs that are held down.
        self._dragged_from: tuple[int, int] | None = None

    def items(self) -> list[MenuItem]:
        return []

    def press(self, key: Key, pointer: tuple[int, int]) -> bool:
        action, move = self.game.bindings.action_of(key), look_up(MENU_MOVES, key)
        if move is MenuMove.BACK or action is Action.FULL_MAP:
            self.back()
        elif key in ZOOM_INPUTS:
            self._map.zoom(ZOOM_INPUTS[key])
        elif action in ZOOM_STEPS:
            self._map.zoom(ZOOM_STEPS[action])
        elif key == "mouse left":
            self._dragged_from = pointer
        elif move is MenuMove.CHOOSE:
            self._map.centre_on_player()
        elif (meaning := move or action) in DIRECTIONS:
            self._directions[key] = DIRECTIONS[meaning]
        else:
            return False
        return True

    def release(self, key: Key | None) -> None:
        self._directions = {held: step for held, step in self._directions.items() if key not in (None, held)}
        if key in (None, "mouse left"):
            self._dragged_from = None

    def point_at(self, x: int, y: int) -> bool:
        if self._dragged_from:
            self._map.drag(x - self._dragged_from[0], y - self._dragged_from[1])
            self._dragged_from = x, y
        return False

    def advance(self, seconds: float) -> None:
        for right, down in set(self._directions.values()):
            self._map.pan(right * PAN_SPEED * seconds, down * PAN_SPEED * seconds)

    def draw(self, frame: Pixels) -> None:
        self._map.draw(frame)

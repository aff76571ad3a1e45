"""Send each key to what should get it: a report, the top menu, a command of any screen, or the screen."""

from cub3d.devices.events import Key, Pad, Stick
from cub3d.game.app.game import Game
from cub3d.game.input.actions import MENU_MOVES, ZOOM_STEPS, Action, MenuMove
from cub3d.game.input.names import is_escape, look_up
from cub3d.game.screens.controls import ControlsMenu
from cub3d.game.screens.full_map import FullMapMenu
from cub3d.game.screens.menu import Menu
from cub3d.game.screens.pause import PauseMenu

STICK_THRESHOLD = 0.6  # A stick that is pushed this far counts as an arrow key in a menu.


def held_inputs(pad: Pad) -> set[str]:
    return {f"pad {button}" for button in pad.held} | stick_inputs(pad.left)


def stick_inputs(stick: Stick) -> set[str]:
    """Name the direction in which a stick is pushed furthest, if that is far enough."""
    tilts = {"right": stick.x, "left": -stick.x, "up": stick.y, "down": -stick.y}
    return {f"stick {side}" for side, tilt in tilts.items() if STICK_THRESHOLD < tilt == max(tilts.values())}


class Router:
    """Turns the events of a window and a controller into calls on the game. A button counts as a key."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._pointer = 0, 0
        self._knows_pointer = False

    def press(self, key: Key) -> None:
        game = self._game
        game.controls.uses_pad = key.startswith(("pad ", "stick "))
        if not key.startswith("wheel"):  # The wheel reaches a window that does not have the focus.
            game.gain_focus()
        menu = game.menus[-1] if game.menus else None
        action, move = game.bindings.action_of(key), look_up(MENU_MOVES, key)
        if menu and menu.takes_every_key:
            menu.press(key, self._pointer)
        elif action is Action.FULLSCREEN and "alt" in key.modifiers:  # A menu would take Alt+Enter as Enter.
            game.toggle_fullscreen()
        elif game.notices.report and (is_escape(key) or (menu and (move or key == "mouse left"))):
            game.notices.clear()
        elif menu and menu.press(key, self._pointer):
            if action and move not in (None, MenuMove.CHOOSE, MenuMove.BACK):
                game.controls.press(key, action)  # The key may still be held when play goes on.
        elif self._run_global_command(action, menu) or menu:
            pass
        elif game.level:
            self._press_in_play(key, action)
        else:
            game.screen.press(key)

    def release(self, key: Key) -> None:
        self._game.controls.release(key)
        for menu in self._game.menus:
            menu.release(key)

    def point_at(self, x: int, y: int) -> None:
        """Note where the pointer is. If it has moved, select the menu item under it."""
        game = self._game
        has_moved = self._knows_pointer and self._pointer != (x, y)
        self._pointer, self._knows_pointer = (x, y), True
        if has_moved and game.menus and not game.notices.report:
            game.menus[-1].point_at(x, y)

    def forget_pointer(self) -> None:
        """Take the next position as no movement. A window reports one as it releases the pointer."""
        self._knows_pointer = False

    def update_pad(self, pad: Pad) -> None:
        """Take the controller's new state, and press or release whatever has changed."""
        controls = self._game.controls
        if pad != controls.pad:
            before, now, controls.pad = held_inputs(controls.pad), held_inputs(pad), pad
            for name in before - now:
                self.release(Key(name))
            for name in sorted(now - before):
                self.press(Key(name))

    def lose_focus(self) -> None:
        game = self._game
        game.controls.release_all()
        for menu in game.menus:
            menu.release(None)
        game.lose_focus()

    def _press_in_play(self, key: Key, action: Action | None) -> None:
        game = self._game
        if is_escape(key) and game.escape_quits:
            game.host.quit()
        elif is_escape(key):
            game.pause()
        elif key == "mouse left" and not game.holds_mouse:
            game.holds_mouse = True
        elif action is Action.FREE_MOUSE:
            # Alt+Tab leaves the window, so it must never capture the mouse.
            game.holds_mouse = not game.holds_mouse and "alt" not in key.modifiers
        elif action is Action.FULL_MAP and game.level:
            game.open_menu(FullMapMenu(game, game.level))
        elif action is Action.MINIMAP:
            game.shows_minimap = not game.shows_minimap
        elif action in ZOOM_STEPS:
            game.minimap.zoom(ZOOM_STEPS[action])
        elif action:
            game.controls.press(key, action)

    def _run_global_command(self, action: Action | None, menu: Menu | None) -> bool:
        """Do an action that works on any screen, and return whether `action` is one."""
        game = self._game
        match action:
            case Action.FULLSCREEN:
                game.toggle_fullscreen()
            case Action.SCREENSHOT:
                game.host.take_screenshot()
            case Action.SAVE:
                game.quick_save()
            case Action.LOAD:
                game.quick_load()
            case Action.CONTROLS if not isinstance(menu, ControlsMenu):
                game.open_menu(ControlsMenu(game))
            case Action.CONTROLS:
                game.close_menu()
            case Action.PAUSE if isinstance(menu, PauseMenu):
                game.close_menu()
            case Action.PAUSE:
                game.pause()
            case _:
                return False
        return True

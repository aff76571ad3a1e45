"""Where each key goes: to a report, to the top menu, to what works on any screen, or to the stage."""

from cub3d.devices.events import Key, Pad, Stick
from cub3d.game.input.actions import MENU_MOVES, Action, MenuMove
from cub3d.game.input.names import is_escape, look_up
from cub3d.game.playthrough import Playthrough
from cub3d.game.screens.controls import ControlsMenu
from cub3d.game.screens.menu import Menu
from cub3d.game.screens.pause import PauseMenu

PUSHED = 0.6  # a stick this far out steps through a menu


def inputs_of(pad: Pad) -> set[str]:
    return {f"pad {button}" for button in pad.held} | pushes_of(pad.left)


def pushes_of(stick: Stick) -> set[str]:
    sides = {"right": stick.x, "left": -stick.x, "up": stick.y, "down": -stick.y}
    return {f"stick {side}" for side, tilt in sides.items() if tilt > PUSHED and tilt == max(sides.values())}


class Router:
    def __init__(self, game: Playthrough) -> None:
        self._game = game
        self._knows_pointer = False

    def press(self, key: Key) -> None:
        game = self._game
        menu, action, move = (
            game.menus[-1] if game.menus else None,
            game.bindings.action_of(key),
            look_up(MENU_MOVES, key),
        )
        if menu and menu.takes_every_key:
            menu.press(key)
        elif action is Action.FULLSCREEN and "alt" in key.modifiers:  # Alt+Enter, which a menu would take
            game.toggle_fullscreen()
        elif game.notices.report and (is_escape(key) or (menu and (move or key == "mouse left"))):
            game.notices.clear()
        elif menu and menu.press(key):
            if action and move not in (None, MenuMove.CHOOSE, MenuMove.BACK):
                game.controls.press(key, action)  # it may still be held when play goes on
        elif not self._do_anywhere(action, menu) and not menu:
            game.stage.press(key)

    def release(self, key: Key) -> None:
        self._game.controls.release(key)
        for menu in self._game.menus:
            menu.release(key)

    def point_at(self, x: int, y: int) -> None:
        game = self._game
        has_moved = self._knows_pointer and game.pointer != (x, y)
        game.pointer, self._knows_pointer = (x, y), True
        if has_moved and game.menus and not game.notices.report:
            game.menus[-1].point_at(x, y)

    def forget_pointer(self) -> None:
        """A window that lets go of the pointer says where it is, and that must select nothing."""
        self._knows_pointer = False

    def hold_pad(self, pad: Pad) -> None:
        controls = self._game.controls
        if pad != controls.pad:
            before, now, controls.pad = inputs_of(controls.pad), inputs_of(pad), pad
            for name in before - now:
                self.release(Key(name))
            for name in sorted(now - before):
                self.press(Key(name))

    def lose_focus(self) -> None:
        game = self._game
        game.controls.release_all()
        game.holds_mouse = False
        for menu in game.menus:
            menu.release(None)
        game.pause_among_enemies()

    def _do_anywhere(self, action: Action | None, menu: Menu | None) -> bool:
        game = self._game
        match action:
            case Action.FULLSCREEN:
                game.toggle_fullscreen()
            case Action.SCREENSHOT:
                game.host.take_screenshot()
            case Action.SAVE:
                game.saving.quick_save()
            case Action.LOAD:
                game.saving.quick_load()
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

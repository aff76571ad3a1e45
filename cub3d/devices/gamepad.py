"""A game controller, through SDL's controller API. Its buttons stand for keys."""

import math
from typing import Any

from cub3d.devices.events import PadState
from cub3d.sdl import sdl2

DEAD_ZONE = 0.2
BUTTON_KEYS = {
    sdl2.SDL_CONTROLLER_BUTTON_A: "e",
    sdl2.SDL_CONTROLLER_BUTTON_B: "backspace",
    sdl2.SDL_CONTROLLER_BUTTON_X: "space",
    sdl2.SDL_CONTROLLER_BUTTON_Y: "m",
    sdl2.SDL_CONTROLLER_BUTTON_START: "p",
    sdl2.SDL_CONTROLLER_BUTTON_BACK: "f1",
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_UP: "up",
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_DOWN: "down",
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_LEFT: "left",
    sdl2.SDL_CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
TRIGGER_KEYS = {
    sdl2.SDL_CONTROLLER_AXIS_TRIGGERLEFT: "left shift",
    sdl2.SDL_CONTROLLER_AXIS_TRIGGERRIGHT: "space",
}


class Gamepad:
    """Follows the first controller that is plugged in, once `open` has been called."""

    def __init__(self) -> None:
        self._started = False
        self._controller: Any = None

    def open(self) -> None:
        self._started = sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER) == 0

    def read(self) -> PadState:
        """The state as of the last events that the window's loop took in."""
        if self._controller and not sdl2.SDL_GameControllerGetAttached(self._controller):
            self._let_go()
        if self._started and not self._controller:
            known = filter(sdl2.SDL_IsGameController, range(sdl2.SDL_NumJoysticks()))
            self._controller = next(map(sdl2.SDL_GameControllerOpen, known), None)
        if not self._controller:
            return PadState()
        keys = {
            key for b, key in BUTTON_KEYS.items() if sdl2.SDL_GameControllerGetButton(self._controller, b)
        }
        keys |= {key for axis, key in TRIGGER_KEYS.items() if self._axis(axis) > 0.3}
        turn = self._axis(sdl2.SDL_CONTROLLER_AXIS_RIGHTX)
        return PadState(
            forward=-self._axis(sdl2.SDL_CONTROLLER_AXIS_LEFTY),
            strafe=self._axis(sdl2.SDL_CONTROLLER_AXIS_LEFTX),
            turn=turn * abs(turn),  # finer near the centre, for aiming
            keys=frozenset(keys),
        )

    def close(self) -> None:
        self._let_go()
        if self._started:
            sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER)
            self._started = False

    def _let_go(self) -> None:
        if self._controller:
            sdl2.SDL_GameControllerClose(self._controller)
        self._controller = None

    def _axis(self, axis: int) -> float:
        tilt = sdl2.SDL_GameControllerGetAxis(self._controller, axis) / 32767
        return math.copysign(min(1, max(0, abs(tilt) - DEAD_ZONE) / (1 - DEAD_ZONE)), tilt)

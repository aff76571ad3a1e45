"""A game controller, through SDL's controller API."""

import math
from typing import Any

from cub3d.devices.events import PAD_BUTTONS, Pad, Stick
from cub3d.devices.sdl import sdl2

# On each axis, out of 32,767. SDL says that a stick rests within about 8,000, and XInput allows it 8,689.
DEAD_ZONE = 8700
FULL_TILT = 29000  # short of the end, so that a diagonal on a round gate is full speed too
TRIGGER_PRESS, TRIGGER_RELEASE = 10000, 6000  # apart, so that a finger resting between them does not chatter


class Gamepad:
    """Follows the first controller that is plugged in, once `open` has been called."""

    def __init__(self) -> None:
        self._started = False
        self._controller: Any = None
        self._held: frozenset[str] = frozenset()

    def open(self) -> None:
        # Or Nintendo's buttons would go by their letters, which are swapped.
        sdl2.SDL_SetHint(b"SDL_GAMECONTROLLER_USE_BUTTON_LABELS", b"0")
        self._started = sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER) == 0

    def poll(self) -> Pad:
        """The state as of the last events that the window's loop took in."""
        if self._controller and not sdl2.SDL_GameControllerGetAttached(self._controller):
            self._let_go()
        if self._started and not self._controller:
            known = filter(sdl2.SDL_IsGameController, range(sdl2.SDL_NumJoysticks()))
            self._controller = next(map(sdl2.SDL_GameControllerOpen, known), None)
        if not self._controller:
            return Pad()
        self._held = frozenset(filter(self._is_held, PAD_BUTTONS))
        left = Stick(self._tilt(sdl2.SDL_CONTROLLER_AXIS_LEFTX), -self._tilt(sdl2.SDL_CONTROLLER_AXIS_LEFTY))
        right = Stick(
            self._tilt(sdl2.SDL_CONTROLLER_AXIS_RIGHTX), -self._tilt(sdl2.SDL_CONTROLLER_AXIS_RIGHTY)
        )
        return Pad(left, right, self._held)

    def close(self) -> None:
        self._let_go()
        if self._started:
            sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER)
            self._started = False

    def _let_go(self) -> None:
        if self._controller:
            sdl2.SDL_GameControllerClose(self._controller)
        self._controller, self._held = None, frozenset()

    def _is_held(self, name: str) -> bool:
        known_as = PAD_BUTTONS[name].encode()
        if name.endswith("trigger"):
            axis = sdl2.SDL_GameControllerGetAxisFromString(known_as)
            pull: int = sdl2.SDL_GameControllerGetAxis(self._controller, axis)
            return pull > (TRIGGER_RELEASE if name in self._held else TRIGGER_PRESS)
        button = sdl2.SDL_GameControllerGetButtonFromString(known_as)
        return bool(sdl2.SDL_GameControllerGetButton(self._controller, button))

    def _tilt(self, axis: int) -> float:
        tilt = sdl2.SDL_GameControllerGetAxis(self._controller, axis)
        return math.copysign(min(1, max(0, abs(tilt) - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE)), tilt)

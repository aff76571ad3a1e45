"""A game controller, through SDL's controller API."""

import math
from typing import Any

from cub3d.devices.events import PAD_BUTTONS, Pad, Stick
from cub3d.devices.sdl import sdl2

# SDL reports each axis of a stick or trigger as a value up to 32,767.
# A stick at rest may be this far off centre: SDL's manual says about 8,000, and XInput allows 8,689.
DEAD_ZONE = 8700
# A stick moves within a circle, so neither axis reaches its end on a diagonal. Counting this as full tilt
# makes a diagonal full speed too.
FULL_TILT = 29000
# The two thresholds differ, so that a trigger held near one does not flicker on and off.
TRIGGER_PRESS, TRIGGER_RELEASE = 10000, 6000


class Gamepad:
    """Reads the first controller that is plugged in, once `open` has been called."""

    def __init__(self) -> None:
        self._started = False
        self._controller: Any = None
        self._held: frozenset[str] = frozenset()

    def open(self) -> None:
        # Name buttons by position. Nintendo's controllers have A and B, and X and Y, the other way round.
        sdl2.SDL_SetHint(b"SDL_GAMECONTROLLER_USE_BUTTON_LABELS", b"0")
        self._started = sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER) == 0

    def poll(self) -> Pad:
        """Return the controller's state, which SDL updates whenever the window polls for events."""
        if self._controller and not sdl2.SDL_GameControllerGetAttached(self._controller):
            self._close_controller()
        if self._started and not self._controller:
            supported = filter(sdl2.SDL_IsGameController, range(sdl2.SDL_NumJoysticks()))
            self._controller = next(map(sdl2.SDL_GameControllerOpen, supported), None)
        if not self._controller:
            return Pad()
        self._held = frozenset(filter(self._is_held, PAD_BUTTONS))
        left = Stick(self._tilt(sdl2.SDL_CONTROLLER_AXIS_LEFTX), -self._tilt(sdl2.SDL_CONTROLLER_AXIS_LEFTY))
        right = Stick(
            self._tilt(sdl2.SDL_CONTROLLER_AXIS_RIGHTX), -self._tilt(sdl2.SDL_CONTROLLER_AXIS_RIGHTY)
        )
        return Pad(left, right, self._held)

    def close(self) -> None:
        self._close_controller()
        if self._started:
            sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER)
            self._started = False

    def _close_controller(self) -> None:
        if self._controller:
            sdl2.SDL_GameControllerClose(self._controller)
        self._controller, self._held = None, frozenset()

    def _is_held(self, name: str) -> bool:
        sdl_name = PAD_BUTTONS[name].encode()
        if name.endswith("trigger"):
            axis = sdl2.SDL_GameControllerGetAxisFromString(sdl_name)
            pull: int = sdl2.SDL_GameControllerGetAxis(self._controller, axis)
            return pull > (TRIGGER_RELEASE if name in self._held else TRIGGER_PRESS)
        button = sdl2.SDL_GameControllerGetButtonFromString(sdl_name)
        return bool(sdl2.SDL_GameControllerGetButton(self._controller, button))

    def _tilt(self, axis: int) -> float:
        """Read an axis as a value from -1 to 1, which is 0 throughout the dead zone."""
        tilt = sdl2.SDL_GameControllerGetAxis(self._controller, axis)
        return math.copysign(min(1, max(0, abs(tilt) - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE)), tilt)

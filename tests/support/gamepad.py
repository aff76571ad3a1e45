"""A virtual game controller, which SDL reports as it would a real one."""

from cub3d.devices.gamepad import Gamepad
from cub3d.devices.sdl import sdl2

# In the order of SDL_GameControllerButton.
BUTTONS = ["a", "b", "x", "y", "back", None, "start", "left stick", "right stick", "left shoulder"]
BUTTONS += ["right shoulder", "dpad up", "dpad down", "dpad left", "dpad right"]
RELEASED = -32768  # a trigger's raw value


class VirtualGamepad:
    def __init__(self):
        self.gamepad = Gamepad()
        self.gamepad.open()
        self.index = sdl2.SDL_JoystickAttachVirtual(sdl2.SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0)
        self.stick = sdl2.SDL_JoystickOpen(self.index)
        self.hold()

    def hold(self, sticks=(0, 0, 0, 0), triggers=(RELEASED, RELEASED), button=None):
        """Set the raw axes and hold at most one button. Returns what `Gamepad` then reads."""
        for axis, value in enumerate([*sticks, *triggers]):
            sdl2.SDL_JoystickSetVirtualAxis(self.stick, axis, value)
        for number in range(len(BUTTONS)):
            sdl2.SDL_JoystickSetVirtualButton(self.stick, number, number == button)
        sdl2.SDL_JoystickUpdate()
        return self.gamepad.poll()

"""A virtual controller, read through SDL."""

import math

import pytest

from cub3d.devices.events import PAD_BUTTONS, Pad
from cub3d.devices.gamepad import Gamepad
from cub3d.devices.sdl import sdl2

# In the order of SDL_GameControllerButton.
BUTTONS = ["a", "b", "x", "y", "back", None, "start", "left stick", "right stick", "left shoulder"]
BUTTONS += ["right shoulder", "dpad up", "dpad down", "dpad left", "dpad right"]
RELEASED = -32768  # a trigger's raw value


class Hand:
    def __init__(self):
        self.gamepad = Gamepad()
        self.gamepad.open()
        self.index = sdl2.SDL_JoystickAttachVirtual(sdl2.SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0)
        self.stick = sdl2.SDL_JoystickOpen(self.index)
        self.hold()

    def hold(self, sticks=(0, 0, 0, 0), triggers=(RELEASED, RELEASED), button=None):
        for axis, value in enumerate([*sticks, *triggers]):
            sdl2.SDL_JoystickSetVirtualAxis(self.stick, axis, value)
        for number in range(len(BUTTONS)):
            sdl2.SDL_JoystickSetVirtualButton(self.stick, number, number == button)
        sdl2.SDL_JoystickUpdate()
        return self.gamepad.poll()


@pytest.fixture
def hand(monkeypatch):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    hand = Hand()
    yield hand
    hand.gamepad.close()


def test_each_button_has_its_own_name(hand):
    assert [hand.hold(button=n).held for n in range(len(BUTTONS))] == [{name} - {None} for name in BUTTONS]
    assert hand.hold(triggers=(32767, RELEASED)).held == {"left trigger"}
    assert hand.hold(triggers=(RELEASED, 32767)).held == {"right trigger"}
    assert set(PAD_BUTTONS) == {*BUTTONS, "left trigger", "right trigger"} - {None}


def test_a_trigger_held_part_way_does_not_chatter(hand):
    pulls = [0.25, 0.35, 0.25, 0.35, 0.1, 0.25]
    held = [bool(hand.hold(triggers=(RELEASED + round(65535 * pull), RELEASED)).held) for pull in pulls]
    assert held == [False, True, True, True, False, False]


@pytest.mark.parametrize("sticks", [(8000, 8000, -8000, -8000), (-8689, 0, 0, 8689)])
def test_sticks_that_rest_off_centre_are_at_rest(hand, sticks):
    assert hand.hold(sticks) == Pad()


def test_right_and_up_are_positive_and_a_diagonal_is_full_speed(hand):
    assert hand.hold((32767, 0, 0, -32768))[:2] == ((1, 0), (0, 1))
    assert hand.hold((0, 32767, -32768, 0))[:2] == ((0, -1), (-1, 0))
    assert math.hypot(*hand.hold((23170, 23170, 0, 0)).left) == pytest.approx(1, abs=0.02)
    assert 0 < hand.hold((9000, 0, 0, 0)).left.x < 0.02


def test_unplugging_lets_go_of_everything(hand):
    assert hand.hold((32767, 0, 0, 0), button=0) != Pad()
    sdl2.SDL_JoystickDetachVirtual(hand.index)
    assert hand.gamepad.poll() == Pad()

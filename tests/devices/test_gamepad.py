"""A virtual controller, read through SDL."""

import math

import pytest

from cub3d.devices.events import PAD_BUTTONS, Pad
from cub3d.devices.sdl import sdl2
from tests.support.gamepad import BUTTONS, RELEASED, VirtualGamepad


@pytest.fixture
def controller(monkeypatch):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    controller = VirtualGamepad()
    yield controller
    controller.gamepad.close()


def test_each_button_has_its_own_name(controller):
    assert [controller.hold(button=n).held for n in range(len(BUTTONS))] == [
        {name} - {None} for name in BUTTONS
    ]
    assert controller.hold(triggers=(32767, RELEASED)).held == {"left trigger"}
    assert controller.hold(triggers=(RELEASED, 32767)).held == {"right trigger"}
    assert set(PAD_BUTTONS) == {*BUTTONS, "left trigger", "right trigger"} - {None}


def test_a_trigger_held_part_way_does_not_chatter(controller):
    pulls = [0.25, 0.35, 0.25, 0.35, 0.1, 0.25]
    held = [bool(controller.hold(triggers=(RELEASED + round(65535 * pull), RELEASED)).held) for pull in pulls]
    assert held == [False, True, True, True, False, False]


@pytest.mark.parametrize("sticks", [(8000, 8000, -8000, -8000), (-8689, 0, 0, 8689)])
def test_sticks_that_rest_off_centre_are_at_rest(controller, sticks):
    assert controller.hold(sticks) == Pad()


def test_right_and_up_are_positive_and_a_diagonal_is_full_speed(controller):
    assert controller.hold((32767, 0, 0, -32768))[:2] == ((1, 0), (0, 1))
    assert controller.hold((0, 32767, -32768, 0))[:2] == ((0, -1), (-1, 0))
    assert math.hypot(*controller.hold((23170, 23170, 0, 0)).left) == pytest.approx(1, abs=0.02)
    assert 0 < controller.hold((9000, 0, 0, 0)).left.x < 0.02


def test_unplugging_lets_go_of_everything(controller):
    assert controller.hold((32767, 0, 0, 0), button=0) != Pad()
    sdl2.SDL_JoystickDetachVirtual(controller.index)
    assert controller.gamepad.poll() == Pad()

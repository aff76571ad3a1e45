"""From held actions, the mouse and the sticks to a tick's command."""

import pytest

import cub3d
from cub3d.devices.events import Pad, Stick
from cub3d.game.input.actions import Action
from cub3d.game.input.controls import Controls
from tests.support.scenes import HEADER, ROOM, write


@pytest.fixture
def world():
    return cub3d.World(cub3d.load(write("room.cub", f"{HEADER}\n{ROOM}")))


@pytest.mark.parametrize(("inverted", "sign"), [(False, 1), (True, -1)])
def test_the_left_stick_walks_and_the_right_stick_aims_finely_near_its_centre(world, inverted, sign):
    controls = Controls()
    controls.pad, controls.inverts_look = Pad(Stick(0.25, 0.75), Stick(-0.5, 0.5)), inverted
    command = controls.take_command(world)
    assert (command.strafe, command.forward, command.turn, command.look) == (0.25, 0.75, -0.25, 0.1 * sign)


def test_the_mouse_turns_by_its_distance_once_and_a_false_jump_is_ignored(world):
    controls, angle = Controls(), world.pose.angle
    controls.move_mouse(40, -20)
    controls.move_mouse(5000, 0)
    for _ in range(2):
        world.step(controls.take_command(world))
    assert (world.pose.angle - angle, world.pitch) == pytest.approx((0.1, 0.05), abs=1e-4)
    controls.press("end", Action.LOOK_AHEAD)
    world.step(controls.take_command(world))
    assert world.pitch == pytest.approx(0, abs=1e-4)


def test_use_acts_once_while_held_and_a_tap_within_a_tick_counts(world):
    controls = Controls()
    controls.press("e", Action.USE)
    controls.press("space", Action.FIRE)
    controls.release("space")
    commands = [controls.take_command(world) for _ in range(2)]
    assert [(command.use, command.fire) for command in commands] == [(True, True), (False, False)]

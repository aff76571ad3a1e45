"""Actions, the mouse and the sticks, gathered into one Command a tick."""

from typing import NamedTuple

from cub3d.devices.events import Pad
from cub3d.game.input.actions import Action
from cub3d.sim._body import TURN_PER_TICK
from cub3d.sim.world import WEAPONS, Command, World

RADIANS_A_PIXEL = 0.0025
MAX_MOTION = 600  # pixels in one event; virtual machines report jumps far beyond any hand
LOOK_RATE = 0.4  # of the rate of turning, for keys and the stick: the whole range of pitch is small


class MouseLook(NamedTuple):
    """Mouse motion that no tick has taken yet, in radians."""

    right: float = 0.0
    up: float = 0.0


class Controls:
    def __init__(self) -> None:
        self.pad = Pad()
        self.mouse_look = MouseLook()
        self.mouse_speed, self.inverts_look = 1.0, False
        self._held: dict[str, Action] = {}  # by the input that holds it
        self._tapped: set[Action] = set()  # so that a press shorter than a tick still counts

    def press(self, key: str, action: Action) -> None:
        self._held[key] = action
        self._tapped.add(action)

    def release(self, key: str) -> None:
        self._held.pop(key, None)

    def move_mouse(self, right: int, down: int) -> None:
        if max(abs(right), abs(down)) <= MAX_MOTION:
            step = RADIANS_A_PIXEL * self.mouse_speed
            self.mouse_look = MouseLook(
                self.mouse_look.right + right * step, self.mouse_look.up - down * step * self._upward
            )

    def forget_taps(self) -> None:
        """Drop what was meant for a screen that took no command."""
        self._tapped.clear()
        self.mouse_look = MouseLook()

    def release_all(self) -> None:
        self._held.clear()
        self.forget_taps()

    def take_command(self, world: World) -> Command:
        down = self._tapped.union(self._held.values())
        walk, aim = self.pad.left, self.pad.right

        def between(more: Action, less: Action) -> int:
            return (more in down) - (less in down)

        # The stick is squared, to be finer near its centre.
        turn = between(Action.TURN_RIGHT, Action.TURN_LEFT) + aim.x * abs(aim.x)
        look = LOOK_RATE * (between(Action.LOOK_UP, Action.LOOK_DOWN) + aim.y * abs(aim.y) * self._upward)
        tilt = -world.pitch if Action.LOOK_AHEAD in down else self.mouse_look.up
        command = Command(
            forward=between(Action.FORWARD, Action.BACKWARD) + walk.y,
            strafe=between(Action.STEP_RIGHT, Action.STEP_LEFT) + walk.x,
            turn=turn + self.mouse_look.right / TURN_PER_TICK,
            use=Action.USE in self._tapped,
            fire=Action.FIRE in down,
            run=Action.RUN in down,
            look=look + tilt / TURN_PER_TICK,
            jump=Action.JUMP in down,
            crouch=Action.CROUCH in down,
            weapon=self._chosen_weapon(world),
        )
        self.forget_taps()
        return command

    @property
    def _upward(self) -> int:
        return -1 if self.inverts_look else 1

    def _chosen_weapon(self, world: World) -> int:
        if not self._tapped:
            return 0
        if Action.NEXT_WEAPON in self._tapped:
            owned = world.weapons
            return WEAPONS.index(owned[(owned.index(world.weapon) + 1) % len(owned)]) + 1
        return next((number for number, name in enumerate(WEAPONS, 1) if Action(name) in self._tapped), 0)

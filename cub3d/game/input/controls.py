"""Collect the held actions, the mouse and the sticks into one `Command` for each tick."""

from typing import NamedTuple

from cub3d.devices.events import Pad
from cub3d.game.input.actions import Action
from cub3d.sim._body import TURN_PER_TICK
from cub3d.sim.world import WEAPONS, Command, World

RADIANS_PER_PIXEL = 0.0025
MAX_MOTION = 600  # We ignore an event of more pixels than this. Virtual machines report such false jumps.
LOOK_RATE = 0.4  # Keys and sticks look up and down at this share of the turning speed, as pitch is limited.
WEAPON_STEPS = {Action.NEXT_WEAPON: 1, Action.PREVIOUS_WEAPON: -1}


class MouseLook(NamedTuple):
    """Mouse motion that no tick has used yet, in radians."""

    right: float = 0.0
    up: float = 0.0


class Controls:
    """What the player is holding and has done since the last tick."""

    def __init__(self) -> None:
        self.pad = Pad()
        self.mouse_look = MouseLook()
        self.mouse_speed, self.inverts_look = 1.0, False
        self.always_runs, self.has_vertical_mouse_look = False, True
        self.uses_pad = False  # Whether the last press came from the controller.
        self._held: dict[str, Action] = {}  # The keys are the inputs that are held down.
        self._tapped: set[Action] = set()  # Actions pressed since the last tick count even if released.
        self._weapon_steps = 0  # These are counted, as the wheel can turn by several notches within a tick.
        self._weapon_in_hand = self._last_weapon = ""
        self._must_level_view = False

    def press(self, key: str, action: Action) -> None:
        self._held[key] = action
        self._tapped.add(action)
        self._weapon_steps += WEAPON_STEPS.get(action, 0)

    def release(self, key: str) -> None:
        self._held.pop(key, None)

    def level_view(self) -> None:
        """Look straight ahead on the next tick, even if a menu is open until then."""
        self._must_level_view = True

    def move_mouse(self, right: int, down: int) -> None:
        if max(abs(right), abs(down)) <= MAX_MOTION:
            step = RADIANS_PER_PIXEL * self.mouse_speed
            down *= self.has_vertical_mouse_look
            self.mouse_look = MouseLook(
                self.mouse_look.right + right * step, self.mouse_look.up - down * step * self._look_sign
            )

    def forget_taps(self) -> None:
        """Drop the presses and the mouse motion since the last tick. Held actions stay held."""
        self._tapped.clear()
        self._weapon_steps = 0
        self.mouse_look = MouseLook()

    def release_all(self) -> None:
        self._held.clear()
        self.forget_taps()

    def take_command(self, world: World) -> Command:
        """Return the command for the next tick, and use up the presses and the mouse motion."""
        down = self._tapped.union(self._held.values())
        walk, aim = self.pad.left, self.pad.right

        def axis(positive: Action, negative: Action) -> int:
            return (positive in down) - (negative in down)

        # Squaring the stick's tilt gives finer aim near its centre.
        turn = axis(Action.TURN_RIGHT, Action.TURN_LEFT) + aim.x * abs(aim.x)
        look = LOOK_RATE * (axis(Action.LOOK_UP, Action.LOOK_DOWN) + aim.y * abs(aim.y) * self._look_sign)
        tilt = -world.pitch if Action.LOOK_AHEAD in down or self._must_level_view else self.mouse_look.up
        self._must_level_view = False
        command = Command(
            forward=axis(Action.FORWARD, Action.BACKWARD) + walk.y,
            strafe=axis(Action.STEP_RIGHT, Action.STEP_LEFT) + walk.x,
            turn=turn + self.mouse_look.right / TURN_PER_TICK,
            use=Action.USE in self._tapped,
            fire=Action.FIRE in down,
            run=(Action.RUN in down) != self.always_runs,
            look=look + tilt / TURN_PER_TICK,
            jump=Action.JUMP in down,
            crouch=Action.CROUCH in down,
            weapon=self._chosen_weapon(world),
        )
        self.forget_taps()
        return command

    @property
    def _look_sign(self) -> int:
        return -1 if self.inverts_look else 1

    def _chosen_weapon(self, world: World) -> int:
        """Return the number of the weapon to switch to, counted from 1, or 0 for no change."""
        if world.weapon != self._weapon_in_hand:
            self._weapon_in_hand, self._last_weapon = world.weapon, self._weapon_in_hand
        if not self._tapped:
            return 0
        if self._weapon_steps:
            owned = world.weapons
            return WEAPONS.index(owned[(owned.index(world.weapon) + self._weapon_steps) % len(owned)]) + 1
        if Action.LAST_WEAPON in self._tapped and self._last_weapon:
            return WEAPONS.index(self._last_weapon) + 1
        return next((number for number, name in enumerate(WEAPONS, 1) if Action(name) in self._tapped), 0)

"""Keys, mouse and controller, gathered into one Command a tick."""

from cub3d.devices.events import PadState
from cub3d.sim._tick import RADIANS_A_TURN
from cub3d.sim.world import Command

RADIANS_A_PIXEL = 0.0025
MAX_MOTION = 600  # pixels in one event; virtual machines report jumps far beyond any hand


class Controls:
    def __init__(self) -> None:
        self.pad = PadState()
        self.look = 0.0  # radians of mouse motion that no tick has taken yet
        self._held: set[str] = set()
        self._tapped: set[str] = set()  # so that a press shorter than a tick still counts

    def press(self, key: str) -> None:
        self._held.add(key)
        self._tapped.add(key)

    def release(self, key: str) -> None:
        self._held.discard(key)

    def move_mouse(self, pixels: int) -> None:
        if abs(pixels) <= MAX_MOTION:
            self.look += pixels * RADIANS_A_PIXEL

    def forget_taps(self) -> None:
        """Drop what was meant for a screen that took no command."""
        self._tapped.clear()
        self.look = 0.0

    def release_all(self) -> None:
        self._held.clear()
        self.forget_taps()

    def take_command(self) -> Command:
        down = self._held | self._tapped

        def any_of(*keys: str) -> bool:
            return not down.isdisjoint(keys)

        command = Command(
            forward=any_of("w", "up") - any_of("s", "down") + self.pad.forward,
            strafe=any_of("d") - any_of("a") + self.pad.strafe,
            turn=any_of("right") - any_of("left") + self.pad.turn + self.look / RADIANS_A_TURN,
            use="e" in self._tapped,
            fire=any_of("space", "click"),
            run=any_of("left shift", "right shift"),
        )
        self.forget_taps()
        return command

"""Move the player by small steps, whatever the program's speed."""

from collections.abc import Callable

from cub3d.tester.running.session import FEW_COLUMNS, ProgramRun
from cub3d.tester.vision.walls import same_frames

HOLDS = (0, 0, 0.001, 0.004, 0.012, 0.03, 0.07, 0.15, 0.3, 0.6, 1.2)  # seconds
MAX_TAPS, MAX_LONG_PRESSES = 8, 6


class Nudger:
    """Presses one key, a little longer each time that the press has too small an effect.

    Some programs react only to taps and others only to held keys, so the number of taps grows too.
    """

    def __init__(self, session: ProgramRun, key: str) -> None:
        self.session, self.key, self.level = session, key, 0

    def press(self) -> None:
        for _ in range(min(self.level + 1, MAX_TAPS)):
            self.session.tap(self.key)
        if HOLDS[self.level]:
            self.session.press(self.key, HOLDS[self.level])
        self.session.wait(0.02)
        self.session.check_health()

    def press_until(self, has_moved: Callable[[], bool], repeats: int = 1) -> int:
        """Press until `has_moved` says so, and return the number of presses. Return 0 if it never does.

        Each length of press is tried `repeats` times.
        """
        presses = 0
        while self.level < len(HOLDS) - 1:
            self.press()
            presses += 1
            if has_moved():
                return presses
            self.level += presses % repeats == 0
        for _ in range(MAX_LONG_PRESSES):  # A slow program gets more, for as long as its picture changes.
            before = self.session.grab(FEW_COLUMNS)
            self.press()
            presses += 1
            if self.session.wait(self.session.program.response_seconds / 4, has_moved):
                return presses
            if same_frames(before, self.session.grab(FEW_COLUMNS)):
                break
        return 0

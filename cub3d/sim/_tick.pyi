from cub3d.sim._state import State

RADIANS_A_TURN: float
RELOAD_TICKS: int

def tick(
    state: State, forward: float, strafe: float, turn: float, use: bool, fire: bool, run: bool
) -> None: ...

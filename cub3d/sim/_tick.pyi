from cub3d.sim._state import StateOwner
from cub3d.sim.world import Command

RADIANS_A_TURN: float
RELOAD_TICKS: int

def tick(owner: StateOwner, command: Command) -> None: ...

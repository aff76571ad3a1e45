from cub3d.sim._state import StateOwner
from cub3d.sim.world import Command

def tick(owner: StateOwner, command: Command) -> None: ...

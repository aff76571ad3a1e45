from cub3d.sim._state import StateOwner

USE_ACTIONS: tuple[str, ...]

def use_target(owner: StateOwner) -> tuple[int, int, int, int]: ...

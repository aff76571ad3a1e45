from cub3d.sim._state import StateOwner

RADIANS_A_TURN: float
RELOAD_TICKS: int

def tick(
    owner: StateOwner,
    forward: float,
    strafe: float,
    turn: float,
    use: bool,
    fire: bool,
    run: bool,
    look: float,
    jump: bool,
    crouch: bool,
) -> None: ...
def place(owner: StateOwner, x: float, y: float, angle: float) -> None: ...
def tilt(owner: StateOwner, pitch: float) -> None: ...

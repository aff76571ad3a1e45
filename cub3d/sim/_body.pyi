TURN_PER_TICK: float
MAX_PITCH: float

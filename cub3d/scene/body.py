"""What the player's body can do, in cells. The simulation and the checks of reach both go by it."""

STEP = 0.25  # is walked up
LEDGE = 0.5  # is jumped onto
STANDING_ROOM = 0.7
CROUCHING_ROOM = 0.4

"""The limits of the player's body, in cells. The simulation and the reachability checks share them."""

STEP = 0.25  # the highest step that the player can walk up
LEDGE = 0.5  # the highest ledge that the player can jump onto
STANDING_ROOM = 0.7  # the headroom that the player needs to stand
CROUCHING_ROOM = 0.4  # the headroom that the player needs to crouch

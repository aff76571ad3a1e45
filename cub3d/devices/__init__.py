"""The window, the sound and the game controller, through SDL."""

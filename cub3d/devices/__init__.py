"""The window, the sound and the game controller. This is the only package that uses SDL."""

"""What the player sees, with a file for each screen.

One `GameScreen` fills the window at a time, and a stack of `Menu`s may lie over it. A menu reaches the rest
of the game only through the `GameContext` protocol in `menu.py`.
"""

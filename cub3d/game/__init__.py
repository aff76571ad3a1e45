"""The game. Each of these packages imports only those below it in the list.

app      joins the rest together, and to a window
screens  what the player sees: the level in play, the cutscenes and the menus
storage  the player's saves, settings and records
model    runs, the campaign and a level in play
input    keys, buttons and sticks, and the actions that they are bound to
"""

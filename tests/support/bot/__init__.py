"""A player for the tests. It knows the map and where the enemies are, but acts through Commands alone.

`goals` says what must be done, from the proof of the level. `navigation` finds routes, `mover` follows them,
`fighter` fights, and `player` chooses among these. `tactics` has the cheap ways to play.

To try a level: python -m tests.support.bot MAP
"""

from tests.support.bot.navigation import cell_of
from tests.support.bot.player import Bot
from tests.support.bot.runs import commands, play

__all__ = ["Bot", "cell_of", "commands", "play"]

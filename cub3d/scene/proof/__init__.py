"""Prove that a level can be won, or find what stands in the way. Callers need only `prove`.

The level becomes a directed graph, which is searched with these terms:

- A node is a region: cells among which the player can move freely in both directions.
- A flag is a fact that play can change, such as "the red key has been taken".
- A condition is a Boolean formula over the flags. It is passed around as an int, such as NEVER or ALWAYS.
- A state is a node together with a value for every flag.
- An edge is a move to another node, or an action that changes a flag. Its guard is the condition on which it
  can be taken, and its grade says how sure it is that a player can take it.

Read the modules in this order: `level` (the map), `flags`, `graph` (the edges, with the help of `places` and
`leaps`), `search` (which states can be reached, and which can win), `faults` and `solution` (the messages),
and `verdict`, which runs them all.
"""

from cub3d.scene.proof.faults import LevelWarning
from cub3d.scene.proof.solution import Step
from cub3d.scene.proof.verdict import Proof, prove

__all__ = ["LevelWarning", "Proof", "Step", "prove"]

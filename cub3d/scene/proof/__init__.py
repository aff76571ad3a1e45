"""Prove that a level can be won, or find what stands in the way. `prove` is the way in.

Each module builds on those before it: `level` (the map), `flags` (what play can change), `places`, `leaps`
and `graph` (what the player can do), `search` (which states can be reached, and which can win), `faults` and
`solution` (the words).
"""

from cub3d.scene.proof.faults import Finding
from cub3d.scene.proof.solution import Step
from cub3d.scene.proof.verdict import Proof, prove

__all__ = ["Finding", "Proof", "Step", "prove"]

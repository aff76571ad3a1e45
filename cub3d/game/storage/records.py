"""How far the player has come in the campaign, and the best result in each level."""

from typing import ClassVar

from msgspec import Struct, field
from msgspec.structs import astuple, replace

from cub3d.game.run import Count, Kit
from cub3d.game.storage.documents import Document


class Result(Struct, frozen=True):
    ticks: Count
    score: Count  # what was gained in the level
    kills: Count
    treasure: Count
    secrets: Count

    def best_with(self, other: "Result") -> "Result":
        """The best of each figure."""
        return Result(min(self.ticks, other.ticks), *map(max, astuple(self)[1:], astuple(other)[1:]))


class Records(Document, frozen=True):
    NOUN: ClassVar[str] = "records"
    VERSION: ClassVar[int] = 1

    reached: dict[str, Kit] = field(default_factory=dict)  # by level: what was last brought into it
    best: dict[str, dict[str, Result]] = field(default_factory=dict)  # by level, and then by difficulty

    def best_in(self, level: str, difficulty: str) -> Result | None:
        return self.best.get(level, {}).get(difficulty)

    def having_reached(self, level: str, kit: Kit) -> "Records":
        return replace(self, reached=self.reached | {level: kit})

    def having_won(self, level: str, difficulty: str, result: Result) -> "Records":
        best = result.best_with(self.best_in(level, difficulty) or result)
        return replace(self, best=self.best | {level: self.best.get(level, {}) | {difficulty: best}})

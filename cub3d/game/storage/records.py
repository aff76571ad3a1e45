"""How far the player has come in the campaign, and the best result in each level."""

from typing import ClassVar

from msgspec import field
from msgspec.structs import replace

from cub3d.game.model.run import Inventory, LevelResult
from cub3d.game.storage.documents import Document


class Records(Document, frozen=True):
    NOUN: ClassVar[str] = "records"
    VERSION: ClassVar[int] = 1

    # For each level that has been reached, what the player last brought into it.
    reached: dict[str, Inventory] = field(default_factory=dict)
    # The best result, by level and then by difficulty.
    best: dict[str, dict[str, LevelResult]] = field(default_factory=dict)

    def best_in(self, level: str, difficulty: str) -> LevelResult | None:
        return self.best.get(level, {}).get(difficulty)

    def with_level_reached(self, level: str, inventory: Inventory) -> "Records":
        return replace(self, reached=self.reached | {level: inventory})

    def with_level_won(self, level: str, difficulty: str, result: LevelResult) -> "Records":
        best = result.best_with(self.best_in(level, difficulty) or result)
        return replace(self, best=self.best | {level: self.best.get(level, {}) | {difficulty: best}})

"""How far the player has come in the campaign, and the best result in each level."""

from pathlib import Path
from typing import Any, ClassVar

from msgspec import field
from msgspec.structs import replace

from cub3d.game.model.campaign import Chapter, chapters
from cub3d.game.model.run import Inventory, LevelResult
from cub3d.game.storage.documents import Document

BestResults = dict[str, dict[str, LevelResult]]  # The keys are the level's name, and then the difficulty.


class Records(Document, frozen=True):
    NOUN: ClassVar[str] = "records"
    VERSION: ClassVar[int] = 2

    # For each level that has been reached, what the player last brought into it.
    reached: dict[str, Inventory] = field(default_factory=dict)
    best: BestResults = field(default_factory=dict)
    # The levels of release 1.1 had the same names but were shorter, so their results are kept apart.
    old_best: BestResults = field(default_factory=dict)

    @classmethod
    def migrate(cls, fields: dict[str, Any], version: int, path: Path) -> dict[str, Any]:
        if version == 1 and "best" in fields:
            fields["old_best"] = fields.pop("best")
        return fields

    def results_in(self, level: str, is_old: bool = False) -> dict[str, LevelResult]:
        """Return a level's best result on each difficulty on which it has been won.

        With `is_old`, these are the results in the level of that name that release 1.1 had.
        """
        return (self.old_best if is_old else self.best).get(level, {})

    def open_chapters(self) -> tuple[Chapter, ...]:
        """List the levels up to the furthest one reached, with any that a later release put before it."""
        reached = (number for number, chapter in enumerate(chapters(), 1) if chapter.name in self.reached)
        return chapters()[: max(reached, default=1)]

    def inventory_for(self, chapter: Chapter) -> Inventory | None:
        """Return what the player last brought into this level, or else into the nearest one before it."""
        earlier = chapters()[chapters().index(chapter) :: -1]
        return next((self.reached[each.name] for each in earlier if each.name in self.reached), None)

    def with_level_reached(self, level: str, inventory: Inventory) -> "Records":
        return replace(self, reached=self.reached | {level: inventory})

    def with_level_won(
        self, level: str, difficulty: str, result: LevelResult, is_old: bool = False
    ) -> "Records":
        results = self.results_in(level, is_old)
        change = {level: results | {difficulty: result.best_with(results.get(difficulty, result))}}
        if is_old:
            return replace(self, old_best=self.old_best | change)
        return replace(self, best=self.best | change)

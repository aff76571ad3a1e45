from typing import final

from cub3d.envs._levels import LevelGenerator
from cub3d.envs._rules import TickRules
from cub3d.envs.options import Options

EVENTS: tuple[str, ...]

@final
class EpisodeRules:
    def __new__(
        cls, options: Options, tick_rules: TickRules, generator: LevelGenerator | None, max_steps: int
    ) -> EpisodeRules: ...

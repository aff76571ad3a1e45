from typing import final

from cub3d.envs.options import Options

@final
class SetupOwner:
    def __new__(cls, options: Options, max_steps: int) -> SetupOwner: ...

"""Gymnasium environments. Importing this registers them, as `cub3d/Maze-v0` and so on."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.msg = f"{error.msg}: cub3d.envs needs cub3d's extra `gym`"
    raise

from cub3d.envs.tasks import TASKS

for _name in TASKS:
    gymnasium.register(
        f"cub3d/{_name}-v0",
        entry_point="cub3d.envs.single:Environment",
        vector_entry_point="cub3d.envs.vector:VectorEnvironment",
        kwargs={"task": _name},
    )

"""Gymnasium environments. Importing this package registers them, as `cub3d/Maze-v0` and so on."""

try:
    import gymnasium  # noqa: F401
except ModuleNotFoundError as error:
    error.msg = f"{error.msg}: cub3d.envs needs cub3d's extra `gym`"
    raise

from cub3d.envs._episode import EVENTS
from cub3d.envs.specs import register
from cub3d.envs.task import Task
from cub3d.envs.tasks import TASKS
from cub3d.envs.worlds import Worlds

__all__ = ["EVENTS", "Task", "Worlds", "register"]

for _id, _task in TASKS.items():
    register(f"cub3d/{_id}", _task)

"""The tasks that come with cub3d. Any of them can be subclassed."""

from cub3d.envs.task import Task
from cub3d.envs.tasks.collect import Collect
from cub3d.envs.tasks.generated import Defend, Gather, KeyDoor, Maze, Room
from cub3d.envs.tasks.memory import Memory
from cub3d.envs.tasks.scenes import Scene

__all__ = ["TASKS", "Collect", "Defend", "Gather", "KeyDoor", "Maze", "Memory", "Room", "Scene"]

TASKS: dict[str, type[Task]] = {
    "Room-v0": Room,
    "Maze-v0": Maze,
    "KeyDoor-v0": KeyDoor,
    "Memory-v1": Memory,
    "Collect-v0": Collect,
    "Gather-v0": Gather,
    "Defend-v0": Defend,
    "Scene-v0": Scene,
}

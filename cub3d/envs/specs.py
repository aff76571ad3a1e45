"""Register tasks with Gymnasium, and keep each environment's spec in a form that JSON can hold."""

import enum
import os
import pkgutil
import sys
from typing import Any

import gymnasium
import numpy as np

from cub3d.envs.task import Task
from cub3d.loading import loads
from cub3d.scene.model import Scene
from cub3d.scene.writer import dumps
from cub3d.sim.world import Command


def register(id: str, task: type[Task], **defaults: Any) -> None:
    """Let `gymnasium.make` and `gymnasium.make_vec` make a task by this id, with these default keywords."""
    if not (isinstance(task, type) and issubclass(task, Task)):
        raise TypeError(f"the task must be a subclass of cub3d.envs.Task, not {task!r}")
    gymnasium.register(
        id,
        entry_point="cub3d.envs.single:Environment",
        vector_entry_point="cub3d.envs.vector:VectorEnvironment",
        # A notebook may later give another class the same name, so a class of the main module is kept itself.
        kwargs={name: to_plain(value) for name, value in defaults.items()}
        | {"task": task if task.__module__ == "__main__" else to_plain(task)},
    )


def task_class(task: type[Task] | str) -> type[Task]:
    """The class itself, or the one named by "module:Class". With no module, it is one of ours."""
    if isinstance(task, str):
        found: type[Task] = pkgutil.resolve_name(task if ":" in task else f"cub3d.envs.tasks:{task}")
        return found
    return task


def to_plain(value: Any) -> Any:
    """A keyword's value as lists, dicts, strings and numbers. A value of an unknown type is left as it is."""
    match value:
        case range():
            return {"range": [value.start, value.stop, value.step]}
        case Command():
            return {"command": to_plain(list(value))}
        case Scene():
            return {"cub": dumps(value)}
        case list():
            return list(map(to_plain, value))
        case tuple() if any(isinstance(item, Command | Scene | os.PathLike) for item in value):
            return list(map(to_plain, value))
        case os.PathLike():
            return os.fspath(value)
        case enum.Enum():
            return value.value
        case np.generic() | np.ndarray():
            return value.tolist()
        case type() if issubclass(value, Task) and can_be_found_by_name(value):
            return f"{value.__module__}:{value.__qualname__}"
    return value


def can_be_found_by_name(task: type[Task]) -> bool:
    module = task.__module__
    return (
        module.replace(".", "").isidentifier()
        and getattr(sys.modules.get(module), task.__qualname__, None) is task
    )


def from_plain(value: Any) -> Any:
    """The reverse of `to_plain`, where the plain form would not do as well."""
    match value:
        case {"range": [start, stop, step], **others} if not others:
            return range(start, stop, step)
        case {"command": list(values), **others} if not others:
            return Command(*values)
        case {"cub": str(text), **others} if not others:
            return loads(text)
        case list():
            return list(map(from_plain, value))
    return value

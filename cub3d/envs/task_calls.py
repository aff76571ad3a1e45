"""Call a task's methods, and check what they return, so that a mistake is reported where it was made."""

import numpy as np
from numpy.typing import NDArray

from cub3d.envs._pixels import rgb_to_grey
from cub3d.envs.frame_stack import Frames
from cub3d.envs.options import CameraOptions
from cub3d.envs.task import Task
from cub3d.envs.worlds import Worlds, rows_for


def call_reward(task: Task, worlds: Worlds) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    returned, method = task.reward(worlds), f"{type(task).__name__}.reward"
    if not (isinstance(returned, tuple) and len(returned) == 2):
        raise TypeError(
            f"{method} must return a pair of rewards and terminated, not {type(returned).__name__}"
        )
    rewards, terminated = np.asarray(returned[0]), np.asarray(returned[1])
    if rewards.dtype.kind not in "biuf":
        raise TypeError(f"the rewards from {method} must be numbers, not {rewards.dtype}")
    if terminated.dtype != np.bool_:
        raise TypeError(f"terminated from {method} must be booleans, not {terminated.dtype}")
    if not np.isfinite(rewards).all():
        raise ValueError(f"the rewards from {method} must be finite")
    return (
        rows_for(f"the rewards from {method}", rewards.astype(np.float64, copy=False), (len(worlds),)),
        rows_for(f"terminated from {method}", terminated, (len(worlds),)),
    )


def add_observations(task: Task, worlds: Worlds, frames: Frames) -> None:
    returned, method = task.observe(worlds), f"{type(task).__name__}.observe"
    if not isinstance(returned, dict) or returned.keys() != task.observations.keys():
        raise ValueError(f"{method} must return a dict with the keys {list(task.observations)}")
    for name, space in task.observations.items():
        shape = (len(worlds), *(space.shape or ()))
        frames[name] = rows_for(f"{name!r} from {method}", np.array(returned[name], space.dtype), shape)


def call_overlay(
    task: Task, worlds: Worlds, images: NDArray[np.uint8], camera: CameraOptions
) -> NDArray[np.uint8]:
    """Return the images in the camera's layout.

    For a grey camera they were drawn in RGB, for the task's sake.
    """
    task.overlay(worlds, np.moveaxis(images, 1, 3) if camera.channels_first and not camera.grey else images)
    if not camera.grey:
        return images
    grey = np.empty((len(images), *camera.image_shape), np.uint8)
    rgb_to_grey(images.reshape(-1), grey.reshape(-1))
    return grey

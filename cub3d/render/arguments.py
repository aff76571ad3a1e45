"""Check the arguments that callers pass to the renderer, and say what is wrong with a bad one."""

import math
import numbers
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Poses = NDArray[np.float64]  # (n, 3) rows of x, y and angle

PLANE = 0.66  # the default half width of the camera plane, as in the C program
MIN_FOV, MAX_FOV = 1, 179  # in degrees
MAX_NEW_BYTES = 64 << 30  # the largest array that the renderer will create
LARGE_BYTES = 1 << 20
CACHE_LINE = 64  # in bytes


def camera_plane(fov: float | None) -> float:
    """Return the half width of the camera plane for a horizontal field of view in degrees."""
    if fov is None:
        return PLANE
    if not isinstance(fov, numbers.Real):
        raise TypeError(f"fov must be a number of degrees, not {type(fov).__name__}")
    if not MIN_FOV <= fov <= MAX_FOV:
        raise ValueError(f"fov must be from {MIN_FOV} to {MAX_FOV} degrees, not {fov}")
    return math.tan(math.radians(fov) / 2)


def pose_table(poses: ArrayLike) -> Poses:
    """Return the poses as the contiguous array of finite float64 that the kernels read."""
    table = np.asarray(poses)
    if table.dtype.kind not in "iuf":
        raise TypeError(f"poses must be real numbers, not {table.dtype}")
    if table.shape == (0,):
        table = table.reshape(0, 3)
    if table.ndim != 2 or table.shape[1] != 3:
        raise ValueError(f"poses must have the shape (n, 3), not {table.shape}")
    table = np.require(table, np.float64, ["C", "ALIGNED"])
    if not np.isfinite(table).all():
        raise ValueError(f"poses must be finite, and pose {np.isfinite(table).all(axis=1).argmin()} is not")
    return table


def new_array(shape: tuple[int, ...], dtype: np.dtype[Any]) -> NDArray[Any]:
    """Return an empty array. A large one is aligned to a cache line, which makes it faster to write."""
    size = math.prod(shape) * dtype.itemsize
    if size > MAX_NEW_BYTES:
        raise ValueError(f"an array of shape {shape} is over the limit of {MAX_NEW_BYTES >> 30} GiB")
    if size < LARGE_BYTES:
        return np.empty(shape, dtype)
    memory = np.empty(size + CACHE_LINE, np.uint8)
    return np.ndarray(shape, dtype, memory, -memory.ctypes.data % CACHE_LINE)


def output_array(out: NDArray[Any] | None, shape: tuple[int, ...], dtype: np.dtype[Any]) -> NDArray[Any]:
    """Return a new array if `out` is None. Otherwise check that the kernels can write it, and return it."""
    if out is None:
        return new_array(shape, dtype)
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a numpy array, not {type(out).__name__}")
    if out.dtype != dtype:
        raise TypeError(f"out must have the dtype {dtype}, not {out.dtype}")
    if out.shape != shape:
        raise ValueError(f"out must have the shape {shape}, not {out.shape}")
    flags = out.flags
    if not flags.c_contiguous:
        raise ValueError(f"out must be C-contiguous, but its strides are {out.strides}")
    if not flags.writeable:
        raise ValueError("out is read-only")
    return out

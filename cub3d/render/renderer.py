"""The public face of the renderer, and the split of its work across threads."""

import functools
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cub3d._core import MAX_FRAME_SIDE, Layer, Strip, strip_alignment
from cub3d.checks import whole_number
from cub3d.draw._atlas import AtlasOwner
from cub3d.draw._lightmap import LightmapOwner
from cub3d.images.pixels import BlueFirst, Colour, Frames, Pixels
from cub3d.render.arguments import Poses, camera_plane, output_array, pose_table
from cub3d.render.workers import MAX_THREADS, Job, run_together, split, usable_cores
from cub3d.scene.model import Pose, Scene
from cub3d.sharing import kept_with_first_argument
from cub3d.sim._state import StateOwner
from cub3d.sim.world import World

# With less work than this, a thread costs about as much to wake as it saves.
PIXELS_A_THREAD, CHEAP_PIXELS_A_THREAD = 450_000, 2_000_000
CACHED_COLUMNS = 1024  # what a wider strip keeps from row to row overflows a core's nearest cache

# Looked up once, which counts in a small frame.
BYTES, REALS = np.dtype(np.uint8), np.dtype(np.float32)
COLOUR, DEPTH, LABEL = int(Layer.COLOUR), int(Layer.DEPTH), int(Layer.LABEL)

Moment = tuple[float, float, float]  # the lag, the eye's height and the pitch
Subject = tuple[StateOwner, AtlasOwner, LightmapOwner, int, Moment | None]


@kept_with_first_argument
def art_and_light(scene: Scene, blue_first: bool) -> tuple[AtlasOwner, LightmapOwner]:
    atlas = AtlasOwner(scene, blue_first)
    return atlas, LightmapOwner(World(scene).state, atlas)


def light_at(scene: Scene, pose: Pose, frame: Pixels) -> Colour:
    """That of the lamps that stand still, from the light that this frame was drawn with."""
    blue_first = isinstance(frame, BlueFirst)
    first, green, last = art_and_light(scene, blue_first)[1].at(pose.x, pose.y)
    return (last, green, first) if blue_first else (first, green, last)


class Renderer:
    """Draws any world at one size, with no display. It may be shared between threads.

    `fov` is the horizontal field of view in degrees, 66.8 by default. `threads` is how many threads share a
    frame or a batch; by default, as many as the work repays. The picture is the same for any count.
    """

    def __init__(self, width: int, height: int, fov: float | None = None, threads: int | None = None) -> None:
        self._width = whole_number("width", width, MAX_FRAME_SIDE)
        self._height = whole_number("height", height, MAX_FRAME_SIDE)
        self._fov, self._plane = fov, camera_plane(fov)
        self._threads = None if threads is None else whole_number("threads", threads, MAX_THREADS)
        self._widest_strip = CACHED_COLUMNS - CACHED_COLUMNS % strip_alignment(self._width)
        # By the columns that they draw.
        self._idle: defaultdict[tuple[int, int], list[Strip]] = defaultdict(list)

    @property
    def width(self) -> int:
        """The width of a frame, in pixels."""
        return self._width

    @property
    def height(self) -> int:
        """The height of a frame, in pixels."""
        return self._height

    def render(self, world: World, out: Pixels | None = None) -> Pixels:
        """The view from `world.pose` as (height, width, 4) uint8 RGBA, in `out` or in a new array."""
        out = output_array(out, (self._height, self._width, 4), BYTES)
        self._draw(world, COLOUR, out)
        return out

    def render_batch(self, world: World, poses: ArrayLike, out: Frames | None = None) -> Frames:
        """The view from each of (n, 3) rows of x, y and angle, as (n, height, width, 4) uint8 RGBA."""
        table = pose_table(poses)
        out = output_array(out, (len(table), self._height, self._width, 4), BYTES)
        self._draw(world, COLOUR, out, table)
        return out

    def depth(self, world: World, out: NDArray[np.float32] | None = None) -> NDArray[np.float32]:
        """Each pixel's distance in cells along the view axis, as (height, width) float32. Sky is infinite."""
        out = output_array(out, (self._height, self._width), REALS)
        self._draw(world, DEPTH, out)
        return out

    def labels(self, world: World, out: NDArray[np.uint8] | None = None) -> NDArray[np.uint8]:
        """What each pixel shows, as (height, width) uint8 values of `Label`."""
        out = output_array(out, (self._height, self._width), BYTES)
        self._draw(world, LABEL, out)
        return out

    def render_between(
        self,
        world: World,
        pose: Pose,
        lag: float,
        out: Pixels | None = None,
        eye: float = 0.5,
        pitch: float = 0.0,
    ) -> Pixels:
        """For smooth motion: the view from `pose` and the height `eye`, as of `lag` of a tick ago."""
        out = output_array(out, (self._height, self._width, 4), BYTES)
        self._draw(world, COLOUR, out, pose_table([pose]), (lag, eye, pitch))
        return out

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._width, self._height, self._fov, self._threads)

    def _draw(
        self,
        world: World,
        layer: int,
        out: NDArray[Any],
        poses: Poses | None = None,
        moment: Moment | None = None,
    ) -> None:
        if not isinstance(world, World):
            raise TypeError(f"world must be a World, not {type(world).__name__}")
        count, width = 1 if poses is None else len(poses), self._width
        atlas, light = art_and_light(world.scene, isinstance(out, BlueFirst))
        threads = self._threads or self._threads_that_repay(count, atlas.is_cheap)
        subject = world.state, atlas, light, layer, moment
        widest = self._widest_strip if layer == COLOUR and not atlas.has_cheap_rows else width
        if threads == 1 or not count:
            self._draw_strips(subject, widest, poses, out, 0, width)
            return

        def job(*part: Any) -> Job:
            return functools.partial(self._draw_strips, subject, widest, *part)

        if count > 1 and poses is not None:
            run_together([job(poses[a:b], out[a:b], 0, width) for a, b in split(count, threads, 1)])
        else:
            run_together([job(poses, out, *strip) for strip in split(width, threads, strip_alignment(width))])

    def _threads_that_repay(self, count: int, is_cheap: bool) -> int:
        share = CHEAP_PIXELS_A_THREAD if is_cheap and count == 1 else PIXELS_A_THREAD
        repaid = count * self._width * self._height // share
        return min(repaid, usable_cores()) if repaid > 1 else 1

    def _draw_strips(
        self, subject: Subject, widest: int, poses: Poses | None, out: NDArray[Any], first: int, end: int
    ) -> None:
        state, atlas, light, layer, moment = subject
        while first < end:
            stop = end if end - first <= widest else first + widest
            idle = self._idle[first, stop]
            try:
                strip = idle.pop()  # atomic, so no two threads get the same scratch memory
            except IndexError:
                strip = Strip(self._width, self._height, self._plane, first, stop)
            strip.draw(state, atlas, light, layer, moment, poses, out)
            idle.append(strip)
            first = stop

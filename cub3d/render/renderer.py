"""The public Renderer class, which checks its arguments and divides the drawing between threads."""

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
from cub3d.render.lightmaps import lightmap_for
from cub3d.render.workers import MAX_THREADS, Work, run_together, split, usable_cores
from cub3d.scene.model import Pose, Scene
from cub3d.sharing import kept_with_first_argument
from cub3d.sim._state import StateOwner
from cub3d.sim.world import World

# With fewer pixels than this to draw, waking a thread costs about as much as the thread saves. The second
# figure is for a scene whose pixels cost little more than a plain fill.
PIXELS_PER_THREAD, CHEAP_PIXELS_PER_THREAD = 450_000, 2_000_000

# These are looked up once, because doing so for each frame would noticeably slow a small one.
UINT8, FLOAT32 = np.dtype(np.uint8), np.dtype(np.float32)
COLOUR, DEPTH, LABEL = int(Layer.COLOUR), int(Layer.DEPTH), int(Layer.LABEL)

# What `render_between` sets in place of the world's own values: the lag, the eye's height and the pitch.
CameraOverride = tuple[float, float, float]
# The first five arguments of `Strip.draw`, which are the same for every strip and every thread.
SharedArguments = tuple[StateOwner, AtlasOwner, LightmapOwner, int, CameraOverride | None]


@kept_with_first_argument
def art_and_light(scene: Scene, blue_first: bool) -> tuple[AtlasOwner, LightmapOwner]:
    """Return a scene's atlas and lightmap. They are built on first use, and kept with the scene."""
    atlas = AtlasOwner(scene, blue_first)
    return atlas, lightmap_for(scene, atlas, blue_first)


def light_at(scene: Scene, pose: Pose, frame: Pixels) -> Colour:
    """Return the baked light at a pose as red, green and blue.

    `frame` only tells the order of channels, so that the lightmap that drew it is used again.
    """
    blue_first = isinstance(frame, BlueFirst)
    first, green, last = art_and_light(scene, blue_first)[1].at(pose.x, pose.y)
    return (last, green, first) if blue_first else (first, green, last)


class Renderer:
    """Draws any world at one size, with no display. It may be shared between threads.

    `fov` is the horizontal field of view in degrees, 66.8 by default. `threads` is how many threads share a
    frame or a batch; by default, up to one for each core if there are enough pixels to gain from it. The
    picture is the same for any number of threads.
    """

    def __init__(self, width: int, height: int, fov: float | None = None, threads: int | None = None) -> None:
        self._width = whole_number("width", width, MAX_FRAME_SIDE)
        self._height = whole_number("height", height, MAX_FRAME_SIDE)
        self._fov, self._plane = fov, camera_plane(fov)
        self._threads = None if threads is None else whole_number("threads", threads, MAX_THREADS)
        # The strips that no thread is using, by the range of columns that they draw.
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
        out = output_array(out, (self._height, self._width, 4), UINT8)
        self._draw(world, COLOUR, out)
        return out

    def render_batch(self, world: World, poses: ArrayLike, out: Frames | None = None) -> Frames:
        """The view from each of (n, 3) rows of x, y and angle, as (n, height, width, 4) uint8 RGBA."""
        table = pose_table(poses)
        out = output_array(out, (len(table), self._height, self._width, 4), UINT8)
        self._draw(world, COLOUR, out, table)
        return out

    def depth(self, world: World, out: NDArray[np.float32] | None = None) -> NDArray[np.float32]:
        """Each pixel's distance in cells along the view axis, as (height, width) float32. Sky is infinite."""
        out = output_array(out, (self._height, self._width), FLOAT32)
        self._draw(world, DEPTH, out)
        return out

    def labels(self, world: World, out: NDArray[np.uint8] | None = None) -> NDArray[np.uint8]:
        """What each pixel shows, as (height, width) uint8 values of `Label`."""
        out = output_array(out, (self._height, self._width), UINT8)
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
        """Draw a frame between two ticks, for smooth motion.

        The eye is at `pose` and the height `eye`. Moving things are drawn as they were `lag` of a tick ago.
        """
        out = output_array(out, (self._height, self._width, 4), UINT8)
        self._draw(world, COLOUR, out, pose_table([pose]), (lag, eye, pitch))
        return out

    def pick(
        self, world: World, pose: Pose, eye: float, pitch: float
    ) -> tuple[NDArray[np.float32], NDArray[np.uint8]]:
        """Return the depths and the labels of the frame that `render_between` draws, for pointing into it."""
        shape, poses = (self._height, self._width), pose_table([pose])
        depths, labels = np.empty(shape, FLOAT32), np.empty(shape, UINT8)
        self._draw(world, DEPTH, depths, poses, (0, eye, pitch))
        self._draw(world, LABEL, labels, poses, (0, eye, pitch))
        return depths, labels

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._width, self._height, self._fov, self._threads)

    def _draw(
        self,
        world: World,
        layer: int,
        out: NDArray[Any],
        poses: Poses | None = None,
        override: CameraOverride | None = None,
    ) -> None:
        """Draw into `out`. Threads take whole frames of a batch, or strips of a single frame."""
        if not isinstance(world, World):
            raise TypeError(f"world must be a World, not {type(world).__name__}")
        count, width = 1 if poses is None else len(poses), self._width
        atlas, light = art_and_light(world.scene, isinstance(out, BlueFirst))
        threads = self._threads or self._default_threads(count, atlas.is_cheap)
        shared = world.state, atlas, light, layer, override
        if threads == 1 or not count:
            self._draw_strip(shared, poses, out, 0, width)
            return

        def job(*part: Any) -> Work:
            return functools.partial(self._draw_strip, shared, *part)

        if count > 1 and poses is not None:
            run_together([job(poses[a:b], out[a:b], 0, width) for a, b in split(count, threads, 1)])
        else:
            run_together([job(poses, out, *strip) for strip in split(width, threads, strip_alignment(width))])

    def _default_threads(self, count: int, is_cheap: bool) -> int:
        """Return how many threads are worth waking for `count` frames."""
        share = CHEAP_PIXELS_PER_THREAD if is_cheap and count == 1 else PIXELS_PER_THREAD
        worthwhile = count * self._width * self._height // share
        return min(worthwhile, usable_cores()) if worthwhile > 1 else 1

    def _draw_strip(
        self, shared: SharedArguments, poses: Poses | None, out: NDArray[Any], first: int, end: int
    ) -> None:
        """Draw the columns from `first` to just before `end`."""
        idle = self._idle[first, end]
        try:
            strip = idle.pop()  # atomic, so no two threads get the same scratch memory
        except IndexError:
            strip = Strip(self._width, self._height, self._plane, first, end)
        state, atlas, light, layer, override = shared
        strip.draw(state, atlas, light, layer, override, poses, out)
        idle.append(strip)

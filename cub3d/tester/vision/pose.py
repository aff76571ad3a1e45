"""Find the camera from which cub3d's own renderer gives the same outline of the alcoves as a program does.

Nothing is assumed about the program's field of view, its height of walls, or where its player stands. Points
and directions are complex numbers, with x to the east, y to the south, and 0 in the middle of the room.
"""

import dataclasses
import functools
import itertools
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cub3d.render.renderer import Renderer
from cub3d.scene.model import Pose
from cub3d.sim.world import World
from cub3d.tester.inputs.rooms import ALCOVES, room_fixture, world_of
from cub3d.tester.inputs.textures import Floats
from cub3d.tester.vision.walls import WallColumns

NORTH = -math.pi / 2
MIDDLE = len(ALCOVES) / 2
PANORAMA_RAYS = 1440
# A column is right if its height is within these margins of ours, in it or in a column close by. They allow
# for whole pixels, for rays that advance in small steps, and for one ray that serves several columns.
MARGIN_PIXELS, MARGIN_SHARE, MARGIN_X = 2.5, 0.04, 0.025
GOOD_FIT = 0.02  # The search ends when no more than this share of the columns is wrong.
# The tangents of half of each field of view that is tried, from 33 to 136 degrees.
TANGENTS = np.geomspace(0.3, 2.5, 140)


@dataclass(frozen=True)
class Raycaster:
    """A way to cast rays. The defaults are right, and so is `by_angle`. The other fields are mistakes."""

    by_angle: bool = False  # The columns are evenly spaced in angle, and not along a camera plane.
    euclidean: bool = False
    steps_back: bool = True  # If not, the distance is to the grid line after the one that was hit.
    plane_turns: int = 1  # 0 if the camera plane never turns, and -1 if it turns against the direction.


@dataclass(frozen=True)
class Viewpoint:
    raycaster: Raycaster
    position: complex
    angle: float
    tangent: float  # of half the field of view

    @property
    def fov(self) -> float:
        return math.degrees(2 * math.atan(self.tangent))

    @property
    def slant(self) -> float:
        """How many degrees it is turned from the nearest of the four compass points."""
        return abs((math.degrees(self.angle) + 45) % 90 - 45)


@dataclass(frozen=True)
class OutlineFit:
    camera: Viewpoint
    heights: Floats  # The height that each column should have.
    wrong: float  # The share of the columns that differ from it.


@functools.cache
def renderer_and_world() -> tuple[Renderer, World]:
    return Renderer(PANORAMA_RAYS // 4, 2, fov=90, threads=1), world_of(room_fixture(ALCOVES))


@functools.lru_cache(maxsize=1024)
def panorama(position: complex, steps_back: bool) -> Floats:
    """Return the distance to the wall along evenly spaced rays, clockwise from the east."""
    renderer, world = renderer_and_world()
    lean = (2 * np.arange(renderer.width) + 1) / renderer.width - 1
    angles, distances = [], []
    for heading in np.arange(4) * math.pi / 2:
        world.pose = Pose(MIDDLE + position.real, MIDDLE + position.imag, float(heading))
        angles.append(heading + np.arctan(lean))
        distances.append(renderer.depth(world)[0] * np.hypot(1, lean))
    angle, distance = np.concatenate(angles), np.concatenate(distances)
    if not steps_back:
        hit = complex(MIDDLE, MIDDLE) + position + distance * np.exp(1j * angle)
        crosses_x = np.abs(hit.real - np.rint(hit.real)) < np.abs(hit.imag - np.rint(hit.imag))
        distance = distance + 1 / np.abs(np.where(crosses_x, np.cos(angle), np.sin(angle)))
    even = np.arange(PANORAMA_RAYS) * math.tau / PANORAMA_RAYS
    return np.asarray(np.interp(even, angle, distance, period=math.tau), np.float32)


def cast(
    raycaster: Raycaster, angles: Floats, tangents: Floats, x: Floats
) -> tuple[NDArray[np.intp], Floats]:
    """Return each column's ray, as an index into a panorama, and its length. Both are (cameras, columns)."""
    angles, tangents = angles[:, None], tangents[:, None]
    lean = np.tan(x * np.arctan(tangents)) if raycaster.by_angle else x * tangents
    plane = 1j * np.exp(1j * (NORTH + raycaster.plane_turns * (angles - NORTH)))
    rays = np.exp(1j * angles) + lean * plane
    index = np.rint(np.angle(rays) / math.tau * PANORAMA_RAYS).astype(np.intp) % PANORAMA_RAYS
    return index, np.ones(rays.shape) if raycaster.euclidean else np.maximum(np.abs(rays), 1e-3)


def best_cameras(
    raycaster: Raycaster,
    positions: list[complex],
    angles: Floats,
    tangents: Floats,
    x: Floats,
    heights: Floats,
) -> list[Viewpoint]:
    """Return the best angle and field of view for each position, with the best position first."""
    angles, tangents = (values.ravel() for values in np.meshgrid(angles, tangents))
    index, lengths = cast(raycaster, angles, tangents, x)
    wanted = np.log(heights / lengths).astype(np.float32)
    scored = []
    for position in positions:
        # Height times distance is the same in every column of a right picture, whatever the program's scale.
        scales = wanted + np.log(panorama(position, raycaster.steps_back))[index]
        middle = np.partition(scales, len(x) // 2, axis=1)[:, len(x) // 2, None]
        errors = np.minimum(np.abs(scales - middle), 0.15).sum(axis=1)
        best = errors.argmin()
        scored.append(
            (errors[best], Viewpoint(raycaster, position, float(angles[best]), float(tangents[best])))
        )
    return [camera for _, camera in sorted(scored, key=lambda pair: pair[0])]


def is_free(position: complex) -> bool:
    """Whether a position is in the room, and not right against a wall."""
    near, far = sorted((abs(position.real), abs(position.imag)))
    return far < 3.4 or (far < 4.4 and not 1.4 < near < 2.6)


def refined(camera: Viewpoint, x: Floats, heights: Floats) -> Viewpoint:
    """Improve a camera by a pattern search, in which the steps shrink when the position stops moving."""
    for step in 0.125, 0.0625, 0.03125:
        for _ in range(8):
            around = [
                camera.position + step * complex(*move) for move in itertools.product((0, 1, -1), repeat=2)
            ]
            angles = camera.angle + step * np.linspace(-0.5, 0.5, 9)
            tangents = camera.tangent * (1 + step * np.linspace(-0.4, 0.4, 5))
            last = camera
            camera = best_cameras(camera.raycaster, [*filter(is_free, around)], angles, tangents, x, heights)[
                0
            ]
            if camera.position == last.position:
                break
    return camera


def compare(camera: Viewpoint, x: Floats, heights: Floats) -> OutlineFit:
    """Compare the heights with those that the camera sees, at the scale that suits them best."""
    shifted = (x + np.linspace(-MARGIN_X, MARGIN_X, 5)[:, None]).ravel()
    index, lengths = cast(camera.raycaster, np.array([camera.angle]), np.array([camera.tangent]), shifted)
    ours = (lengths / panorama(camera.position, camera.raycaster.steps_back)[index]).reshape(5, -1)
    ours *= np.median(heights / ours[2])
    margin = MARGIN_PIXELS + MARGIN_SHARE * heights
    wrong = (heights < ours.min(axis=0) - margin) | (heights > ours.max(axis=0) + margin)
    return OutlineFit(camera, ours[2], float(wrong.mean()))


def measurable(walls: WallColumns) -> WallColumns:
    """Return the columns whose walls end within the frame, so that their height is known."""
    return walls.where((walls.top > 1) & (walls.top + walls.height < walls.shape[1] - 2))


def grid(first: float, last: float) -> list[complex]:
    steps = np.arange(first, last + 0.1, 0.25).tolist()
    return [
        position
        for position in itertools.starmap(complex, itertools.product(steps, steps))
        if is_free(position)
    ]


def search(
    raycaster: Raycaster,
    positions: list[complex],
    angles: Floats,
    tangents: Floats,
    x: Floats,
    heights: Floats,
    tries: int,
) -> OutlineFit:
    """Try every combination on a few columns, then refine the best `tries` of them until one fits."""
    few, more = (slice(None, None, max(len(x) // count, 1)) for count in (32, 80))
    fits = []
    for camera in best_cameras(raycaster, positions, angles, tangents, x[few], heights[few])[:tries]:
        fits.append(compare(refined(camera, x[more], heights[more]), x, heights))
        if fits[-1].wrong <= GOOD_FIT:
            break
    return min(fits, key=lambda fit: fit.wrong)


def fit_first_view(x: Floats, heights: Floats, raycaster: Raycaster | None = None) -> OutlineFit:
    """Fit the view from the spawn, which gives the field of view, and shows how the rays are spaced."""
    kinds = [dataclasses.replace(raycaster or Raycaster(), by_angle=by_angle) for by_angle in (False, True)]
    cameras = [best_cameras(kind, [0j], np.array([NORTH]), TANGENTS, x, heights)[0] for kind in kinds]
    fits = [compare(camera, x, heights) for camera in cameras]
    for kind in kinds:  # The player may start off the cell's centre, or the pointer may have turned it.
        if min(fit.wrong for fit in fits) > GOOD_FIT:
            angles = NORTH + np.linspace(-0.3, 0.3, 13)
            fits.append(search(kind, grid(-0.5, 0.5), angles, TANGENTS[::5], x, heights, 3))
    # Both spacings may be within the margins. The right one then has the smaller differences.
    return min(fits, key=lambda fit: (max(fit.wrong, GOOD_FIT), np.abs(fit.heights - heights).mean()))


def fit_view(x: Floats, heights: Floats, first: Viewpoint) -> OutlineFit:
    """Fit a view from anywhere in the room. Search ever more widely before accepting a bad fit."""
    angles, raycaster = np.linspace(0, math.tau, 180, endpoint=False), first.raycaster
    other = dataclasses.replace(raycaster, by_angle=not raycaster.by_angle)
    # The room looks the same after a quarter turn, so one quarter of it has every view.
    near, anywhere = grid(0, 1.5), grid(0, 4.25)
    fits = []
    for kind, positions, zooms, tries in (
        (raycaster, near, [1.0], 2),
        (raycaster, anywhere, [0.88, 1, 1.14], 8),
        (other, anywhere, [0.88, 1, 1.14], 4),
    ):
        fits.append(search(kind, positions, angles, first.tangent * np.array(zooms), x, heights, tries))
        if fits[-1].wrong <= GOOD_FIT:
            break
    return min(fits, key=lambda fit: fit.wrong)


def fit_mistake(x: Floats, heights: Floats, first: Viewpoint, mistake: Raycaster) -> OutlineFit:
    """Fit a view from near the spawn, as a program with this mistake would draw it."""
    angles = np.linspace(0, math.tau, 180, endpoint=False)
    kind = dataclasses.replace(mistake, by_angle=first.raycaster.by_angle)
    return search(kind, grid(-1.5, 1.5), angles, np.array([first.tangent]), x, heights, 4)

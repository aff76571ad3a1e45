"""Solids as signed distance fields, in pixels: x right, y up from the floor, z towards the viewer."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tools.sprites.canvas import Floats, Mask
from tools.sprites.palette import Material

Point = tuple[float, float, float]
Materials = NDArray[np.object_]


@dataclass(frozen=True)
class Solid:
    """Both functions take points as a (3, count) array."""

    distance: Callable[[Floats], Floats]
    materials: Callable[[Floats], Materials]

    def warped(self, warp: Callable[[Floats], Floats]) -> Solid:
        return Solid(lambda p: self.distance(warp(p)), lambda p: self.materials(warp(p)))

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> Solid:
        offset = np.array([[x], [y], [z]])
        return self.warped(lambda p: p - offset)

    def turned(self, yaw: float = 0, pitch: float = 0, roll: float = 0) -> Solid:
        """Degrees, in this order: the front swings right, the front dips, the top leans left."""
        inverse = (_rotation(roll, 0, 1) @ _rotation(pitch, 1, 2) @ _rotation(yaw, 2, 0)).T
        return self.warped(lambda p: inverse @ p)

    def stretched(self, x: float = 1, y: float = 1, z: float = 1) -> Solid:
        scale = np.array([[x], [y], [z]])
        scaled = self.warped(lambda p: p / scale)
        # The smallest factor keeps the distance an underestimate, so that rays cannot overshoot.
        return Solid(lambda p: scaled.distance(p) * min(x, y, z), scaled.materials)

    def mirrored(self) -> Solid:
        """The right half, and its reflection on the left."""
        return self.warped(lambda p: np.array([np.abs(p[0]), p[1], p[2]]))

    def ringed(self, count: int) -> Solid:
        """Repeat what lies in front of the y axis all the way around it."""
        sector = 2 * np.pi / count

        def fold(p: Floats) -> Floats:
            angle = (np.arctan2(p[0], p[2]) + sector / 2) % sector - sector / 2
            radius = np.hypot(p[0], p[2])
            return np.array([radius * np.sin(angle), p[1], radius * np.cos(angle)])

        return self.warped(fold)

    def roughened(self, depth: float, wavelength: float) -> Solid:
        def ripple(p: Floats) -> Floats:
            phase = p * (2 * np.pi / wavelength)
            return p + depth * np.sin(phase[[1, 2, 0]] + 1.7 * np.sin(0.6 * phase[[2, 0, 1]]))

        rippled = self.warped(ripple)
        return Solid(lambda p: rippled.distance(p) * 0.6, rippled.materials)

    def painted(self, material: Material, where: Callable[[Floats, Floats, Floats], Mask]) -> Solid:
        paint = np.array(material, dtype=object)
        return Solid(self.distance, lambda p: np.where(where(*p), paint, self.materials(p)))

    def __sub__(self, tool: Solid) -> Solid:
        """Carve, leaving the tool's material on the cut."""

        def materials(p: Floats) -> Materials:
            return np.where(-tool.distance(p) > self.distance(p), tool.materials(p), self.materials(p))

        return Solid(lambda p: np.maximum(self.distance(p), -tool.distance(p)), materials)

    def __and__(self, other: Solid) -> Solid:
        return Solid(lambda p: np.maximum(self.distance(p), other.distance(p)), self.materials)


def _rotation(degrees: float, first: int, second: int) -> Floats:
    matrix = np.eye(3)
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    matrix[np.ix_((first, second), (first, second))] = [[cos, -sin], [sin, cos]]
    return matrix


def _plain(material: Material, distance: Callable[[Floats], Floats]) -> Solid:
    return Solid(distance, lambda p: np.full(p.shape[1], np.array(material, dtype=object)))


def length(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.square(vectors).sum(axis=0)))


def _bevelled(overhangs: Floats, bevel: float) -> Floats:
    """The distance to a corner with rounded edges, given the distance past each of its faces."""
    inset = overhangs + bevel
    distance: Floats = length(np.maximum(inset, 0)) + np.minimum(inset.max(axis=0), 0) - bevel
    return distance


def group(*parts: Solid) -> Solid:
    def distances(p: Floats) -> Floats:
        return np.array([part.distance(p) for part in parts])

    def materials(p: Floats) -> Materials:
        nearest = distances(p).argmin(axis=0, keepdims=True)
        return np.take_along_axis(np.array([part.materials(p) for part in parts]), nearest, axis=0).ravel()

    return Solid(lambda p: distances(p).min(axis=0), materials)


def ball(material: Material, radius: float) -> Solid:
    return _plain(material, lambda p: length(p) - radius)


def box(material: Material, width: float, height: float, depth: float, bevel: float = 1) -> Solid:
    half = np.array([[width], [height], [depth]]) / 2
    return _plain(material, lambda p: _bevelled(np.abs(p) - half, bevel))


def drum(material: Material, radius: float, height: float, taper: float = 0, bevel: float = 0.8) -> Solid:
    """An upright cylinder, whose radius shrinks by `taper` for each pixel up."""

    def distance(p: Floats) -> Floats:
        side = (np.hypot(p[0], p[2]) - radius + taper * p[1]) / np.hypot(1, taper)
        return _bevelled(np.array([side, np.abs(p[1]) - height / 2]), bevel)

    return _plain(material, distance)


def disc(material: Material, radius: float, depth: float) -> Solid:
    """A cylinder that faces the viewer."""
    return drum(material, radius, depth).turned(pitch=90)


def hoop(material: Material, radius: float, thickness: float) -> Solid:
    """A ring that lies flat."""
    return _plain(material, lambda p: np.hypot(np.hypot(p[0], p[2]) - radius, p[1]) - thickness)


def rod(material: Material, start: Point, end: Point, radius: float, tip: float | None = None) -> Solid:
    """A round-ended limb, which narrows to `tip` if given."""
    origin, span = np.array(start)[:, None], np.subtract(end, start)
    radii = (radius, radius if tip is None else tip)

    def distance(p: Floats) -> Floats:
        along = np.clip(span @ (p - origin) / (span @ span), 0, 1)
        return np.asarray(length(p - origin - np.outer(span, along)) - np.interp(along, (0, 1), radii))

    return _plain(material, distance)


def prism(material: Material, corners: list[tuple[float, float]], depth: float, bevel: float = 1) -> Solid:
    """A chamfered slab that faces the viewer. Its outline is convex and runs anticlockwise."""
    starts = np.array(corners, dtype=float)
    normals = (np.roll(starts, -1, axis=0) - starts)[:, ::-1] * (1, -1)
    normals /= length(normals.T)[:, None]
    offsets = (normals * starts).sum(axis=1, keepdims=True)

    def distance(p: Floats) -> Floats:
        side, face = (normals @ p[:2] - offsets).max(axis=0), np.abs(p[2]) - depth / 2
        return np.array(np.max([side, face, (side + face + bevel) / np.sqrt(2)], axis=0))

    return _plain(material, distance)

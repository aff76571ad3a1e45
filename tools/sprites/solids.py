"""3D shapes as signed distance fields.

Units are pixels: x points right, y up from the floor, and z towards the viewer.
"""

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
    """A shape, as two functions of a (3, count) array of points.

    `distance` gives each point's distance from the surface, which is negative inside. `materials` gives the
    material nearest to each point. Every method returns a new solid.
    """

    distance: Callable[[Floats], Floats]
    materials: Callable[[Floats], Materials]

    def warped(self, warp: Callable[[Floats], Floats]) -> Solid:
        """Apply `warp` to the points before they are measured, which moves the shape by its inverse."""
        return Solid(lambda p: self.distance(warp(p)), lambda p: self.materials(warp(p)))

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> Solid:
        offset = np.array([[x], [y], [z]])
        return self.warped(lambda p: p - offset)

    def turned(self, yaw: float = 0, pitch: float = 0, roll: float = 0) -> Solid:
        """Rotate by degrees. Yaw swings the front right, then pitch dips it, then roll leans the top left."""
        inverse = (_rotation(roll, 0, 1) @ _rotation(pitch, 1, 2) @ _rotation(yaw, 2, 0)).T
        return self.warped(lambda p: inverse @ p)

    def stretched(self, x: float = 1, y: float = 1, z: float = 1) -> Solid:
        scale = np.array([[x], [y], [z]])
        scaled = self.warped(lambda p: p / scale)
        # The smallest factor keeps the distance an underestimate, so that rays cannot overshoot.
        return Solid(lambda p: scaled.distance(p) * min(x, y, z), scaled.materials)

    def mirrored(self) -> Solid:
        """Keep the right half, and reflect it onto the left."""
        return self.warped(lambda p: np.array([np.abs(p[0]), p[1], p[2]]))

    def repeated_around(self, count: int) -> Solid:
        """Repeat what lies in front of the y axis `count` times around that axis."""
        sector = 2 * np.pi / count

        def fold(p: Floats) -> Floats:
            angle = (np.arctan2(p[0], p[2]) + sector / 2) % sector - sector / 2
            radius = np.hypot(p[0], p[2])
            return np.array([radius * np.sin(angle), p[1], radius * np.cos(angle)])

        return self.warped(fold)

    def roughened(self, depth: float, wavelength: float) -> Solid:
        """Ripple the surface by up to about `depth` pixels."""

        def ripple(p: Floats) -> Floats:
            phase = p * (2 * np.pi / wavelength)
            return p + depth * np.sin(phase[[1, 2, 0]] + 1.7 * np.sin(0.6 * phase[[2, 0, 1]]))

        rippled = self.warped(ripple)
        return Solid(lambda p: rippled.distance(p) * 0.6, rippled.materials)

    def painted(self, material: Material, where: Callable[[Floats, Floats, Floats], Mask]) -> Solid:
        """Change the material at the points for which `where(x, y, z)` is true."""
        paint = np.array(material, dtype=object)
        return Solid(self.distance, lambda p: np.where(where(*p), paint, self.materials(p)))

    def __sub__(self, tool: Solid) -> Solid:
        """Cut `tool` out of this solid. The cut surface takes the tool's material."""

        def materials(p: Floats) -> Materials:
            return np.where(-tool.distance(p) > self.distance(p), tool.materials(p), self.materials(p))

        return Solid(lambda p: np.maximum(self.distance(p), -tool.distance(p)), materials)

    def __and__(self, other: Solid) -> Solid:
        """Keep only what lies inside both solids."""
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
    """Return the distance to a corner with rounded edges, given the distance past each of its faces."""
    inset = overhangs + bevel
    distance: Floats = length(np.maximum(inset, 0)) + np.minimum(inset.max(axis=0), 0) - bevel
    return distance


def group(*parts: Solid) -> Solid:
    """Return the union of the parts."""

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


def cylinder(material: Material, radius: float, height: float, taper: float = 0, bevel: float = 0.8) -> Solid:
    """Return an upright cylinder whose radius shrinks by `taper` for each pixel up."""

    def distance(p: Floats) -> Floats:
        side = (np.hypot(p[0], p[2]) - radius + taper * p[1]) / np.hypot(1, taper)
        return _bevelled(np.array([side, np.abs(p[1]) - height / 2]), bevel)

    return _plain(material, distance)


def disc(material: Material, radius: float, depth: float) -> Solid:
    """Return a cylinder whose flat end faces the viewer."""
    return cylinder(material, radius, depth).turned(pitch=90)


def torus(material: Material, radius: float, thickness: float) -> Solid:
    """Return a ring that lies flat."""
    return _plain(material, lambda p: np.hypot(np.hypot(p[0], p[2]) - radius, p[1]) - thickness)


def capsule(material: Material, start: Point, end: Point, radius: float, tip: float | None = None) -> Solid:
    """Return a rod with round ends. Its radius changes to `tip` at the end, if that is given."""
    origin, span = np.array(start)[:, None], np.subtract(end, start)
    radii = (radius, radius if tip is None else tip)

    def distance(p: Floats) -> Floats:
        along = np.clip(span @ (p - origin) / (span @ span), 0, 1)
        return np.asarray(length(p - origin - np.outer(span, along)) - np.interp(along, (0, 1), radii))

    return _plain(material, distance)


def prism(material: Material, corners: list[tuple[float, float]], depth: float, bevel: float = 1) -> Solid:
    """Return a bevelled slab that faces the viewer. Its corners must be convex and run anticlockwise."""
    starts = np.array(corners, dtype=float)
    normals = (np.roll(starts, -1, axis=0) - starts)[:, ::-1] * (1, -1)
    normals /= length(normals.T)[:, None]
    offsets = (normals * starts).sum(axis=1, keepdims=True)

    def distance(p: Floats) -> Floats:
        side, face = (normals @ p[:2] - offsets).max(axis=0), np.abs(p[2]) - depth / 2
        return np.array(np.max([side, face, (side + face + bevel) / np.sqrt(2)], axis=0))

    return _plain(material, distance)

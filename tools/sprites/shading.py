"""Render a solid as pixel art: march a ray for each pixel, round the light to a tone, and add an outline."""

import numpy as np

from tools.sprites.canvas import FRAME, NEIGHBOURS, Floats, Image, Size, from_tones, grid, outlined, shifted
from tools.sprites.palette import Material
from tools.sprites.solids import Point, Solid, length

# Both eyes are so far away that a solid keeps its size in pixels. The raised one also sees its top.
RAISED_EYE: Point = (0, 2200, 10000)
LEVEL_EYE: Point = (0, 32, 10000)
KEY_LIGHT = np.array([-0.48, 0.64, 0.6])
RIM_LIGHT = np.array([0.92, -0.1, -0.38])
HIGHLIGHT = np.array([-0.33, 0.48, 0.813])
NEAR, FAR = 45, 220
MAX_STEPS = 90
CONTACT = 0.04
CREASE_DEPTH = 3.0


def render(solid: Solid, eye: Point = RAISED_EYE, size: Size = FRAME) -> Image:
    """Draw the solid as seen from `eye`, through a frame that lies in the plane z = 0."""
    x, y = grid(size)
    window = np.array([x.ravel(), y.ravel(), np.zeros(x.size)])
    rays = _unit(window - np.array(eye)[:, None])
    starts = window - NEAR * max(1, size[1] // FRAME[1]) * rays
    travel = _march(solid, starts, rays)
    hit = np.flatnonzero(travel < FAR)
    points = (starts + travel * rays)[:, hit]
    normals = _normals(solid, points)
    light = _light(solid, points, normals) - 1.6 * _creases(travel.reshape(x.shape))[hit]
    materials = solid.materials(points)
    pixels = np.zeros((x.size, 4), np.uint8)
    for material in set(materials):
        own = materials == material
        tones = _tones(material, light[own], points[:, own], normals[:, own])
        pixels[hit[own]] = from_tones(np.maximum(tones, 0), material)
    return outlined(pixels.reshape(*x.shape, 4))


def _unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(length(vectors), 1e-9)


def _march(solid: Solid, starts: Floats, rays: Floats) -> Floats:
    """Return how far each ray travels before it meets the solid. A ray that misses goes past FAR."""
    travel = np.zeros(starts.shape[1])
    flying = np.arange(travel.size)
    for _ in range(MAX_STEPS):
        step = solid.distance(starts[:, flying] + travel[flying] * rays[:, flying])
        travel[flying] += step
        flying = flying[(step > CONTACT) & (travel[flying] < FAR)]
        if not flying.size:
            break
    return travel


def _normals(solid: Solid, points: Floats) -> Floats:
    nudges = 0.3 * np.eye(3)[..., None]
    return _unit(np.array([solid.distance(points + n) - solid.distance(points - n) for n in nudges]))


def _light(solid: Solid, points: Floats, normals: Floats) -> Floats:
    """Return each point's tone, from a main light with short shadows and a rim light for dark backgrounds."""
    probes = (points + 0.6 * normals + reach * KEY_LIGHT[:, None] for reach in (1, 2, 3, 4.5, 6))
    shadowed = np.any([solid.distance(probe) < 0 for probe in probes], axis=0)
    key = np.maximum(KEY_LIGHT @ normals + 0.25, 0) / 1.25
    light: Floats = 1.15 + 3.4 * key * np.where(shadowed, 0.5, 1) + 1.1 * (RIM_LIGHT @ normals > 0.55)
    return light


def _creases(travel: Floats) -> Floats:
    """Return 1 for each pixel beside the edge of a nearer part, where a dark line separates the two."""
    nearness = np.maximum(FAR - travel, 0)
    rises = np.array([shifted(nearness, *step) - nearness for step in NEIGHBOURS])
    # A surface that merely slopes falls on one side as much as it rises on the other.
    bends = rises + rises[[1, 0, 3, 2]].clip(-CREASE_DEPTH, 0)
    return np.array(bends.max(axis=0) > CREASE_DEPTH, dtype=float).ravel()


def _tones(material: Material, light: Floats, points: Floats, normals: Floats) -> Floats:
    """Add the material's highlight and grain to the light. A glowing material ignores the light."""
    facing = HIGHLIGHT @ normals
    if material.glows:
        return np.array(1.7 + 2.0 * normals[2] ** 2 + 1.0 * (facing > 0.84) + 1.0 * (facing > 0.95))
    blotches = np.sin(np.array([12.9, 78.2, 37.7]) @ np.floor(points / 2 + 0.13)) * 437.5 % 1 - 0.5
    shine = (facing > 0.94) & (light > 3)
    return np.array(light + 1.2 * material.gloss * shine + 1.6 * material.grain * blotches)

"""A slow, plain renderer that shares nothing with the real one: every ray against every box, in numpy."""

from dataclasses import dataclass, field

import numpy as np

from cub3d import Label

FACES = "NO", "SO", "WE", "EA"


@dataclass
class Box:
    west: float
    north: float
    east: float
    south: float
    images: dict  # by the way that one looks to see the face
    label: int = Label.WALL
    shift: tuple = (0, 0)  # how far its image has slid from its cell, east and south


@dataclass
class Stage:
    boxes: list
    floor: np.ndarray
    ceiling: np.ndarray
    sprites: list = field(default_factory=list)  # x, y, image, label
    sky: np.ndarray = None
    fog: tuple = None  # colour, distance


def plain(*colour):
    return np.array([[[*colour, 255]]], np.uint8)


def wall_boxes(rows, images):
    cells = [(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph == "1"]
    return [Box(x, y, x + 1, y + 1, dict(images)) for x, y in cells]


def sample(image, across, down):
    height, width = image.shape[:2]
    return image[
        np.clip(np.floor(down * height), 0, height - 1).astype(int),
        np.floor(across % 1 * width).astype(int) % width,
    ]


def first_box(boxes, x, y, dx, dy):
    west, north, east, south = np.array([(b.west, b.north, b.east, b.south) for b in boxes]).T
    along_x, along_y = (
        np.sort([(west - x) / dx, (east - x) / dx], 0),
        np.sort([(north - y) / dy, (south - y) / dy], 0),
    )
    enters = np.maximum(along_x[0], along_y[0])
    enters[(enters > np.minimum(along_x[1], along_y[1])) | (enters < 0)] = np.inf
    i = enters.argmin()
    face = ("EA" if dx > 0 else "WE") if along_x[0, i] > along_y[0, i] else ("SO" if dy > 0 else "NO")
    return boxes[i], enters[i], face


def render(stage, pose, width, height, plane=0.66):
    """Colour, depth, labels, and where texels are large enough that no filtering is allowed."""
    scale = width / (2 * plane)
    right = (np.arange(width) + 0.5 - width / 2) / scale
    dx = np.cos(pose.angle) - np.sin(pose.angle) * right
    dy = np.sin(pose.angle) + np.cos(pose.angle) * right
    drop = np.broadcast_to((np.arange(height)[:, None] + 0.5 - height / 2) / scale, (height, width))
    depth = 0.5 / np.maximum(abs(drop), 1e-9)
    below = drop > 0
    x, y = pose.x + depth * dx, pose.y + depth * dy
    colour = np.where(below[..., None], sample(stage.floor, x, y % 1), sample(stage.ceiling, x, y % 1))
    labels = np.where(below, Label.FLOOR, Label.CEILING)
    side = np.where(below, max(stage.floor.shape[:2]), max(stage.ceiling.shape[:2]))
    sharp = (side == 1) | (side * np.maximum(2 * depth**2, depth) / scale <= 1)
    if stage.sky is not None:
        turns = (pose.angle + np.arctan(right)) / (2 * np.pi) + 0 * drop
        colour[~below] = sample(stage.sky, turns, 1 + 2 * drop)[~below]
        colour[drop <= -0.5] = stage.sky[0].mean(axis=0).round()
        depth[~below], labels[~below], sharp[~below] = np.inf, Label.SKY, True

    for i in range(width):
        box, distance, face = first_box(stage.boxes, pose.x, pose.y, dx[i], dy[i])
        at_x, at_y = pose.x + distance * dx[i] - box.shift[0], pose.y + distance * dy[i] - box.shift[1]
        across = {"NO": at_x, "SO": -at_x, "EA": at_y, "WE": -at_y}[face]
        rows, image = abs(drop[:, i]) * distance < 0.5, box.images[face]
        colour[rows, i] = sample(image, np.array(across), 0.5 + drop[rows, i] * distance)
        slant = abs(dy[i] if face in ("NO", "SO") else dx[i])
        depth[rows, i], labels[rows, i] = distance, box.label
        sharp[rows, i] = max(image.shape[0], image.shape[1] / slant) * distance / scale <= 1

    for x, y, image, label in stage.sprites:
        ahead = (x - pose.x) * np.cos(pose.angle) + (y - pose.y) * np.sin(pose.angle)
        aside = (y - pose.y) * np.cos(pose.angle) - (x - pose.x) * np.sin(pose.angle)
        longer = max(image.shape[:2])
        across = (right * ahead - aside) * longer / image.shape[1] + 0.5 + 0 * drop
        down = (drop * ahead - 0.5) * longer / image.shape[0] + 1
        texels = sample(image, across, down)
        shows = (
            (across >= 0) & (across < 1) & (down >= 0) & (down < 1) & (texels[..., 3] > 0) & (ahead < depth)
        )
        if ahead >= 0.2:
            colour[shows], depth[shows], labels[shows], sharp[shows] = texels[shows], ahead, label, True

    if stage.fog:
        share = np.where(labels == Label.SKY, 0, np.minimum(1, depth / stage.fog[1]))[..., None]
        colour = colour * (1 - share) + np.array([*stage.fog[0], 255]) * share
    return colour, depth, labels, sharp

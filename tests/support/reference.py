"""A slow, plain renderer that shares nothing with the real one: every pixel against every surface, in numpy.

It walks no rays. Each face and each plane is tried in turn, and a pixel keeps the nearest.
"""

import functools
from typing import NamedTuple

import numpy as np

from cub3d import Label
from tests.support.reference_light import light_bounds
from tests.support.reference_scene import LOOKS, SLABS, Stage

SIDE_SHADE = 210 / 256
NEAREST_SPRITE = 0.2
TEXEL_EDGE = 0.02  # pixels; a centre this near the edge of a texel may go either way


class Camera(NamedTuple):
    x: float
    y: float
    angle: float
    eye: float = 0.5
    pitch: float = 0.0
    plane: float = 0.66


class Face(NamedTuple):
    """An upright rectangle, seen from one side."""

    look: str  # the way that one looks to see it
    at: float  # its x or y
    start: float  # its ends along the other axis
    end: float
    low: float
    high: float
    image: np.ndarray  # with none, the sky hides what is behind it
    label: int = Label.WALL
    slid: float = 0
    ends_ray: bool = False
    glows: bool = False
    is_pane: bool = False


class Expected(NamedTuple):
    least: np.ndarray  # the bounds of each colour, which meet where no filtering or shadow's edge is near
    most: np.ndarray
    depth: np.ndarray
    labels: np.ndarray
    is_sure: np.ndarray  # False where a filtered image decides the depth and the label
    blends: np.ndarray  # how many panes of glass were laid on, each with its rounding


def faces_between(stage, x, y, look):
    """What is seen from the open cell (x, y), on one of its four edges."""
    east, south = LOOKS[look]
    here, there, tile = stage.area(x, y), stage.area(x + east, y + south), stage.tile(x + east, y + south)
    edge = (look, x + (east > 0), y, y + 1) if east else (look, y + (south > 0), x, x + 1)
    if tile.kind == "wall":
        image = stage.walls[look] if tile.image is None else tile.image
        is_jamb = stage.tile(x, y).kind == "door" and bool(east) == stage.spans_east(x, y)
        image = stage.jamb if is_jamb else image
        yield Face(*edge, here.z, here.top, image, ends_ray=True)
        return
    side = stage.walls[look] if there.side is None else there.side
    is_open_air = here.ceiling is None and there.ceiling is None
    if there.z > here.z:
        yield Face(*edge, here.z, there.z if is_open_air else min(there.z, here.top), side, glows=there.glows)
    if there.top < here.top and not is_open_air:
        yield Face(*edge, there.top, here.top, side, glows=there.glows)
    if here.ceiling is None and not is_open_air:
        yield Face(*edge, here.top, np.inf, None, Label.SKY)


def faces_of_slab(stage, x, y):
    tile, area, gap = stage.tile(x, y), stage.area(x, y), stage.gaps.get((x, y), 0)
    if gap == 1:
        return
    along, across, (front, back, end) = (
        (x, y, ("SO", "NO", "WE")) if stage.spans_east(x, y) else (y, x, ("EA", "WE", "NO"))
    )
    near, far, is_pane = across + 0.5 - 1 / 32, across + 0.5 + 1 / 32, stage.is_see_through(x, y)
    rest = area.z, area.top, tile.image, Label[tile.kind.upper()]
    flags = {"ends_ray": not is_pane, "glows": stage.glows(x, y), "is_pane": is_pane}
    yield Face(front, near, along, along + 1 - gap, *rest, -gap, **flags)
    yield Face(back, far, along, along + 1 - gap, *rest, -gap, **flags)
    if gap:
        yield Face(end, along + 1 - gap, near, far, *rest, **flags)


@functools.lru_cache(1)
def all_faces(stage):
    faces = []
    for x, y in stage.open_cells():
        for look in LOOKS:
            faces += faces_between(stage, x, y, look)
        if stage.tile(x, y).kind in SLABS:
            faces += faces_of_slab(stage, x, y)
    return faces


@functools.lru_cache(1)
def all_flats(stage):
    """Each height, label and image that occur together, whether they glow, and in which cells."""
    flats = {}
    for cell in stage.open_cells():
        z, top, floor, ceiling, _, glows = stage.area(*cell)
        for level, label, image, lit in (z, Label.FLOOR, floor, glows), (top, Label.CEILING, ceiling, False):
            if image is not None:
                flat = level, label, image, lit, np.zeros(stage.size, bool)
                flats.setdefault((level, label, id(image), lit), flat)[-1][cell] = True
    return flats.values()


def texels(image, across, down):
    height, width = image.shape[:2]
    return image[np.floor(down * height).astype(int) % height, np.floor(across * width).astype(int) % width]


def is_sharp(image, across, down, across_a_pixel, down_a_pixel):
    """Where texels are larger than pixels, so that no filtering is allowed, and no edge of one is near."""
    sharp = True
    for count, place, step in (image.shape[1], across, across_a_pixel), (image.shape[0], down, down_a_pixel):
        to_edge = abs((place * count + 0.5) % 1 - 0.5)
        sharp = sharp & (count * step <= 1) & (to_edge > TEXEL_EDGE * count * step + 2e-3)
    return sharp


class Painter:
    def __init__(self, stage, camera, width, height):
        self.stage, self.camera, self.scale = stage, camera, width / (2 * camera.plane)
        horizon = round(height + 2 * self.scale * np.tan(camera.pitch)) / 2
        self.right = (np.arange(width) + 0.5 - width / 2) / self.scale
        self.rise = (horizon - np.arange(height) - 0.5) / self.scale
        self.dx = np.cos(camera.angle) - np.sin(camera.angle) * self.right
        self.dy = np.sin(camera.angle) + np.cos(camera.angle) * self.right
        self.ray_end = np.full(width, np.inf)
        self.nearest = np.full((height, width), np.inf)
        self.depth = self.nearest.copy()
        self.labels = np.full((height, width), Label.SKY, np.uint8)
        self.is_sure = np.ones((height, width), bool)
        self.blends = np.zeros((height, width), int)
        self.colour = np.zeros((2, height, width, 3))

    def meet(self, face):
        """The columns whose rays meet a face, with the distance, the place across its image and the slant."""
        east, south = LOOKS[face.look]
        x, y = self.camera[:2]
        start, way, aside, drift = (x, self.dx, y, self.dy) if east else (y, self.dy, x, self.dx)
        distance = (face.at - start) / way
        along = aside + distance * drift
        met = (way * (east + south) > 0) & (distance > 0) & (along >= face.start) & (along < face.end)
        columns = np.flatnonzero(met & (distance <= self.ray_end))
        return columns, distance[columns], (along[columns] - face.slid) * (east - south), abs(way[columns])

    def shown(self, face):
        """The same for each pixel in which nothing yet drawn hides it, with the height."""
        columns, distance, across, slant = self.meet(face)
        z = self.camera.eye + self.rise[:, None] * distance
        rows, i = np.nonzero((z > face.low) & (z <= face.high) & (distance < self.nearest[:, columns]))
        return (rows, columns[i]), distance[i], across[i], slant[i], z[rows, i]

    def finish(self, image, texel, sharp, distance, light):
        """The bounds of a colour, once it is lit and fogged. With no light, it glows."""
        ends = image[..., :3].min(axis=(0, 1)), image[..., :3].max(axis=(0, 1))
        colour = np.array([np.where(sharp[:, None], texel[:, :3], end) for end in ends], float)
        if light is None:
            return colour
        colour = np.minimum(colour * light, 255)
        if self.stage.fog:
            share = np.minimum(1, distance / self.stage.fog[1])[:, None]
            colour = colour * (1 - share) + np.array(self.stage.fog[0]) * share
        return colour

    def under(self, pixels, distance):
        return self.camera.x + distance * self.dx[pixels[1]], self.camera.y + distance * self.dy[pixels[1]]

    def put(self, pixels, distance, label, colour):
        self.nearest[pixels], self.depth[pixels], self.labels[pixels] = distance, distance, label
        self.colour[:, pixels[0], pixels[1]], self.is_sure[pixels] = colour, True

    def draw_flats(self):
        width, height = self.stage.size
        for z, label, image, glows, cells in all_flats(self.stage):
            above = self.camera.eye - z if label == Label.FLOOR else z - self.camera.eye
            rows = np.flatnonzero(self.rise * (z - self.camera.eye) > 0)
            if above <= 0:
                continue
            distance = above / abs(self.rise[rows, None])
            x, y = self.camera.x + distance * self.dx, self.camera.y + distance * self.dy
            inside = cells[np.clip(x, 0, width - 1).astype(int), np.clip(y, 0, height - 1).astype(int)]
            i, columns = np.nonzero(inside & (distance < self.ray_end) & (distance < self.nearest[rows]))
            x, y, distance = x[i, columns], y[i, columns], distance[i, 0]
            step = np.maximum(distance**2 / above, distance) / self.scale
            light = None if glows else light_bounds(self.stage, x, y)
            colour = self.finish(
                image, texels(image, x, y), is_sharp(image, x, y, step, step), distance, light
            )
            for cell in self.stage.sprites() if label == Label.FLOOR and self.stage.ambient else []:
                is_near = np.hypot(x - cell[0] - 0.5, y - cell[1] - 0.5) < self.stage.tile(*cell).size / 2
                colour[0, is_near & (z == self.stage.area(*cell).z)] = 0  # shadows have tests of their own
            self.put((rows[i], columns), distance, label, colour)

    def look_at(self, face, shown):
        pixels, distance, across, slant, z = shown
        step = distance / self.scale
        texel, sharp = texels(face.image, across, -z), is_sharp(face.image, across, -z, step / slant, step)
        east, south = LOOKS[face.look]
        x, y = self.under(pixels, distance)
        doubt = 0.03 if face.label == Label.WALL else 0.25  # a slab may be lit from anywhere on its side
        light = light_bounds(self.stage, x - east * 1e-6, y - south * 1e-6, doubt)
        light *= SIDE_SHADE if east and self.stage.ambient else 1
        colour = self.finish(face.image, texel, sharp, distance, None if face.glows else light)
        return pixels, distance, colour, texel[:, 3], sharp

    def draw_face(self, face):
        pixels, distance, *_ = shown = self.shown(face)
        if face.image is None:
            self.put(pixels, distance, Label.SKY, 0)
            self.depth[pixels] = np.inf
        elif len(distance):
            self.put(pixels, distance, face.label, self.look_at(face, shown)[2])

    def draw_sky(self):
        rows, columns = pixels = np.nonzero(self.labels == Label.SKY)
        sky, above = self.stage.sky, self.stage.sky_above
        if sky is None:
            return
        step = 1 / self.scale
        turns, rise = (self.camera.angle + np.arctan(self.right[columns])) / (2 * np.pi), self.rise[rows]
        is_high = rise > 0.5
        down = np.where(is_high, 0.5 / np.maximum(rise, 0.5), 1 - 2 * rise)
        sharp = is_sharp(sky, turns, down, step / (2 * np.pi), 2 * step)
        above = sky[:1].mean(axis=1, keepdims=True).round() if above is None else above
        low, high = (self.finish(image, texels(image, turns, down), sharp, 0, None) for image in (sky, above))
        if self.stage.sky_above is not None:  # far up, each row runs evenly into the next
            centres = np.maximum(down * len(above) - 0.5, 0)
            upper, lower = (texels(above, turns, (centres // 1 + row) / len(above)) for row in (0.5, 1.5))
            mixed = upper + (lower.astype(float) - upper) * (centres % 1)[:, None]
            rounded = self.finish(above, mixed, sharp, 0, None) + np.reshape([-1.5, 2.5], (2, 1, 1))
            high = np.where((rise > 1.25)[:, None], rounded, high)
        colour = np.where(is_high[:, None], high, low)
        colour[:, rise < 0] = sky[-1, :, :3].mean(axis=0).round()
        if self.stage.fog and self.stage.ambient:  # the haze has tests of its own
            colour = np.minimum(colour[0], self.stage.fog[0]), np.maximum(colour[1], self.stage.fog[0])
        self.colour[:, pixels[0], pixels[1]] = colour

    def pane(self, face):
        pixels, distance, colour, alpha, sharp = self.look_at(face, self.shown(face))
        alpha = alpha / 255 if face.label == Label.GLASS else alpha >= 128
        return pixels, distance, colour, alpha, sharp, np.full(len(distance), face.label)

    def sprite(self, x, y):
        tile, camera = self.stage.tile(x, y), self.camera
        east, south = x + 0.5 - camera.x, y + 0.5 - camera.y
        ahead = east * np.cos(camera.angle) + south * np.sin(camera.angle)
        aside = south * np.cos(camera.angle) - east * np.sin(camera.angle)
        tall, wide = np.array(tile.image.shape[:2]) * tile.size / max(tile.image.shape[:2])
        across = (self.right * ahead - aside) / wide + 0.5
        down = 1 - (camera.eye + self.rise[:, None] * ahead - self.stage.area(x, y).z) / tall
        inside = (across >= 0) & (across < 1) & (down >= 0) & (down < 1) & (ahead >= NEAREST_SPRITE)
        pixels = np.nonzero(inside & (ahead < self.nearest) & (ahead < self.ray_end))
        across, down, distance = across[pixels[1]], down[pixels[0], 0], np.full(len(pixels[0]), ahead)
        texel, step = texels(tile.image, across, down), ahead / self.scale
        sharp = is_sharp(tile.image, across, down, step / wide, step / tall)
        light = None if self.stage.glows(x, y) else light_bounds(self.stage, *np.array([[x], [y]]) + 0.5)
        colour = self.finish(tile.image, texel, sharp, distance, light)
        labels = np.full(len(distance), Label[tile.kind.upper()])
        return pixels, distance, colour, texel[:, 3] >= 128, sharp, labels

    def blend(self, layers):
        """Every pixel of every pane and sprite, from far to near."""
        if not layers:
            return
        rows, columns = np.concatenate([layer[0] for layer in layers], axis=1)
        colour = np.concatenate([layer[2] for layer in layers], axis=1)
        distance, alpha, sharp, label = (np.concatenate([layer[i] for layer in layers]) for i in (1, 3, 4, 5))
        left = np.argsort(-distance)
        while len(left):
            _, firsts = np.unique(rows[left] * len(self.right) + columns[left], return_index=True)
            i, left = left[firsts], np.delete(left, firsts)
            behind, share = self.colour[:, rows[i], columns[i]], alpha[i, None]
            either = np.minimum(behind[0], colour[0, i]), np.maximum(behind[1], colour[1, i])
            mixed = behind * (1 - share) + colour[:, i] * share
            self.colour[:, rows[i], columns[i]] = np.where(sharp[i, None], mixed, either)
            self.is_sure[rows[i], columns[i]] &= sharp[i]
            self.blends[rows[i], columns[i]] += label[i] == Label.GLASS
            i = i[sharp[i] & (alpha[i] >= 0.5)]
            pixels = rows[i], columns[i]
            self.depth[pixels], self.labels[pixels], self.is_sure[pixels] = distance[i], label[i], True


def render(stage: Stage, camera: Camera, width, height):
    painter = Painter(stage, camera, width, height)
    for face in all_faces(stage):
        if face.ends_ray:
            columns, distance, *_ = painter.meet(face)
            painter.ray_end[columns] = distance
    met = [(painter.meet(face)[1], face) for face in all_faces(stage)]
    met = [(distances.min(), face) for distances, face in met if len(distances)]
    faces = [
        face for _, face in sorted(met, key=lambda pair: pair[0])
    ]  # the nearest first, only to save time
    for face in faces:
        if not face.is_pane:
            painter.draw_face(face)
    painter.draw_flats()
    painter.draw_sky()
    panes = [painter.pane(face) for face in faces if face.is_pane]
    painter.blend(panes + [painter.sprite(x, y) for x, y in stage.sprites()])
    return Expected(*painter.colour, painter.depth, painter.labels, painter.is_sure, painter.blends)

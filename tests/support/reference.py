"""A slow, plain renderer that shares nothing with the real one, for tests to compare frames against.

It walks no rays. It turns a scene into upright Faces and level Flats, as the manual's rules describe them,
and tries every pixel against every one of those. A pixel keeps the nearest, as with a depth buffer. Panes and
sprites are then blended on from far to near.

Where the real renderer may filter a texture or smooth the light, there is no single right colour. So each
pixel gets a least and a most colour, which are equal wherever the colour is certain.
"""

import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cub3d import Label
from tests.support.reference_light import light_bounds
from tests.support.reference_scene import LOOKS, SLABS, SOLIDS, WALLS, ReferenceScene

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
    """An upright rectangle, which is seen from one side only."""

    look: str  # the direction in which one looks to see it
    at: float  # its x or y
    start: float  # its ends along the other axis
    end: float
    low: float
    high: float
    image: np.ndarray
    label: int = Label.WALL
    slid: float = 0  # how far its image is shifted along it, as a sliding door's is
    anchor: float = 0  # a height at which an edge of its image lies
    glows: bool = False
    is_pane: bool = False
    is_exterior: bool = False  # whether it rises from a roof, a wall or the ground, where no lamp shines


class Flat(NamedTuple):
    """A level surface, which is seen from above if it `faces_up`, and otherwise from below."""

    z: float
    faces_up: bool
    label: int
    image: np.ndarray
    glows: bool
    is_exterior: bool
    contains: Callable  # which of the points (x, y) lie on it


class Expected(NamedTuple):
    least: np.ndarray  # the bounds of each colour, which meet where no filtering or shadow's edge is near
    most: np.ndarray
    depth: np.ndarray
    labels: np.ndarray
    is_sure: np.ndarray  # False where a filtered image decides the depth and the label
    blends: np.ndarray  # how many panes of glass were laid on, each with its rounding


def edge_of(x, y, look):
    """The first four fields of a Face on one edge of a cell."""
    east, south = LOOKS[look]
    return (look, x + (east > 0), y, y + 1) if east else (look, y + (south > 0), x, x + 1)


def outside_of(scene, cell, look):
    """The image on a wall or on the side of any other cell, and whether it glows."""
    if scene.tile(*cell).kind in SOLIDS:
        image, glows = scene.plain_image(*cell, look), False
    else:
        image, glows = scene.area(*cell).side, scene.area(*cell).glows
    return {"image": scene.walls[look] if image is None else image, "glows": glows}


def riser_of(scene, cell, look):
    """The same for the face below a cell's floor, which on a lift moves with it."""
    area = scene.area(*cell)
    moving = {"anchor": area.z, "label": Label.LIFT} if area.kind == "lift" else {}
    return outside_of(scene, cell, look) | moving


def faces_of_wall(scene, cell, look, edge, here):
    """The faces of a wall as they are seen from the area `here`."""
    if not scene.is_single(*cell):
        yield Face(*edge, here.z, here.top, scene.plain_image(*cell, look))
        return
    tile, above = scene.tile(*cell), scene.image_above(*cell, look, look in ("NO", "SO"))
    low, high = max(here.z, here.start), min(here.top, here.start + 1)
    yield Face(*edge, here.z, low, above)
    yield Face(*edge, low, high, tile.image, Label[tile.kind.upper()], anchor=here.start)
    yield Face(*edge, max(here.z, high), here.top, above)


def faces_from_inside(scene, x, y, look):
    """The faces that are seen on one edge of an open cell, from inside that cell."""
    east, south = LOOKS[look]
    ahead, edge = (x + east, y + south), edge_of(x, y, look)
    here, there, outside = scene.area(x, y), scene.area(*ahead), outside_of(scene, ahead, look)
    if scene.tile(*ahead).kind in SOLIDS:
        if scene.tile(x, y).kind == "door" and bool(east) == scene.spans_east(x, y):
            yield Face(*edge, here.z, here.top, scene.jamb)
        else:
            yield from faces_of_wall(scene, ahead, look, edge, here)
        return
    step_top = there.z if here.ceiling is None else min(there.z, here.top)
    yield Face(*edge, here.z, step_top, **riser_of(scene, ahead, look))
    if here.ceiling is not None:
        yield Face(*edge, there.top, here.top, **outside)
    elif there.ceiling is not None:
        yield Face(*edge, *sorted([here.top, there.top]), **outside)


def faces_from_above(scene, x, y, look):
    """The faces that are seen on one edge of a wall, a roof or the ground, from above that cell."""
    east, south = LOOKS[look]
    ahead, face = (x + east, y + south), functools.partial(Face, *edge_of(x, y, look), is_exterior=True)
    low, high = scene.top(x, y), scene.top(*ahead)
    if scene.is_open_air(*ahead):
        floor = scene.area(*ahead).z
        yield face(low, floor, **riser_of(scene, ahead, look))
        yield face(max(low, floor), high, **outside_of(scene, (x, y), look))
    else:
        is_outer_wall = scene.tile(x, y).kind in WALLS and scene.tile(*ahead).kind not in SOLIDS
        yield face(low, high, **outside_of(scene, (x, y) if is_outer_wall else ahead, look))


def faces_of_slab(scene, x, y):
    """The front and the back of a slab, its end if it has slid open a little, and a door's lintel."""
    tile, area, gap = scene.tile(x, y), scene.area(x, y), scene.gaps.get((x, y), 0)
    along, across, (front, back, end) = (
        (x, y, ("SO", "NO", "WE")) if scene.spans_east(x, y) else (y, x, ("EA", "WE", "NO"))
    )
    near, far, top = across + 0.5 - 1 / 32, across + 0.5 + 1 / 32, area.top
    if scene.has_lintel(x, y):
        top = area.z + 1
        for look, at in (front, near), (back, far):
            image = scene.image_above(x, y, look, scene.spans_east(x, y))
            yield Face(look, at, along, along + 1, top, area.top, image)
    if gap == 1:
        return
    paint = {
        "image": tile.image,
        "label": Label[tile.kind.upper()],
        "anchor": area.z if tile.kind == "door" else 0,
        "glows": scene.glows(x, y),
        "is_pane": scene.is_see_through(x, y),
    }
    yield Face(front, near, along, along + 1 - gap, area.z, top, slid=-gap, **paint)
    yield Face(back, far, along, along + 1 - gap, area.z, top, slid=-gap, **paint)
    if gap:
        yield Face(end, along + 1 - gap, near, far, area.z, top, **paint)


@functools.lru_cache(1)
def all_faces(scene):
    faces = []
    for x, y in scene.open_cells():
        for look in LOOKS:
            faces += faces_from_inside(scene, x, y, look)
        if scene.tile(x, y).kind in SLABS:
            faces += faces_of_slab(scene, x, y)
    for x, y in scene.covered_cells():
        for look in LOOKS:
            faces += faces_from_above(scene, x, y, look)
    return [face for face in faces if face.low < face.high]


def flats_of_cell(scene, cell):
    """The level surfaces of a cell, each as the first six fields of a Flat."""
    tile, area = scene.tile(*cell), scene.area(*cell)
    if tile.kind not in SOLIDS:
        yield area.z, True, Label[area.kind.upper()], area.floor, area.glows, False
        if area.ceiling is not None:
            yield area.top, False, Label.CEILING, area.ceiling, False, False
    if scene.sky is None or scene.is_open_air(*cell):
        return
    if tile.kind == "void":
        yield scene.ground, True, Label.FLOOR, scene.floor, False, True
    elif tile.kind in WALLS:
        yield scene.top(*cell), True, Label.WALL, outside_of(scene, cell, "NO")["image"], False, True
    else:
        yield area.top, True, Label.CEILING, area.ceiling, False, True


def is_in_cells(cells, x, y):
    """`cells` is a mask with a border one cell wide, which stands for everything outside the map."""
    width, height = cells.shape
    return cells[np.clip(x + 1, 0, width - 1).astype(int), np.clip(y + 1, 0, height - 1).astype(int)]


def top_of_door(scene, x, y):
    along, across = (0, 1) if scene.spans_east(x, y) else (1, 0)
    length, paint = 1 - scene.gaps.get((x, y), 0), (Label.DOOR, scene.tile(x, y).image, scene.glows(x, y))
    if scene.has_lintel(x, y):
        length, paint = 1, (Label.WALL, scene.image_above(x, y, "NO", scene.spans_east(x, y)), False)

    def contains(*point):
        inside = point[0] - x, point[1] - y
        is_on_line = abs(inside[across] - 0.5) < 1 / 32
        return is_on_line & (inside[along] >= 0) & (inside[along] < length)

    return Flat(scene.top(x, y), True, *paint, True, contains)


@functools.lru_cache(1)
def all_flats(scene):
    """Cells whose surfaces are alike share a Flat, only to save time."""
    width, height = scene.size
    alike = {}
    for i, j in np.ndindex(width + 2, height + 2):
        for flat in flats_of_cell(scene, (i - 1, j - 1)):
            key = *flat[:3], id(flat[3]), *flat[4:]
            if key not in alike:
                alike[key] = flat, np.zeros((width + 2, height + 2), bool)
            alike[key][1][i, j] = True
    doors = [
        cell
        for cell in scene.open_cells()
        if scene.is_open_air(*cell) and (scene.has_lintel(*cell) or not scene.is_see_through(*cell))
    ]
    flats = [Flat(*flat, functools.partial(is_in_cells, cells)) for flat, cells in alike.values()]
    return flats + [top_of_door(scene, *cell) for cell in doors]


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
    """The layers of one frame as they are drawn. `pixels` is always a pair of arrays: rows and columns."""

    def __init__(self, scene, camera, width, height):
        self.scene, self.camera, self.scale = scene, camera, width / (2 * camera.plane)
        horizon = round(height + 2 * self.scale * np.tan(camera.pitch)) / 2
        self.right = (np.arange(width) + 0.5 - width / 2) / self.scale
        self.rise = (horizon - np.arange(height) - 0.5) / self.scale
        self.dx = np.cos(camera.angle) - np.sin(camera.angle) * self.right
        self.dy = np.sin(camera.angle) + np.cos(camera.angle) * self.right
        self.nearest = np.full((height, width), np.inf)
        self.depth = self.nearest.copy()
        self.labels = np.full((height, width), Label.SKY, np.uint8)
        self.is_sure = np.ones((height, width), bool)
        self.blends = np.zeros((height, width), int)
        self.colour = np.zeros((2, height, width, 3))

    def intersect(self, face):
        """Return the columns that cross a face, and for each its depth, place on the image and slant."""
        east, south = LOOKS[face.look]
        x, y = self.camera[:2]
        start, toward, aside, drift = (x, self.dx, y, self.dy) if east else (y, self.dy, x, self.dx)
        distance = (face.at - start) / toward
        along = aside + distance * drift
        met = (toward * (east + south) > 0) & (distance > 0) & (along >= face.start) & (along < face.end)
        columns = np.flatnonzero(met)
        return columns, distance[columns], (along[columns] - face.slid) * (east - south), abs(toward[columns])

    def visible_part(self, face):
        """Return the pixels in which nothing yet hides a face, with what `intersect` gives and the height."""
        columns, distance, across, slant = self.intersect(face)
        z = self.camera.eye + self.rise[:, None] * distance
        rows, i = np.nonzero((z > face.low) & (z <= face.high) & (distance < self.nearest[:, columns]))
        return (rows, columns[i]), distance[i], across[i], slant[i], z[rows, i]

    def colour_bounds(self, image, texel, sharp, distance, light):
        """The least and the most colour of texels, lit and fogged. A `light` of None means that they glow."""
        ends = image[..., :3].min(axis=(0, 1)), image[..., :3].max(axis=(0, 1))
        colour = np.array([np.where(sharp[:, None], texel[:, :3], end) for end in ends], float)
        if light is None:
            return colour
        colour = np.minimum(colour * light, 255)
        if self.scene.fog:
            share = np.minimum(1, distance / self.scene.fog[1])[:, None]
            colour = colour * (1 - share) + np.array(self.scene.fog[0]) * share
        return colour

    def points_at(self, pixels, distance):
        return self.camera.x + distance * self.dx[pixels[1]], self.camera.y + distance * self.dy[pixels[1]]

    def put(self, pixels, distance, label, colour):
        self.nearest[pixels], self.depth[pixels], self.labels[pixels] = distance, distance, label
        self.colour[:, pixels[0], pixels[1]], self.is_sure[pixels] = colour, True

    def light_at(self, surface, x, y, doubt=0.03):
        if surface.glows:
            return None
        if surface.is_exterior:
            return np.full((2, len(x), 3), np.divide(self.scene.ambient or 255, 255))
        return light_bounds(self.scene, x, y, doubt)

    def draw_flat(self, flat):
        gap = self.camera.eye - flat.z if flat.faces_up else flat.z - self.camera.eye
        if gap <= 0:
            return
        rows = np.flatnonzero(self.rise * (flat.z - self.camera.eye) > 0)
        distance = gap / abs(self.rise[rows, None])
        x, y = self.camera.x + distance * self.dx, self.camera.y + distance * self.dy
        i, columns = np.nonzero(flat.contains(x, y) & (distance < self.nearest[rows]))
        if not len(i):
            return
        x, y, distance = x[i, columns], y[i, columns], distance[i, 0]
        step = np.maximum(distance**2 / gap, distance) / self.scale
        texel, sharp = texels(flat.image, x, y), is_sharp(flat.image, x, y, step, step)
        colour = self.colour_bounds(flat.image, texel, sharp, distance, self.light_at(flat, x, y))
        for cell in self.scene.sprites() if flat.faces_up and self.scene.ambient else []:
            is_near = np.hypot(x - cell[0] - 0.5, y - cell[1] - 0.5) < self.scene.tile(*cell).size / 2
            colour[0, is_near & (flat.z == self.scene.area(*cell).z)] = 0  # Shadows have tests of their own.
        self.put((rows[i], columns), distance, flat.label, colour)

    def sample_face(self, face, visible_part):
        pixels, distance, across, slant, z = visible_part
        step, down = distance / self.scale, face.anchor - z
        texel, sharp = (
            texels(face.image, across, down),
            is_sharp(face.image, across, down, step / slant, step),
        )
        east, south = LOOKS[face.look]
        x, y = self.points_at(pixels, distance)
        doubt = 0.03 if face.at % 1 == 0 else 0.25  # A slab may be lit from anywhere on its side.
        light = self.light_at(face, x - east * 1e-6, y - south * 1e-6, doubt)
        if light is not None and east and self.scene.ambient:
            light *= SIDE_SHADE
        return (
            pixels,
            distance,
            self.colour_bounds(face.image, texel, sharp, distance, light),
            texel[:, 3],
            sharp,
        )

    def draw_face(self, face):
        pixels, distance, *_ = visible_part = self.visible_part(face)
        if len(distance):
            self.put(pixels, distance, face.label, self.sample_face(face, visible_part)[2])

    def draw_sky(self):
        rows, columns = pixels = np.nonzero(self.labels == Label.SKY)
        sky, above = self.scene.sky, self.scene.sky_above
        if sky is None:
            return
        step = 1 / self.scale
        turns, rise = (self.camera.angle + np.arctan(self.right[columns])) / (2 * np.pi), self.rise[rows]
        is_high = rise > 0.5
        down = np.where(is_high, 0.5 / np.maximum(rise, 0.5), 1 - 2 * rise)
        sharp = is_sharp(sky, turns, down, step / (2 * np.pi), 2 * step)
        above = sky[:1].mean(axis=1, keepdims=True).round() if above is None else above
        low, high = (
            self.colour_bounds(image, texels(image, turns, down), sharp, 0, None) for image in (sky, above)
        )
        if self.scene.sky_above is not None:  # far up, each row runs evenly into the next
            centres = np.maximum(down * len(above) - 0.5, 0)
            upper, lower = (texels(above, turns, (centres // 1 + row) / len(above)) for row in (0.5, 1.5))
            mixed = upper + (lower.astype(float) - upper) * (centres % 1)[:, None]
            rounded = self.colour_bounds(above, mixed, sharp, 0, None) + np.reshape([-1.5, 2.5], (2, 1, 1))
            high = np.where((rise > 1.25)[:, None], rounded, high)
        colour = np.where(is_high[:, None], high, low)
        colour[:, rise < 0] = sky[-1, :, :3].mean(axis=0).round()
        if self.scene.fog:  # The haze has tests of its own.
            colour = np.minimum(colour[0], self.scene.fog[0]), np.maximum(colour[1], self.scene.fog[0])
        self.colour[:, pixels[0], pixels[1]] = colour

    def pane(self, face):
        pixels, distance, colour, alpha, sharp = self.sample_face(face, self.visible_part(face))
        alpha = alpha / 255 if face.label == Label.GLASS else alpha >= 128
        return pixels, distance, colour, alpha, sharp, np.full(len(distance), face.label)

    def sprite(self, x, y):
        tile, camera = self.scene.tile(x, y), self.camera
        east, south = x + 0.5 - camera.x, y + 0.5 - camera.y
        ahead = east * np.cos(camera.angle) + south * np.sin(camera.angle)
        aside = south * np.cos(camera.angle) - east * np.sin(camera.angle)
        tall, wide = np.array(tile.image.shape[:2]) * tile.size / max(tile.image.shape[:2])
        across = (self.right * ahead - aside) / wide + 0.5
        down = 1 - (camera.eye + self.rise[:, None] * ahead - self.scene.area(x, y).z) / tall
        inside = (across >= 0) & (across < 1) & (down >= 0) & (down < 1) & (ahead >= NEAREST_SPRITE)
        if self.scene.sky is not None and not self.scene.is_open_air(x, y):  # It ends at its roof.
            inside &= camera.eye + self.rise[:, None] * ahead <= self.scene.top(x, y)
        pixels = np.nonzero(inside & (ahead < self.nearest))
        across, down, distance = across[pixels[1]], down[pixels[0], 0], np.full(len(pixels[0]), ahead)
        texel, step = texels(tile.image, across, down), ahead / self.scale
        sharp = is_sharp(tile.image, across, down, step / wide, step / tall)
        light = None if self.scene.glows(x, y) else light_bounds(self.scene, *np.array([[x], [y]]) + 0.5)
        colour = self.colour_bounds(tile.image, texel, sharp, distance, light)
        labels = np.full(len(distance), Label[tile.kind.upper()])
        return pixels, distance, colour, texel[:, 3] >= 128, sharp, labels

    def blend(self, layers):
        """Blend on all panes and sprites. Each round takes every pixel's farthest remaining one."""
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


def render(scene: ReferenceScene, camera: Camera, width, height):
    painter = Painter(scene, camera, width, height)
    crossings = [(painter.intersect(face)[1], face) for face in all_faces(scene)]
    in_view = [(distances.min(), face) for distances, face in crossings if len(distances)]
    faces = [face for _, face in sorted(in_view, key=lambda pair: pair[0])]  # Nearest first saves time.
    for face in faces:
        if not face.is_pane:
            painter.draw_face(face)
    for flat in all_flats(scene):
        painter.draw_flat(flat)
    painter.draw_sky()
    panes = [painter.pane(face) for face in faces if face.is_pane]
    painter.blend(panes + [painter.sprite(x, y) for x, y in scene.sprites()])
    return Expected(*painter.colour, painter.depth, painter.labels, painter.is_sure, painter.blends)

"""Judge what the picture is filled with: the floor's and ceiling's colours, and textures of other sizes."""

import numpy as np
from numpy.typing import NDArray

from cub3d.images.pixels import Colour
from cub3d.tester.examinee import Examinee
from cub3d.tester.palette import FACES, Size
from cub3d.tester.reading import LEVELS, Lens, Walls
from cub3d.tester.results import CutShortError, Evidence, Finding, failure, unjudged
from cub3d.tester.rooms import SQUARE, stage_of
from cub3d.tester.session import Bench

# Two scenes' floor and ceiling. Red is never the strongest, so none looks like a wall.
PAINTS: tuple[tuple[Colour, Colour], ...] = ((40, 150, 90), (70, 110, 210)), ((90, 10, 160), (5, 200, 255))
SURFACES = {"floor": "F", "ceiling": "C"}
SQUARE_SIDES = (32, 64, 128)
# The subject sets no size, and many programs want squares whose side is a power of two.
ODD_SIZES: dict[str, tuple[Size, ...]] = {
    "100": ((100, 100),) * 4,
    "wide": ((128, 64),) * 4,
    "mixed": ((32, 32), (128, 128), (64, 64), (64, 64)),
}
SIZE_CAUSE = "use each texture's own width, height and line length, not a constant"


def paint(bench: Bench, examinee: Examinee, surface: str, scheme: int) -> tuple[NDArray[np.uint8], Evidence]:
    """The pixels of the floor or the ceiling, as (count, 3)."""
    lines = {key: f"{key} {','.join(map(str, c))}" for key, c in zip("FC", PAINTS[scheme], strict=True)}
    with bench.play(examinee, stage_of(SQUARE, "N", (), **lines)) as session:
        walls, frame = session.see() if examinee.lens else session.look(), session.frame
        if frame is None:
            raise unjudged(examinee.doubt)
        rows = np.arange(frame.shape[1])
        if walls:
            above, below = rows < walls.top[:, None] - 2, rows > (walls.top + walls.height)[:, None] + 2
            pixels = frame[walls.column][above if surface == "ceiling" else below]
        else:
            pixels = frame[:, rows < len(rows) / 5 if surface == "ceiling" else rows > len(rows) * 4 / 5]
        return pixels.reshape(-1, 3)[::7], session.evidence()


def share_of(pixels: NDArray[np.uint8], colour: Colour) -> float:
    """How many of the pixels have this colour, or a darker shade of it."""
    wanted = np.array(colour, float)
    shade = np.clip(pixels @ wanted / (wanted @ wanted), 0.2, 1)
    return float(np.mean(np.abs(pixels - shade[:, None] * wanted).max(axis=1) <= 4))


def judge_colour(bench: Bench, examinee: Examinee, surface: str) -> Finding:
    index = list(SURFACES).index(surface)
    painted = [paint(bench, examinee, surface, scheme) for scheme in range(len(PAINTS))]
    for (pixels, evidence), colours in zip(painted, PAINTS, strict=True):
        if not len(pixels):
            return Finding("unjudged", f"no {surface} is in its view", evidence=evidence)
        if share_of(pixels, colours[index]) > 0.25:
            continue
        values, counts = np.unique(pixels, axis=0, return_counts=True)
        drawn = values[counts.argmax()].tolist()
        swapped = share_of(pixels, colours[1 - index]) > 0.25
        if examinee.lens is None and not swapped:  # this may be a menu
            return Finding("unjudged", examinee.doubt, evidence=evidence)
        if counts.max() < len(pixels) / 2:
            happened = f"its {surface} is not of one colour: a texture, as in the bonus, or a blend"
            return Finding("note", happened, evidence=evidence)
        if swapped:
            cause = "F and C are swapped: C is above the walls, and F below"
        elif share_of(painted[0][0], drawn) > 0.25 and share_of(painted[1][0], drawn) > 0.25:
            cause = "it draws a colour of its own, and ignores F and C"
        else:
            cause = (
                "pack the colour as r << 16 | g << 8 | b, or for MLX42 as r << 24 | g << 16 | b << 8 | 255"
            )
        expected = f"a {surface} of {','.join(map(str, colours[index]))}, as {SURFACES[surface]} says"
        return failure("colour", expected, f"it is {','.join(map(str, drawn))}", cause, evidence)
    return Finding("pass", f"the {surface} has the colour of {SURFACES[surface]}", evidence=painted[0][1])


def judge_texels(bench: Bench, examinee: Examinee) -> Finding:
    with bench.play(examinee, stage_of(SQUARE)) as session:
        session.see()
        evidence, lens = session.evidence(), examinee.lens or Lens()
    if lens.transposed:
        happened, cause = (
            "its rows run down the wall",
            "a texel is at y * line length + x: x and y are swapped",
        )
        return failure("texture-transposed", "a texture's rows along the wall", happened, cause, evidence)
    if lens != Lens():
        names = ", ".join(("red", "green", "blue")[channel] for channel in lens.channels)
        happened = f"their red, green and blue come out as {names}"
        cause = "a texture's bytes are in another order than the image wants: MLX42 keeps them as R, G, B, A"
        return failure("colour", "walls in their textures' colours", happened, cause, evidence)
    return Finding("pass", "walls have their textures' colours", evidence=evidence)


def show_sizes(bench: Bench, examinee: Examinee, sizes: tuple[Size, ...]) -> tuple[Walls | None, Evidence]:
    """The walls are None if it draws noise, twice over. A refusal cuts the case short."""
    for _ in range(2):
        with bench.run(examinee, stage_of(SQUARE, sizes=sizes)) as session:
            session.start()
            walls, evidence = session.look(SIZE_CAUSE), session.evidence()
            if not session.alive:
                happened = f"it refuses textures of {describe(sizes)}"
                raise CutShortError(Finding("note", happened, evidence=evidence))
        if walls:
            break
    return walls, evidence


def height_of(walls: Walls) -> float:
    return float(walls.ahead().curve(2)[0])


def is_whole(walls: Walls, wall_height: float) -> bool:
    """Whether walls of this height show all of their texture, once, and nothing else."""
    whole = np.abs(walls.extent() - [*LEVELS, 0.05, 0.95]).max() < 0.09
    return bool(whole) and height_of(walls) > 0.9 * wall_height


def describe(sizes: tuple[Size, ...]) -> str:
    return " and ".join(f"{width} x {height}" for width, height in dict.fromkeys(sizes))


def judge_size(bench: Bench, examinee: Examinee, side: int) -> Finding:
    sizes = ((side, side),) * len(FACES)
    walls, evidence = show_sizes(bench, examinee, sizes)
    if walls and is_whole(walls, examinee.wall_height):
        return Finding("pass", f"it draws a texture of {describe(sizes)} whole", evidence=evidence)
    happened = "the wall shows something else"
    if walls:
        other_side = examinee.habits.side if side != examinee.habits.side else 2 * side
        other, _ = show_sizes(bench, examinee, ((other_side, other_side),) * len(FACES))
        same_height = other and abs(height_of(other) / height_of(walls) - 1) < 0.1
        if other and same_height and np.abs(other.extent() - walls.extent()).max() < 0.06:
            happened = "at any size, a wall does not show its whole texture just once"
            return Finding("note", happened, evidence=evidence)
        width = np.ptp(walls.across)
        happened = f"the wall shows {width:.0%} of its width" if width < 0.9 else "it does not fit the wall"
    return failure(
        "texture-size", f"a texture of {describe(sizes)} drawn whole", happened, SIZE_CAUSE, evidence
    )


def judge_odd_size(bench: Bench, examinee: Examinee, sizes: tuple[Size, ...]) -> Finding:
    walls, evidence = show_sizes(bench, examinee, sizes)
    if walls and is_whole(walls, examinee.wall_height):
        return Finding("pass", f"it draws textures of {describe(sizes)} whole", evidence=evidence)
    return Finding("note", f"it draws textures of {describe(sizes)} wrong", evidence=evidence)

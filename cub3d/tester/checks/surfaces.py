"""Judge what the picture is filled with: the floor's and ceiling's colours, and textures of other sizes."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from cub3d.images.pixels import Colour
from cub3d.tester.checks.check import Check
from cub3d.tester.inputs.rooms import SQUARE, room_fixture
from cub3d.tester.inputs.textures import FACES, Size
from cub3d.tester.program import ProgramUnderTest
from cub3d.tester.results import CaseEndedError, Evidence, Finding, failure, stop_unjudged
from cub3d.tester.running.session import Runner
from cub3d.tester.vision.walls import PixelMapping, WallColumns, height_of, is_whole

# Two pairs of floor and ceiling colours. Red is never the strongest, so none looks like a wall.
COLOUR_SCHEMES: tuple[tuple[Colour, Colour], ...] = (
    ((40, 150, 90), (70, 110, 210)),
    ((90, 10, 160), (5, 200, 255)),
)
CHANNELS = ("red", "green", "blue")
SURFACES = {"floor": "F", "ceiling": "C"}
SQUARE_SIZES = (32, 64, 128)
# The subject sets no size, and many programs want squares whose side is a power of two.
ODD_SIZES: dict[str, tuple[Size, ...]] = {
    "100": ((100, 100),) * 4,
    "wide": ((128, 64),) * 4,
    "mixed": ((32, 32), (128, 128), (64, 64), (64, 64)),
}
SIZE_CAUSE = "use each texture's own width, height and line length, not a constant"
NO_TEXTURES = "its walls do not show the scene's textures"


def is_plain(program: ProgramUnderTest) -> bool:
    """Whether the program draws walls, but not with the scene's textures."""
    return program.pixel_mapping is not None and program.pixel_mapping.plain


def require_textures(program: ProgramUnderTest) -> None:
    """End the case as unjudged if the program's walls are plain."""
    if is_plain(program):
        raise stop_unjudged(NO_TEXTURES)


def surface_pixels(
    runner: Runner, program: ProgramUnderTest, surface: str, scheme: int
) -> tuple[NDArray[np.uint8], Evidence]:
    """Draw a room in one of the colour schemes, and return pixels of its floor or ceiling as (count, 3)."""
    lines = {
        key: f"{key} {','.join(map(str, c))}" for key, c in zip("FC", COLOUR_SCHEMES[scheme], strict=True)
    }
    with runner.play(program, room_fixture(SQUARE, "N", (), **lines)) as session:
        walls, frame = (
            session.require_walls() if program.pixel_mapping else session.steady_walls(),
            session.frame,
        )
        if frame is None:
            raise stop_unjudged(program.unreadable_reason)
        rows = np.arange(frame.shape[1])
        if walls:
            above, below = rows < walls.top[:, None] - 2, rows > (walls.top + walls.height)[:, None] + 2
            pixels = frame[walls.column][above if surface == "ceiling" else below]
        else:
            pixels = frame[:, rows < len(rows) / 5 if surface == "ceiling" else rows > len(rows) * 4 / 5]
        return pixels.reshape(-1, 3)[::7], session.evidence()


def share_of(pixels: NDArray[np.uint8], colour: Colour) -> float:
    """Return the fraction of the pixels that have this colour, or a darker shade of it."""
    wanted = np.array(colour, float)
    shade = np.clip(pixels @ wanted / (wanted @ wanted), 0.2, 1)
    return float(np.mean(np.abs(pixels - shade[:, None] * wanted).max(axis=1) <= 4))


def judge_colour(runner: Runner, program: ProgramUnderTest, surface: str) -> Finding:
    index = list(SURFACES).index(surface)
    painted = [surface_pixels(runner, program, surface, scheme) for scheme in range(len(COLOUR_SCHEMES))]
    for (pixels, evidence), colours in zip(painted, COLOUR_SCHEMES, strict=True):
        if not len(pixels):
            return Finding("unjudged", f"no {surface} is in its view", evidence=evidence)
        if share_of(pixels, colours[index]) > 0.25:
            continue
        values, counts = np.unique(pixels, axis=0, return_counts=True)
        drawn = values[counts.argmax()].tolist()
        swapped = share_of(pixels, colours[1 - index]) > 0.25
        if program.pixel_mapping is None and not swapped:  # This may be a menu.
            return Finding("unjudged", program.unreadable_reason, evidence=evidence)
        if counts.max() < len(pixels) / 2:
            happened = f"its {surface} is not of one colour: a texture, as in the bonus, or a blend"
            return Finding("note", happened, evidence=evidence)
        if swapped:
            cause = "F and C are swapped: C is above the walls, and F below"
        elif share_of(painted[0][0], drawn) > 0.25 and share_of(painted[1][0], drawn) > 0.25:
            cause = "it draws a colour of its own, and ignores F and C"
        elif len(wrong := np.flatnonzero(np.abs(np.subtract(drawn, colours[index])) > 4)) == 1:
            # A mistake in packing moves the channels about, so it would spoil at least two of them.
            cause = (
                f"only {CHANNELS[wrong[0]]} is wrong: see that the parser reads and keeps all three numbers"
            )
        else:
            cause = (
                "pack the colour as r << 16 | g << 8 | b, or for MLX42 as r << 24 | g << 16 | b << 8 | 255"
            )
        expected = f"a {surface} of {','.join(map(str, colours[index]))}, as {SURFACES[surface]} says"
        return failure("colour", expected, f"it is {','.join(map(str, drawn))}", cause, evidence)
    return Finding("pass", f"the {surface} has the colour of {SURFACES[surface]}", evidence=painted[0][1])


def judge_wall_colours(runner: Runner, program: ProgramUnderTest) -> Finding:
    with runner.play(program, room_fixture(SQUARE)) as session:
        session.require_walls()
        evidence, pixel_mapping = session.evidence(), program.pixel_mapping or PixelMapping()
    if pixel_mapping.plain:
        return Finding("unjudged", NO_TEXTURES, evidence=evidence)
    if pixel_mapping.transposed:
        happened, cause = (
            "its rows run down the wall",
            "a texel is at y * line length + x: x and y are swapped",
        )
        return failure("texture-transposed", "a texture's rows along the wall", happened, cause, evidence)
    if pixel_mapping != PixelMapping():
        names = ", ".join(CHANNELS[channel] for channel in pixel_mapping.channels)
        happened = f"their red, green and blue come out as {names}"
        cause = "a texture's bytes are in another order than the image wants: MLX42 keeps them as R, G, B, A"
        return failure("colour", "walls in their textures' colours", happened, cause, evidence)
    return Finding("pass", "walls have their textures' colours", evidence=evidence)


def show_sizes(
    runner: Runner, program: ProgramUnderTest, sizes: tuple[Size, ...]
) -> tuple[WallColumns | None, Evidence]:
    """Draw a room with textures of these sizes, and end the case with a note if the program refuses them.

    The walls are None if two runs both give a picture that cannot be read.
    """
    require_textures(program)
    for _ in range(2):
        with runner.run(program, room_fixture(SQUARE, sizes=sizes)) as session:
            session.start()
            walls, evidence = session.steady_walls(SIZE_CAUSE), session.evidence()
            if not session.alive:
                happened = f"it refuses textures of {describe(sizes)}"
                raise CaseEndedError(Finding("note", happened, evidence=evidence))
        if walls:
            break
    return walls, evidence


def describe(sizes: tuple[Size, ...]) -> str:
    return " and ".join(f"{width} x {height}" for width, height in dict.fromkeys(sizes))


def judge_size(runner: Runner, program: ProgramUnderTest, side: int) -> Finding:
    """Check a square texture.

    A program that crops or repeats textures alike at every size gets only a note.
    """
    sizes = ((side, side),) * len(FACES)
    walls, evidence = show_sizes(runner, program, sizes)
    if walls and is_whole(walls, program.wall_height):
        return Finding("pass", f"it draws a texture of {describe(sizes)} whole", evidence=evidence)
    happened = "the wall shows something else"
    if walls and walls.is_strip:
        happened = "the texture covers only a strip of the wall"
    elif walls:
        other_side = program.quirks.texture_size if side != program.quirks.texture_size else 2 * side
        other, _ = show_sizes(runner, program, ((other_side, other_side),) * len(FACES))
        same_height = other and abs(height_of(other) / height_of(walls) - 1) < 0.1
        if other and same_height and np.abs(other.extent() - walls.extent()).max() < 0.06:
            happened = "at any size, a wall does not show its whole texture just once"
            return Finding("note", happened, evidence=evidence)
        width = np.ptp(walls.across)
        happened = f"the wall shows {width:.0%} of its width" if width < 0.9 else "it does not fit the wall"
    return failure(
        "texture-size", f"a texture of {describe(sizes)} drawn whole", happened, SIZE_CAUSE, evidence
    )


def judge_odd_size(runner: Runner, program: ProgramUnderTest, sizes: tuple[Size, ...]) -> Finding:
    walls, evidence = show_sizes(runner, program, sizes)
    if walls and is_whole(walls, program.wall_height):
        return Finding("pass", f"it draws textures of {describe(sizes)} whole", evidence=evidence)
    return Finding("note", f"it draws textures of {describe(sizes)} wrong", evidence=evidence)


def checks() -> Iterator[Check]:
    yield Check("picture", ("wall-colours",), judge_wall_colours)
    for surface in SURFACES:
        yield Check("picture", (f"{surface}-colour",), judge_colour, (surface,), needs_picture=False)
    for side in SQUARE_SIZES:
        yield Check("picture", (f"size-{side}",), judge_size, (side,))
    for name, sizes in ODD_SIZES.items():
        yield Check("picture", (f"size-{name}",), judge_odd_size, (sizes,))

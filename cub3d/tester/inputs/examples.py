"""Learn from a project's own maps what its program may expect of a scene.

The maps are in the project's own dialect, and many are invalid on purpose, so they are read loosely. What is
learnt here is only tried: the program decides what it accepts.
"""

import itertools
import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cub3d.tester.inputs.fixtures import HEADER

MAX_FOLDERS, MAX_MAPS, MAX_BYTES = 500, 300, 1 << 16
MEANT_TO_FAIL = re.compile(r"bad|inv|err|wrong|fail|ko_", re.IGNORECASE)
HEADER_LINE = re.compile(r"\s*([A-Za-z]\w*)[ \t]+(\S.*?)\s*")


@dataclass(frozen=True)
class ExampleMap:
    """What one of the project's maps has that the subject does not fix."""

    path: Path
    texture: str  # The path of its north texture, as it is written.
    extra_lines: tuple[str, ...]
    line_end: str
    final_newline: bool
    doors: str  # D, and its other own glyphs that mostly stand in a gap between two walls.
    sprites: str  # The rest of its own glyphs.

    @property
    def style(self) -> tuple[object, ...]:
        """Maps with the same style have the same to teach."""
        identifiers = sorted({line.split()[0] for line in self.extra_lines})
        return Path(self.texture).suffix, *identifiers, self.line_end


def own_glyphs(rows: list[str]) -> tuple[str, str]:
    """Return the glyphs that the subject does not have, commonest first: the doors, and then the rest."""
    cells = {(x, y): glyph for y, row in enumerate(rows) for x, glyph in enumerate(row)}
    uses, in_gaps = Counter[str](), Counter[str]()
    for (x, y), glyph in cells.items():
        if glyph not in "01NSEW" and "!" <= glyph <= "~":
            uses[glyph] += 1
            sides = {
                "".join(cells.get((x + step * dx, y + step * dy), " ") for step in (-1, 1))
                for dx, dy in ((1, 0), (0, 1))
            }
            in_gaps[glyph] += "11" in sides and any("1" not in pair for pair in sides)
    doors = "".join(
        glyph for glyph, count in uses.most_common() if glyph == "D" or 2 * in_gaps[glyph] > count
    )
    return doors, "".join(glyph for glyph, _ in uses.most_common() if glyph not in doors)


def read_example(path: Path) -> ExampleMap:
    with path.open("rb") as file:
        text = file.read(MAX_BYTES).decode(errors="surrogateescape")
    lines = text.replace("\r\n", "\n").split("\n")
    start = next((number for number, line in enumerate(lines) if line.lstrip().startswith("1")), len(lines))
    header = [match for line in lines[:start] if (match := HEADER_LINE.fullmatch(line))]
    return ExampleMap(
        path,
        next((match[2] for match in header if match[1] == "NO"), ""),
        tuple(match[0].strip() for match in header if match[1] not in HEADER),
        "\r\n" if "\r\n" in text else "\n",
        text.endswith("\n"),
        *own_glyphs(lines[start:]),
    )


def map_files(folder: Path) -> Iterator[Path]:
    """Yield the maps in a folder. The search is bounded, as a program may lie in a home folder."""
    for parent, folders, names in itertools.islice(os.walk(folder), MAX_FOLDERS):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(names) if name.endswith(".cub"))
        yield from (path for path in paths if os.path.isfile(path) and os.access(path, os.R_OK))  # noqa: PTH113


def project_examples(folder: Path) -> list[ExampleMap]:
    """Read the project's maps, and put first those that look valid and have the commonest style."""
    examples = [read_example(path) for path in itertools.islice(map_files(folder), MAX_MAPS)]
    styles = Counter(example.style for example in examples)

    def rank(example: ExampleMap) -> tuple[bool, bool, int]:
        meant_to_fail = bool(MEANT_TO_FAIL.search(str(example.path.relative_to(folder))))
        has_texture = os.path.isfile(folder / example.texture)  # noqa: PTH113
        return meant_to_fail or not example.texture, not has_texture, -styles[example.style]

    return sorted(examples, key=rank)


def one_of_each_style(examples: list[ExampleMap]) -> list[ExampleMap]:
    firsts: dict[tuple[object, ...], ExampleMap] = {}
    for example in examples:
        firsts.setdefault(example.style, example)
    return list(firsts.values())

"""Find the images that a foreign header names, and tell what each is for by its name and its pixels."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

import numpy as np

from cub3d._parse import FileName
from cub3d.guess.entries import Entry
from cub3d.guess.vocabulary import KEY_ROLES, ROLES, Role, meaning_of
from cub3d.images.pixels import Colour, Pixels
from cub3d.images.reading import SUFFIXES
from cub3d.scene.folders import entries_of, folded
from cub3d.scene.lookup import Lookup
from cub3d.scene.text_detection import IMAGE_ENDING, OTHER_ENDING
from cub3d.scene.tiles import MANDATORY
from cub3d.scene.unknown_lines import IDENTIFIER_OF_KEY
from cub3d.text import quoted

FILE = re.compile(rf"""(?i)(?<![^\s;:,"'])[^\s;:,"']*?(?:{IMAGE_ENDING})\b""")
FOLDER = re.compile(r"(?<!\S)[^\s/]*/\S*[A-Za-z]\S*")
FRAME_SIZE, FRAME_COUNT = re.compile(r"\s+(\d{1,4})[,x](\d{1,4})\b"), re.compile(r"\s+(\d{1,3})\b")
# Keys that name a glyph: X, WALL2, Wa, B_X and X_ENEMY.
GLYPH_IN_KEY = re.compile(r"(.)|(?:W|WALL|T|TEX)([2-9])|W([a-z])|(?![FCH]_)[A-Z]+_(.)|(.)_[A-Z]{3,}")
WALL_KEY = re.compile(r"W(?:ALL)?_?[0-9]|W[a-z]|WALL|1")
MAX_DROPPED_FOLDERS = 8
MAX_ASPECT = 3  # the longer side of a frame, over its shorter side


def words_in(text: str) -> list[str]:
    """Split a key or a file name into lower-case words, also where it is written in camelCase."""
    return re.findall(r"[a-z]{2,}", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())


def is_image_name(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


@dataclass
class NamedImage:
    """The first image that a header line names."""

    entry: Entry
    written: str  # the path, as the line has it
    before: str  # the text between the key and the path
    after: str  # the text after the path
    lookup: Lookup
    is_unreadable: bool  # an earlier translation used it, and it could not be decoded
    stated_glyph: str | None = None  # the glyph whose type its line states in words
    is_assigned: bool = False  # whether a surface or a glyph has taken it

    @cached_property
    def name(self) -> str | None:
        """A path by which our format finds the image, or None."""
        if self.is_unreadable:
            return None
        value = self.entry.value
        written = (name for name in (value, value.strip("\"'"), self.written) if is_image_name(name))
        respelled = (name for name in self._other_spellings() if is_image_name(name))
        return next(filter(self.lookup.find, written), None) or next(filter(self.lookup.has, respelled), None)

    def _other_spellings(self) -> Iterator[str]:
        """Drop leading folders, as for a path on the author's machine. Then try other formats and cases."""
        path = self.written.replace("\\", "/")
        parts = path.split("/")
        yield from ("/".join(parts[start:]) for start in range(len(parts))[-MAX_DROPPED_FOLDERS:])
        stem = re.sub(rf"(?i)(?:{IMAGE_ENDING})$", "", path)
        yield from (stem + suffix for suffix in SUFFIXES)
        if (close := self.lookup.folders.likely_name(path, ())) and folded(close) == folded(path):
            yield close
        yield from self._frames_in_folder()

    def _frames_in_folder(self) -> list[str]:
        """If the path is a folder that holds an animation, list its files in order."""
        files = next(filter(None, map(entries_of, self.lookup.folders.candidates(self.written))), {})
        return [f"{self.written.rstrip('/')}/{files[key]}" for key in sorted(files)]

    @property
    def fault(self) -> str:
        """Say why the image cannot be used."""
        why = "cannot be read" if self.is_unreadable else "was not found"
        return f"The image {quoted(self.written)} {why if not self.name else 'cannot be cut into frames'}"

    @cached_property
    def glyph(self) -> str | None:
        """The glyph that the line names: `X a.xpm`, `SP X a.xpm`, `B_X`, `X_ENEMY` or `W2`."""
        if self.stated_glyph:
            return self.stated_glyph
        key = self.entry.key
        found = GLYPH_IN_KEY.fullmatch(key) if key not in IDENTIFIER_OF_KEY else None
        glyph = self.before if len(self.before) == 1 else found[found.lastindex or 0] if found else None
        return None if glyph in MANDATORY or self.role is Role.SCREEN else glyph

    @property
    def is_unassigned(self) -> bool:
        return not self.is_assigned and not self.glyph

    def hints_at(self, glyph: str) -> bool:
        """Whether the key suggests the glyph, as `TB` and `BARREL` both suggest B."""
        return self.is_unassigned and (self.entry.key[1:] == glyph or self.entry.key[0] == glyph.upper())

    @cached_property
    def own_words(self) -> list[str]:
        """The words of the key and of the file's name."""
        return words_in(f"{self.entry.key} {PurePosixPath(self.written).stem}")

    @cached_property
    def words(self) -> list[str]:
        """`own_words`, and then the words of the two nearest folders, which are weaker evidence."""
        return self.own_words + words_in(" ".join(self.written.split("/")[-2:-4:-1]))

    @cached_property
    def role(self) -> Role | None:
        """What the image is for, going by its key and its words."""
        key = self.entry.key
        if WALL_KEY.fullmatch(key):
            return Role.WALL
        if key not in KEY_ROLES and len(key) > 1 and any(ROLES.get(w) is Role.SCREEN for w in self.words):
            return Role.SCREEN
        return KEY_ROLES.get(key) or meaning_of(self.words, ROLES)

    @cached_property
    def pixels(self) -> Pixels | None:
        art = self.lookup.image(FileName(self.name, 0), animated=False) if self.name else None
        return art.picture.pixels if art else None

    @cached_property
    def has_holes(self) -> bool:
        return self.pixels is not None and bool((self.pixels[..., 3] < 128).any())

    @cached_property
    def background(self) -> Colour | None:
        """The colour of most of the image's rim. MiniLibX has no alpha, so sprites often use a key colour."""
        if self.pixels is None or self.has_holes:
            return None
        rim = np.concatenate([self.pixels[0], self.pixels[:, 0], self.pixels[:, -1]])
        corner = self.pixels[0, 0]
        if (rim == corner).all(axis=1).mean() < 0.6 or (self.pixels == corner).all():
            return None
        return int(corner[0]), int(corner[1]), int(corner[2])

    @property
    def is_cut_out(self) -> bool:
        """Whether it has a clear background. A wall may have a plain rim too, but seldom of a pure colour."""
        return self.has_holes or bool(self.background and set(self.background) <= {0, 255})

    @property
    def is_solid(self) -> bool:
        """Whether it is a picture from edge to edge, as a wall is."""
        return self.pixels is not None and not self.has_holes and not self.background and self.pixels.size > 4

    @property
    def is_tall(self) -> bool:
        """Whether what it shows fills most of its height."""
        if self.pixels is None:
            return False
        shown = (
            (self.pixels[..., :3] != self.background).any(axis=2)
            if self.background
            else self.pixels[..., 3] > 0
        )
        return bool(shown.any(axis=1).mean() > 0.6)

    @property
    def frame_count(self) -> int | None:
        """Count the frames by the size or the number after the path, or else take them to be square.

        None means that the image is a wide strip which does not divide into frames.
        """
        if self.pixels is None or "_strip" in self.written:
            return 1
        height, width = self.pixels.shape[:2]
        size, number = FRAME_SIZE.match(self.after), FRAME_COUNT.match(self.after)
        given = width // max(1, int(size[1])) if size else int(number[1]) if number else 0
        counts = given, 1, width // height
        fitting = (
            n for n in counts if n and width % n == 0 and 1 / MAX_ASPECT < width / n / height < MAX_ASPECT
        )
        return next(fitting, None if width > height else 1)


def image_of(entry: Entry, lookup: Lookup, is_unreadable: bool) -> NamedImage | None:
    """Return the image or the folder of frames that the line names, if any."""
    found = FILE.search(entry.value) or FOLDER.search(entry.value)
    if not found or re.search(rf"(?i)(?:{OTHER_ENDING}|\.txt)$", found[0]):
        return None
    before, after = entry.value[: found.start()].strip(), entry.value[found.end() :]
    return NamedImage(entry, found[0], before, after, lookup, is_unreadable)

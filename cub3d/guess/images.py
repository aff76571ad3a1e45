"""Find the images that their entries name, and tell what each is for by its name and its pixels."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

import numpy as np

from cub3d.guess.entries import IMAGE_ENDING, Entry
from cub3d.guess.vocabulary import KEY_ROLES, ROLES, SURFACE_KEYS, Role, meaning_of
from cub3d.images.pixels import Colour, Pixels
from cub3d.images.reading import SUFFIXES
from cub3d.scene.folders import entries_of, folded
from cub3d.scene.lookup import Lookup
from cub3d.scene.source import FileName
from cub3d.scene.tiles import MANDATORY
from cub3d.text import quoted

FILE = re.compile(rf"""(?i)(?<![^\s;:,"'])[^\s;:,"']*?(?:{IMAGE_ENDING})\b""")
FOLDER = re.compile(r"(?<!\S)[^\s/]*/\S*[A-Za-z]\S*")
FRAME_SIZE, FRAME_COUNT = re.compile(r"\s+(\d{1,4})[,x](\d{1,4})\b"), re.compile(r"\s+(\d{1,3})\b")
GLYPH_IN_KEY = re.compile(r"(.)|(?:W|WALL|T|TEX)([2-9])|W([a-z])|(?![FCH]_)[A-Z]+_(.)|(.)_[A-Z]{3,}")
WALL_KEY = re.compile(r"W(?:ALL)?_?[0-9]|W[a-z]|WALL|1")
MAX_DROPPED_FOLDERS = 8
WIDEST = 3  # times its height, of one frame


def words_in(text: str) -> list[str]:
    return re.findall(r"[a-z]{2,}", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())


def is_image_name(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


@dataclass
class Image:
    """The first image that an entry names."""

    entry: Entry
    written: str
    before: str  # the values on either side of it
    after: str
    lookup: Lookup
    is_distrusted: bool  # it was tried, and cannot be read
    is_taken: bool = False  # by a surface or a glyph, as its own

    @cached_property
    def name(self) -> str | None:
        """A path by which our reading finds it."""
        if self.is_distrusted:
            return None
        value = self.entry.value
        written = (name for name in (value, value.strip("\"'"), self.written) if is_image_name(name))
        mended = (name for name in self._mended_names() if is_image_name(name))
        return next(filter(self.lookup.find, written), None) or next(filter(self.lookup.has, mended), None)

    def _mended_names(self) -> Iterator[str]:
        """From a later folder on, as for a path on their machine; in another format, or another case."""
        path = self.written.replace("\\", "/")
        parts = path.split("/")
        yield from ("/".join(parts[start:]) for start in range(len(parts))[-MAX_DROPPED_FOLDERS:])
        stem = re.sub(rf"(?i)(?:{IMAGE_ENDING})$", "", path)
        yield from (stem + suffix for suffix in SUFFIXES)
        if (close := self.lookup.folders.likely_name(path, ())) and folded(close) == folded(path):
            yield close
        yield from self._first_frame()

    def _first_frame(self) -> list[str]:
        """Of a folder that holds an animation."""
        files = next(filter(None, map(entries_of, self.lookup.folders.candidates(self.written))), {})
        return [f"{self.written.rstrip('/')}/{files[key]}" for key in sorted(files)]

    @property
    def fault(self) -> str:
        why = "cannot be read" if self.is_distrusted else "was not found"
        return f"The image {quoted(self.written)} {why if not self.name else 'cannot be cut into frames'}"

    @cached_property
    def glyph(self) -> str | None:
        """The one that it is named for: `X a.xpm`, `SP X a.xpm`, `B_X`, `X_ENEMY` or, for a wall, `W2`."""
        key = self.entry.key
        found = GLYPH_IN_KEY.fullmatch(key) if key not in SURFACE_KEYS else None
        glyph = self.before if len(self.before) == 1 else found[found.lastindex or 0] if found else None
        return None if glyph in MANDATORY or self.role is Role.SCREEN else glyph

    @property
    def is_free(self) -> bool:
        return not self.is_taken and not self.glyph

    def hints_at(self, glyph: str) -> bool:
        """As the keys `TB` and `BARREL` do at B."""
        return self.is_free and (self.entry.key[1:] == glyph or self.entry.key[0] == glyph.upper())

    @cached_property
    def own_words(self) -> list[str]:
        return words_in(f"{self.entry.key} {PurePosixPath(self.written).stem}")

    @cached_property
    def words(self) -> list[str]:
        """The telling ones first: the key's, the file's, and then those of its two nearest folders."""
        return self.own_words + words_in(" ".join(self.written.split("/")[-2:-4:-1]))

    @cached_property
    def role(self) -> Role | None:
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
    def backdrop(self) -> Colour | None:
        """MiniLibX draws no alpha, so many programs skip one colour: that of most of a sprite's rim."""
        if self.pixels is None or self.has_holes:
            return None
        rim = np.concatenate([self.pixels[0], self.pixels[:, 0], self.pixels[:, -1]])
        corner = self.pixels[0, 0]
        if (rim == corner).all(axis=1).mean() < 0.6 or (self.pixels == corner).all():
            return None
        return int(corner[0]), int(corner[1]), int(corner[2])

    @property
    def is_cut_out(self) -> bool:
        """A wall may have a plain rim too, but seldom of black or a pure colour."""
        return self.has_holes or bool(self.backdrop and set(self.backdrop) <= {0, 255})

    @property
    def is_solid(self) -> bool:
        return self.pixels is not None and not self.has_holes and not self.backdrop and self.pixels.size > 4

    @property
    def is_tall(self) -> bool:
        """Whether what it shows fills most of its height."""
        if self.pixels is None:
            return False
        shown = (
            (self.pixels[..., :3] != self.backdrop).any(axis=2) if self.backdrop else self.pixels[..., 3] > 0
        )
        return bool(shown.any(axis=1).mean() > 0.6)

    @property
    def frame_count(self) -> int | None:
        """By the values after it, a frame's size or a count, or else in squares. None for a ragged strip."""
        if self.pixels is None or "_strip" in self.written:
            return 1
        height, width = self.pixels.shape[:2]
        size, number = FRAME_SIZE.match(self.after), FRAME_COUNT.match(self.after)
        given = width // max(1, int(size[1])) if size else int(number[1]) if number else 0
        counts = given, 1, width // height
        fitting = (n for n in counts if n and width % n == 0 and 1 / WIDEST < width / n / height < WIDEST)
        return next(fitting, None if width > height else 1)


def image_of(entry: Entry, lookup: Lookup, is_distrusted: bool) -> Image | None:
    found = FILE.search(entry.value) or FOLDER.search(entry.value)
    if not found or re.search(r"(?i)\.(?:wav|mp3|ogg|flac|cub|txt)$", found[0]):
        return None
    before, after = entry.value[: found.start()].strip(), entry.value[found.end() :]
    return Image(entry, found[0], before, after, lookup, is_distrusted)

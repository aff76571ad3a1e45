"""Find the images that their entries name, and tell what each is for by its name and its pixels."""

import contextlib
import itertools
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

import numpy as np

from cub3d.files import UnreadableError
from cub3d.guess.entries import IMAGE_ENDING, Entry
from cub3d.guess.vocabulary import KEY_ROLES, ROLES, SURFACE_KEYS, Role, meaning_of
from cub3d.images.pictures import read_art
from cub3d.images.pixels import Colour, Pixels
from cub3d.images.reading import SUFFIXES
from cub3d.scene.folders import entries_of
from cub3d.scene.lookup import Lookup
from cub3d.scene.tiles import MANDATORY
from cub3d.text import quoted

FILE = re.compile(rf"""(?i)(?<![^\s;:,"'])[^\s;:,"']*?(?:{IMAGE_ENDING})\b""")
FOLDER = re.compile(r"(?<!\S)[^\s/]*/\S*[A-Za-z]\S*")
FRAME_SIZE, FRAME_COUNT = re.compile(r"\s+(\d{1,4})[,x](\d{1,4})\b"), re.compile(r"\s+(\d{1,3})\b")
GLYPH_IN_KEY = re.compile(r"(.)|(?:W|WALL|T|TEX)([2-9])|(?![FCH]_)[A-Z]+_(.)|(.)_[A-Z]{3,}")
WALL_KEY = re.compile(r"W(?:ALL)?_?[0-9]|WALL|1")
MAX_DROPPED_FOLDERS = 8


def words_in(text: str) -> list[str]:
    return re.findall(r"[a-z]{2,}", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())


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
        return None if self.is_distrusted else next(filter(self.lookup.find, self._likely_names()), None)

    def _likely_names(self) -> "itertools.chain[str]":
        """As written; from a later folder on, as when it is a path of their machine; as another format."""
        parts = self.written.replace("\\", "/").split("/")
        tails = ["/".join(parts[start:]) for start in range(len(parts))[-MAX_DROPPED_FOLDERS:]]
        whole = [self.entry.value, self.entry.value.strip("\"'"), self.written]
        stem = re.sub(rf"(?i)(?:{IMAGE_ENDING})$", "", "/".join(parts))
        names = [
            *whole,
            *(tail for tail in tails if "/" in tail or len(parts) > 1),
            *(stem + s for s in SUFFIXES),
        ]
        images = (name for name in names if name.lower().endswith(SUFFIXES))
        return itertools.chain(images, self._first_frame() if not FILE.match(self.written) else ())

    def _first_frame(self) -> list[str]:
        """Of a folder that holds an animation."""
        files = next(filter(None, map(entries_of, self.lookup.folders.candidates(self.written))), {})
        return [f"{self.written.rstrip('/')}/{files[key]}" for key in sorted(files) if key.endswith(SUFFIXES)]

    @property
    def fault(self) -> str:
        return (
            f"The image {quoted(self.written)} {'cannot be read' if self.is_distrusted else 'was not found'}"
        )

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
        with contextlib.suppress(UnreadableError):
            path: Path | None = self.lookup.find(self.name) if self.name else None
            self._art = read_art(path) if path else None  # held, so that loading need not decode it again
            return self._art.picture.pixels if self._art else None
        return None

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
    def frame_count(self) -> int:
        """From the values after it: a frame's size, or a number that leaves frames of a likely shape."""
        size, number = FRAME_SIZE.match(self.after), FRAME_COUNT.match(self.after)
        if self.pixels is None:
            return 1
        height, width = self.pixels.shape[:2]
        count = width // max(1, int(size[1])) if size else int(number[1]) if number else 1
        return count if count > 1 and width % count == 0 and 1 / 3 < width / count / height < 3 else 1


def image_of(entry: Entry, lookup: Lookup, is_distrusted: bool) -> Image | None:
    found = FILE.search(entry.value) or FOLDER.search(entry.value)
    if not found or re.search(r"(?i)\.(?:wav|mp3|ogg|flac|cub|txt)$", found[0]):
        return None
    before, after = entry.value[: found.start()].strip(), entry.value[found.end() :]
    return Image(entry, found[0], before, after, lookup, is_distrusted)

"""Read and change the text that follows the glyph on a TILE line, and keep the rest of it as it is spelt."""

import functools
import re
from dataclasses import dataclass

from cub3d.scene.tiles import DECLARABLE, Kind, TileShape
from cub3d.scene.values import AREA_NAMES, GLYPH_PAIR, NUMBER, OPENING_QUOTES, PAIR, VALUES

TEXT_PAIR, TEXT_GLYPH_PAIR = (re.compile(pair.pattern.decode()) for pair in (PAIR, GLYPH_PAIR))
KIND = re.compile(r"([^ \t]*)[ \t]*")
IMAGE = "image"  # Among the names of values, this stands for the image at the end of the line.
ALWAYS_QUOTED, NEVER_QUOTED = ("say", "name"), ("target", "drop")


@dataclass(frozen=True)
class Definition:
    """A kind, `name=value` pairs and an image, such as `floor z=0.25 floor_carpet.xpm`."""

    text: str

    @functools.cached_property
    def _parts(self) -> tuple[str, dict[str, re.Match[str]], int]:
        """The kind's word, the pairs by name, and the index at which the image starts."""
        kind = KIND.match(self.text)
        assert kind
        pairs, start = {}, kind.end()
        while pair := TEXT_GLYPH_PAIR.match(self.text, start) or TEXT_PAIR.match(self.text, start):
            if pair[1] not in VALUES:
                break
            pairs[pair[1]], start = pair, pair.end()
        return kind[1], pairs, start

    @functools.cached_property
    def kind(self) -> Kind:
        """As in the loader, an unknown kind counts as a wall."""
        return DECLARABLE.get(self._parts[0], Kind.WALL) if self.text else Kind.VOID

    @functools.cached_property
    def values(self) -> dict[str, str]:
        """The text of each value, and of the image, without quotes."""
        _, pairs, start = self._parts
        written = {name: pair[3] for name, pair in pairs.items()} | {IMAGE: self.text[start:]}
        return {name: t if name in NEVER_QUOTED else t.strip('"') for name, t in written.items() if t}

    @property
    def is_solid(self) -> bool:
        return self.kind.shape in (TileShape.BLOCK, TileShape.VOID)

    @property
    def is_floor(self) -> bool:
        """Whether this is bare ground: a floor, a lift or a teleport."""
        return self.kind.shape is TileShape.OPEN

    @property
    def is_thing(self) -> bool:
        return self.kind.shape is TileShape.SPRITE

    @property
    def sets_area(self) -> bool:
        """Whether the tile has heights and images of its own, rather than those of the nearest floor."""
        return self.is_floor or not self.values.keys().isdisjoint(AREA_NAMES)

    @property
    def area_values(self) -> dict[str, str]:
        """The heights and the images of the cell's floor and ceiling. `floor` names the floor's image."""
        values = {name: self.values[name] for name in AREA_NAMES if name in self.values}
        return values | ({"floor": self.values[IMAGE]} if self.is_floor and IMAGE in self.values else {})

    def number(self, name: str, default: float) -> float:
        text = self.values.get(name, "")
        return min(max(float(text), -1e6), 1e6) if NUMBER.fullmatch(text) else default

    def meaning(self, *ignored: str) -> tuple[Kind, frozenset[tuple[str, str]]]:
        """Return a value that is equal for two definitions that differ only in layout, or in `ignored`."""
        return self.kind, frozenset(pair for pair in self.values.items() if pair[0] not in ignored)

    def with_values(self, values: dict[str, str]) -> "Definition":
        """Return the definition with these values. An empty text removes a value."""
        result = self
        for name, text in values.items():
            if result.values.get(name, "") != text:
                result = Definition(result._text_with(name, text).rstrip(" \t"))
        return result

    def with_area(self, values: dict[str, str]) -> "Definition":
        """Return the definition with these heights and images. On a floor, `floor` is the tile's image."""
        if self.is_floor and "floor" in values and "floor" not in self.values:
            values = values | {"floor": "", IMAGE: values["floor"]}
        return self.with_values(values)

    def _text_with(self, name: str, text: str) -> str:
        _, pairs, start = self._parts
        before_image = self.text[:start] if start < len(self.text) else f"{self.text} "
        if name == IMAGE:
            return before_image + (f"./{text}" if TEXT_PAIR.match(text) else text)
        if name in NEVER_QUOTED:
            text = "".join(text.split())
        elif text and (name in ALWAYS_QUOTED or re.search(r"[ \t]", text) or text[0] in OPENING_QUOTES):
            text = '"{}"'.format(text.replace('"', "'"))  # The format cannot escape a quote.
        if name not in pairs:
            return f"{before_image}{name}={text} {self.text[start:]}"
        first, end = pairs[name].span(3 if text else 0)
        return self.text[:first] + text + self.text[end:]


VOID, FLOOR, WALL = Definition(""), Definition("floor"), Definition("wall")

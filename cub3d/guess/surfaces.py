"""Write the lines for the four walls, the floor, the ceiling and the sky, whatever keys the scene used."""

import contextlib
import re

from cub3d._parse import ColourError, parse_color
from cub3d.guess.entries import Entry
from cub3d.guess.images import NamedImage
from cub3d.guess.translation import SourcePosition, Translation
from cub3d.guess.vocabulary import Role
from cub3d.scene.loaded_header import WALL_KEYS
from cub3d.scene.unknown_lines import IDENTIFIER_OF_KEY
from cub3d.text import quoted

NAMES = {
    "NO": "the north wall", "SO": "the south wall", "WE": "the west wall", "EA": "the east wall",
    "F": "the floor", "C": "the ceiling", "SKY": "the sky",
}  # fmt: skip
PLACEHOLDERS = {
    "NO": "castle_ashlar.xpm", "SO": "castle_mossy.xpm", "WE": "brick_red.xpm", "EA": "brick_worn.xpm",
    "F": "96,88,80", "C": "56,60,72",
}  # fmt: skip
FLAT_ROLES = {"F": Role.FLOOR, "C": Role.CEILING, "SKY": Role.SKY}
HEX_COLOUR = re.compile(r"(?i)(?:#|0x)?([0-9a-f]{6})(?:[0-9a-f]{2})?$|#([0-9a-f]{3})$")
CHANNEL = re.compile(r"(?i)0x[0-9a-f]{1,8}|\d{1,9}")


def colour_in(value: str) -> str | None:
    """Read a colour from hex, or from numbers with anything between them. Return it as `r,g,b`."""
    if whole := HEX_COLOUR.match(value):
        return "{},{},{}".format(*bytes.fromhex(whole[1] or "".join(2 * digit for digit in whole[2])))
    numbers = [int(found, 16 if "x" in found.lower() else 10) for found in CHANNEL.findall(value)]
    return ",".join(str(min(number, 255)) for number in numbers[:3]) if len(numbers) in (3, 4) else None


def is_our_colour(entry: Entry) -> bool:
    """Whether our format reads this F or C line as it stands."""
    with contextlib.suppress(ColourError):
        return bool(parse_color(entry.text[1:].encode())) and entry.text[1].isspace()
    return False


class Surfaces:
    """Sorts the header lines by the surface that each may describe, and writes the best one for each."""

    def __init__(
        self, translation: Translation, entries: list[Entry], images: list[NamedImage], top: SourcePosition
    ) -> None:
        self._translation, self._images, self._top = translation, images, top
        self._image_of = {image.entry: image for image in images}
        self._entries: dict[str, list[Entry]] = {key: [] for key in NAMES}
        # Our own keys come first. A lone letter is a side only beside the other three, as S may be a sprite.
        has_letters = {entry.key for entry in entries} >= set("NSWE")
        for entry in sorted(entries, key=lambda entry: entry.key not in NAMES):
            image = self._image_of.get(entry)
            # A lone small letter is a glyph, except in the colour lines `f 1,2,3` and `c 1,2,3`.
            keeps_case = len(entry.key) == 1 and (image or entry.key not in "fc")
            key = IDENTIFIER_OF_KEY.get(entry.key if keeps_case else entry.key.upper())
            is_other_flat_key = key != entry.key and key not in WALL_KEYS
            if is_other_flat_key and image and image.role in (Role.SPRITE, Role.SCREEN):
                continue  # such as `SK skeleton_sprite.xpm`, which is no sky
            if key and (has_letters or key not in WALL_KEYS or len(entry.key) > 1):
                self._entries[key].append(entry)

    def reserve_images(self) -> None:
        """Keep the surfaces' images from being given to a glyph."""
        for entries in self._entries.values():
            for image in self._images_of(entries):
                image.is_assigned = True

    def write(self) -> None:
        for key in NAMES:
            if not (self._write_image(key) or self._write_colour(key)):
                self._write_placeholder(key)

    def _images_of(self, entries: list[Entry]) -> list[NamedImage]:
        return [self._image_of[entry] for entry in entries if entry in self._image_of]

    def _write_image(self, key: str) -> bool:
        images = self._images_of(self._entries[key])
        if not images and key in FLAT_ROLES:
            images = [
                image for image in self._images if image.role is FLAT_ROLES[key] and image.is_unassigned
            ]
        if not images and key in WALL_KEYS:
            images = [
                image
                for image in self._images
                if image.role is Role.WALL and not image.glyph and image.entry.key not in NAMES
            ]
        image = next((image for image in images[:3] if image.name), None)
        if image is None:
            return False
        entry, line = image.entry, f"{key} {image.name}"
        entry.is_used = image.is_assigned = True
        if entry.text.split(None, 1) == [key, image.name]:
            self._translation.keep(entry.position.line.decode(), entry.position)
        else:
            self._translation.write(
                line, entry.position, f"{quoted(image.name)} is read as the image of {NAMES[key]}"
            )
        return True

    def _write_colour(self, key: str) -> bool:
        if key not in ("F", "C"):
            return False
        for entry in self._entries[key]:
            if entry not in self._image_of and (colour := colour_in(entry.value)):
                entry.is_used = True
                if entry.key == key and is_our_colour(entry):
                    self._translation.keep(entry.position.line.decode(), entry.position)
                else:
                    self._translation.write(
                        f"{key} {colour}", entry.position, f"This is read as the colour of {NAMES[key]}"
                    )
                return True
        return False

    def _write_placeholder(self, key: str) -> None:
        if key not in PLACEHOLDERS:
            return
        position, cause = self._top, f"Nothing is given for {NAMES[key]}"
        for entry in self._entries[key][:1]:
            entry.is_used, position = True, entry.position
            image = self._image_of.get(entry)
            cause = image.fault if image else f"{quoted(entry.value)} cannot be used for {NAMES[key]}"
        self._translation.write(
            f"{key} {PLACEHOLDERS[key]}", position, f"{cause}, so a placeholder stands in"
        )

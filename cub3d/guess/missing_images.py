"""Rewrite a TILE line of ours without the images that are missing or unreadable, and keep the rest of it."""

from cub3d._parse import FileName
from cub3d.guess.entries import Entry
from cub3d.guess.translation import Translation
from cub3d.scene.lookup import Lookup
from cub3d.scene.source import Source
from cub3d.scene.values import OPEN_SKY, PAIR, read_values
from cub3d.text import quoted


def write_without_missing_images(translation: Translation, entry: Entry, lookup: Lookup) -> bool:
    """Return whether the line names such an image. If it names none, nothing is written."""
    _, glyph, kind, *rest = entry.text.split(None, 3)
    source = Source(translation.name, "".join(rest).encode(), strict=False)
    values = read_values(source, 0, len(source.text), lookup.has)
    files = {"image": values.image, "floor": values.floor, "ceiling": values.ceiling, "side": values.side}
    missing = {
        key: file.name
        for key, file in files.items()
        if file
        and (key, file.name) != ("ceiling", OPEN_SKY)
        and not lookup.image(FileName(file.name, 0), False)
    }
    if source.failed or not missing:
        return False
    dropped = {*missing, "clear", "frames"} if "image" in missing else set(missing)
    pairs = (PAIR.match(source.text, at) for key, at in values.places.items() if key not in dropped)
    words = ["TILE", glyph, kind, *(pair[0].decode().strip() for pair in pairs if pair)]
    words += [values.image.name] if values.image and "image" not in missing else []
    cause = (
        f"The image {quoted(next(iter(missing.values())))} is missing or unreadable, so the default stands in"
    )
    translation.write(" ".join(words), entry.position, cause, glyph)
    return True

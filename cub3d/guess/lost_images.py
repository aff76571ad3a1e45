"""A TILE line of ours keeps its kind and its values where an image that it names cannot be had."""

from cub3d.guess.draft import Draft
from cub3d.guess.entries import Entry
from cub3d.scene.lookup import Lookup
from cub3d.scene.source import FileName, Source
from cub3d.scene.values import OPEN_SKY, PAIR, read_values
from cub3d.text import quoted


def write_without_lost_images(draft: Draft, entry: Entry, lookup: Lookup) -> bool:
    """Whether it had any, and so was written."""
    _, glyph, kind, *rest = entry.text.split(None, 3)
    source = Source(draft.name, "".join(rest).encode(), strict=False)
    values = read_values(source, 0, len(source.text), lookup.has)
    files = {"image": values.image, "floor": values.floor, "ceiling": values.ceiling, "side": values.side}
    lost = {
        key: file.name
        for key, file in files.items()
        if file
        and (key, file.name) != ("ceiling", OPEN_SKY)
        and not lookup.image(FileName(file.name, 0), False)
    }
    if source.failed or not lost:
        return False
    dropped = {*lost, "clear", "frames"} if "image" in lost else set(lost)
    pairs = (PAIR.match(source.text, at) for key, at in values.places.items() if key not in dropped)
    words = ["TILE", glyph, kind, *(pair[0].decode().strip() for pair in pairs if pair)]
    words += [values.image.name] if values.image and "image" not in lost else []
    cause = (
        f"The image {quoted(next(iter(lost.values())))} is missing or unreadable, so the default stands in"
    )
    draft.write(" ".join(words), entry.place, cause, glyph)
    return True

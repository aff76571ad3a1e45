"""Give each guessed glyph a kind and an image, and write its TILE line."""

from collections.abc import Iterator

from cub3d.guess.glyphs import Classification, GlyphClassifier
from cub3d.guess.grid import ForeignGrid
from cub3d.guess.images import NamedImage
from cub3d.guess.statements import Statement
from cub3d.guess.translation import SourcePosition, Translation
from cub3d.guess.vocabulary import SPRITE_KINDS, USUAL_SPRITES, Role, meaning_of
from cub3d.scene.tiles import BONUS, PICKUPS, Kind
from cub3d.text import quoted

KINDS = {Role.WALL: Kind.WALL, Role.DOOR: Kind.DOOR, Role.FLOOR: Kind.FLOOR}
NOUNS = {Role.WALL: "a wall", Role.DOOR: "a door", Role.FLOOR: "floor", Role.SPRITE: "a sprite"}
PICKUP_SIZE = 0.4
STOCK_DECOR = [
    f"decor_{name}.xpm"
    for name in ["barrel", "plant", "lamp", "statue", "crystal", "brazier_strip4", "tree", "pillar", "scrap"]
]


def door_images(images: list[NamedImage]) -> list[NamedImage]:
    """List the unassigned images of doors. Those of open doors come last, as a door is drawn shut."""
    doors = [image for image in images if image.role is Role.DOOR and not image.is_assigned]
    return sorted(doors, key=lambda image: "open" in image.words)


def images_by_initial(glyph: str, images: list[NamedImage]) -> Iterator[NamedImage]:
    """Yield the images that may be meant for a sprite: by their key, or as `big_boss.xpm` is for B."""
    free = [image for image in images if image.is_unassigned and image.role in (Role.SPRITE, None)]
    yield from (image for image in free if image.hints_at(glyph))
    for index in -1, 0:
        named = (image for image in free if image.role and image.own_words)
        yield from (image for image in named if image.own_words[index][0] == glyph.lower())


def choose_images(classifier: GlyphClassifier, images: list[NamedImage]) -> dict[int, NamedImage]:
    """Return the image of each glyph that gets one, by code.

    All doors share one image. A sprite takes one by its initial, or else the next one that is left.
    """
    chosen = dict(classifier.images)
    for image in chosen.values():
        image.is_assigned = True
    for door in door_images(images)[:1]:
        chosen = dict.fromkeys(classifier.codes(Role.DOOR), door) | chosen
    sprites = sorted(code for code in classifier.codes(Role.SPRITE) if code not in chosen)
    for code in sprites:
        if found := next(images_by_initial(classifier.glyphs[code], images), None):
            chosen[code], found.is_assigned = found, True
    left = (image for image in images if image.is_unassigned and image.role is Role.SPRITE)
    return chosen | dict(zip([code for code in sprites if code not in chosen], left, strict=False))


def is_usable(image: NamedImage) -> bool:
    return bool(image.name and image.frame_count)


def sprite_kind(glyph: str, image: NamedImage | None, statement: Statement | None) -> Kind:
    """Choose between decor, a pickup and an enemy: by the header's words, the image's, or else the glyph."""
    if image or statement:
        words = (statement.words if statement else []) + (image.words if image else [])
        kind = meaning_of(words, SPRITE_KINDS) or Kind.DECOR
        # Another program's picture has no frames for a fight, so a dead enemy would stay standing.
        return Kind.DECOR if kind.enemy_type and image and is_usable(image) else kind
    usual = BONUS.get(glyph)
    return usual.kind if usual and usual.kind in PICKUPS else USUAL_SPRITES.get(glyph, Kind.DECOR)


def tile_line(glyph: str, role: Role, image: NamedImage | None, statement: Statement | None) -> str:
    kind = KINDS.get(role) or sprite_kind(glyph, image, statement)
    words = ["TILE", glyph, kind.word]
    if image and is_usable(image):
        if role is Role.SPRITE and image.background:
            words.append("clear={},{},{}".format(*image.background))
        words += [f"frames={image.frame_count}"] * (image.frame_count != 1)
        words += [f"size={PICKUP_SIZE}"] * (kind in PICKUPS and image.is_tall)
        words.append(str(image.name))
    elif kind is Kind.DECOR:
        words.append(STOCK_DECOR[ord(glyph) % len(STOCK_DECOR)])
    return " ".join(words)


def write_tiles(
    translation: Translation, grid: ForeignGrid, classifier: GlyphClassifier, images: list[NamedImage]
) -> None:
    chosen = choose_images(classifier, images)
    for code, glyph in classifier.glyphs.items():
        image, statement = chosen.get(code), classifier.statements.get(code)
        evidence = image or statement
        position = evidence.entry.position if evidence else grid.position_of(grid.sample(code)[0])
        write_tile(translation, glyph, classifier.results[code], position, image, statement)
    # A project's maps share a header, so a door's image is understood even if this map has no door.
    door = next((image for image in door_images(images)[:1] if image.name), None)
    if door and not door.entry.is_used and "D" not in grid.glyphs.values():
        write_tile(
            translation,
            "D",
            Classification(Role.DOOR, "as in nearly every project"),
            door.entry.position,
            door,
        )


def write_tile(
    translation: Translation,
    glyph: str,
    result: Classification,
    position: SourcePosition,
    image: NamedImage | None,
    statement: Statement | None = None,
) -> None:
    line = tile_line(glyph, result.role, image, statement)
    usual = BONUS.get(glyph)
    if (
        usual
        and usual.kind is not Kind.WALL
        and line == f"TILE {glyph} {usual.kind.word}"
        and not (image or statement)
    ):
        return  # our format reads the glyph the same way, so there is no guess to report
    cause = f"{quoted(glyph)} is read as {NOUNS[result.role]}, {result.reason}"
    if statement:
        statement.entry.is_used = True
    if image:
        image.entry.is_used = True
        cause += "" if is_usable(image) else f". {image.fault}, so a placeholder stands in"
    translation.write(line, position, cause, glyph)

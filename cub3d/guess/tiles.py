"""Give each guessed glyph a kind and an image, and write its TILE line."""

from collections.abc import Iterator

from cub3d.guess.draft import Draft, Place
from cub3d.guess.glyphs import Reading, Verdict
from cub3d.guess.images import Image
from cub3d.guess.plan import Plan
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


def door_images(images: list[Image]) -> list[Image]:
    doors = [image for image in images if image.role is Role.DOOR and not image.is_taken]
    return sorted(doors, key=lambda image: "open" in image.words)


def images_by_initial(glyph: str, images: list[Image]) -> Iterator[Image]:
    """Those that may be meant for a sprite: by their key, or as `big_boss.xpm` is for B."""
    free = [image for image in images if image.is_free and image.role in (Role.SPRITE, None)]
    yield from (image for image in free if image.hints_at(glyph))
    for place in -1, 0:
        named = (image for image in free if image.role and image.own_words)
        yield from (image for image in named if image.own_words[place][0] == glyph.lower())


def choose_images(reading: Reading, images: list[Image]) -> dict[int, Image]:
    """By code. Doors share theirs. Sprites take one by its initial, or else those that are left, in order."""
    chosen = dict(reading.images)
    for image in chosen.values():
        image.is_taken = True
    for door in door_images(images)[:1]:
        chosen = dict.fromkeys(reading.codes(Role.DOOR), door) | chosen
    sprites = sorted(code for code in reading.codes(Role.SPRITE) if code not in chosen)
    for code in sprites:
        if found := next(images_by_initial(reading.glyphs[code], images), None):
            chosen[code], found.is_taken = found, True
    left = (image for image in images if image.is_free and image.role is Role.SPRITE)
    return chosen | dict(zip([code for code in sprites if code not in chosen], left, strict=False))


def is_usable(image: Image) -> bool:
    return bool(image.name and image.frame_count)


def sprite_kind(glyph: str, image: Image | None) -> Kind:
    if image:
        kind = meaning_of(image.words, SPRITE_KINDS) or Kind.DECOR
        # Another program's picture has no frames for a fight, and would stand on when killed.
        return Kind.DECOR if kind.enemy_type and is_usable(image) else kind
    usual = BONUS.get(glyph)
    return usual.kind if usual and usual.kind in PICKUPS else USUAL_SPRITES.get(glyph, Kind.DECOR)


def tile_line(glyph: str, role: Role, image: Image | None) -> str:
    kind = KINDS.get(role) or sprite_kind(glyph, image)
    words = ["TILE", glyph, kind.word]
    if image and is_usable(image):
        if role is Role.SPRITE and image.backdrop:
            words.append("clear={},{},{}".format(*image.backdrop))
        words += [f"frames={image.frame_count}"] * (image.frame_count != 1)
        words += [f"size={PICKUP_SIZE}"] * (kind in PICKUPS and image.is_tall)
        words.append(str(image.name))
    elif kind is Kind.DECOR:
        words.append(STOCK_DECOR[ord(glyph) % len(STOCK_DECOR)])
    return " ".join(words)


def write_tiles(draft: Draft, plan: Plan, reading: Reading, images: list[Image]) -> None:
    chosen = choose_images(reading, images)
    for code, glyph in reading.glyphs.items():
        image = chosen.get(code)
        place = image.entry.place if image else plan.place_of(plan.sample(code)[0])
        write_tile(draft, glyph, reading.verdicts[code], image, place)
    # A door's image says the same whether or not this map has a door.
    door = next((image for image in door_images(images)[:1] if image.name), None)
    if door and not door.entry.is_used and "D" not in plan.glyphs.values():
        write_tile(draft, "D", Verdict(Role.DOOR, "as in nearly every project"), door, door.entry.place)


def write_tile(draft: Draft, glyph: str, verdict: Verdict, image: Image | None, place: Place) -> None:
    line = tile_line(glyph, verdict.role, image)
    usual = BONUS.get(glyph)
    if usual and usual.kind is not Kind.WALL and line == f"TILE {glyph} {usual.kind.word}" and not image:
        return  # as our format reads it
    cause = f"{quoted(glyph)} is read as {NOUNS[verdict.role]}, {verdict.reason}"
    if image:
        image.entry.is_used = True
        cause += "" if is_usable(image) else f". {image.fault}, so a placeholder stands in"
    draft.write(line, place, cause, glyph)

"""The words by which people name keys and images, in English and the commoner languages of 42's campuses."""

import enum
from collections.abc import Iterable
from typing import TypeVar

from cub3d.scene.tiles import Kind

T = TypeVar("T")


class Role(enum.Enum):
    """What an image is for, or what a glyph is."""

    WALL = enum.auto()
    DOOR = enum.auto()
    SPRITE = enum.auto()
    FLOOR = enum.auto()
    CEILING = enum.auto()
    SKY = enum.auto()
    SCREEN = enum.auto()  # a menu, a font or the like, which is not in the world


GLYPH_ROLES = (Role.WALL, Role.DOOR, Role.SPRITE, Role.FLOOR)  # those that a glyph can have


def by_word(table: dict[T, str]) -> dict[str, T]:
    """Invert a table that lists, for each meaning, its words with spaces between them."""
    return {word: meaning for meaning, words in table.items() for word in words.split()}


# The keys for walls, floor, ceiling and sky are in scene/unknown_lines.py, as the default reading uses them.
KEY_ROLES = by_word({Role.DOOR: "D DO DR DT DC D1 WD", Role.SPRITE: "S SP SPR S1 IT"})
SPRITE_KINDS = by_word({
    Kind.RUSHER: "enemy enemies ennemi ennemy enemigo monster monstre mob zombie demon ghost guard soldier",
    Kind.HEAVY: "boss",
    Kind.HEALTH: "health heal heart medi medkit medikit potion",
    Kind.AMMO: "ammo ammunition",
    Kind.ARMOR: "armor armour shield",
    Kind.SCORE: "coin key treasure gem collectible collectable collect item pill pellet",
})  # fmt: skip
ROLES = dict.fromkeys(SPRITE_KINDS, Role.SPRITE) | by_word({
    Role.WALL: "wall mur muro pared parede wand brick block",
    Role.DOOR: "door gate porte puerta porta tuer deur",
    Role.SPRITE: "sprite entity entities object prop decor barrel pillar lamp torch tree plant table statue",
    Role.FLOOR: "floor ground sol suelo chao",
    Role.CEILING: "ceiling ceil roof plafond techo teto",
    Role.SKY: "sky skies skybox ciel cielo",
    Role.SCREEN: "font hud ui menu icon screen minimap crosshair cursor inventory weapon gun pistol hand "
    "bullet projectile shot win lose victory defeat dead death died attack pain",
})  # fmt: skip
# What a glyph with no image of its own is likely to be. None of these blocks the way or does harm.
USUAL_SPRITES = by_word({Kind.HEALTH: "H h +", Kind.AMMO: "A a", Kind.SCORE: "C c K k . $"})


def meaning_of(words: Iterable[str], table: dict[str, T]) -> T | None:
    """Return the meaning of the first word that has one, in the singular or the plural."""
    forms = (form for word in words for form in (word, word.removesuffix("s")))
    return next((table[form] for form in forms if form in table), None)

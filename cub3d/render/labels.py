"""The values of `Renderer.labels`."""

import enum

from cub3d.scene.tiles import Form, Kind


class Label(enum.IntEnum):
    """What a pixel shows. Jambs and secret walls are WALL, and doors of every kind are DOOR."""

    FLOOR = 0
    CEILING = 1
    SKY = 2
    WALL = 3
    DOOR = 4
    DECOR = 5
    OBSTACLE = 6
    HEALTH = 7
    AMMO = 8
    ARMOR = 9
    SCORE = 10
    RED_KEY = 11
    BLUE_KEY = 12
    EXIT = 13
    RUSHER = 14
    SHOOTER = 15
    HEAVY = 16


def label_of(kind: Kind) -> Label:
    if kind.form is Form.SPRITE:
        return Label[kind.name]
    return Label.DOOR if kind.form is Form.DOOR and kind is not Kind.SECRET else Label.WALL

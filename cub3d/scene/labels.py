"""The values of `Renderer.labels`."""

import enum


class Label(enum.IntEnum):
    """What a pixel shows. Door jambs, steps and secrets are WALL, and a dead enemy is DECOR."""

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
    GRATE = 17
    GLASS = 18
    CASTER = 19
    BOMBER = 20
    WARDEN = 21
    BARREL = 22
    SCATTERGUN = 23
    LAUNCHER = 24
    PROJECTILE = 25
    EFFECT = 26
    SWITCH = 27
    LIFT = 28
    TELEPORT = 29
    REPEATER = 30

"""Worlds with heights and every kind of enemy, for the tests of the simulation."""

from cub3d import Command
from tests.support import scenes
from tests.support.scenes import GAME_TILES, HEADER

TILES = """TILE C caster
TILE M bomber
TILE V warden
TILE Q barrel
TILE J scattergun
TILE Y launcher
TILE G grate
TILE F glass
TILE a floor z=0.25 top=3
TILE b floor z=0.5 top=3
TILE c floor z=0.75 top=3
TILE d floor z=1 top=3
TILE p floor z=-2 top=3
TILE , floor top=3
TILE u floor top=0.4
TILE v floor top=0.39
TILE w floor top=0.7
TILE x floor top=0.69
"""


def world_of(*rows, extra="", seed=0, difficulty="normal"):
    world = scenes.world_of(*rows, header=HEADER + GAME_TILES + TILES + extra)
    return type(world)(world.scene, seed, difficulty)


def walled(*rows, **options):
    edge = "1" * (len(rows[0]) + 2)
    return world_of(edge, *(f"1{row}1" for row in rows), edge, **options)


def room(middle, side=3, floor="0", **options):
    """This row, with as many of open floor on each side."""
    margin = [floor * len(middle)] * side
    return walled(*margin, middle, *margin, **options)


def events(world, ticks, **command):
    """The cue and the kind of each, with its tick."""
    found = []
    for _ in range(ticks):
        world.step(Command(**command))
        found += [(event.cue, event.kind, world.ticks) for event in world.events]
    return found


def cues(world, ticks, **command):
    return [event[:2] for event in events(world, ticks, **command)]


def armed(world, weapon="pistol", health=10**6):
    world.stats.scattergun = world.stats.launcher = True
    world.stats.ammo, world.stats.health, world.weapon = 99, health, weapon
    return world

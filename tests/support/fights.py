"""Worlds with heights and every kind of enemy, for the tests of the simulation."""

import math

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
ENEMY_GLYPHS = {"rusher": "R", "shooter": "T", "heavy": "H", "caster": "C", "bomber": "M", "warden": "V"}


def world_of(*rows, extra="", seed=0, difficulty="normal"):
    world = scenes.world_of(*rows, header=HEADER + GAME_TILES + TILES + extra)
    return type(world)(world.scene, seed, difficulty)


def walled(*rows, z=None, things=None, **options):
    """Return a world of these rows inside a wall. The rows of a layer line up with them."""
    edge = "1" * (len(rows[0]) + 2)
    lines = [edge, *(f"1{row}1" for row in rows), edge]
    for name, layer in {"z": z, "things": things}.items():
        if layer:
            lines += ["", f"LAYER {name}", ".", *(f".{row}" for row in layer)]
    return world_of(*lines, **options)


def room(middle, side=3, floor="0", **options):
    """Return a world of this row, with `side` rows of open floor above and below it."""
    margin = [floor * len(middle)] * side
    return walled(*margin, middle, *margin, **options)


def events(world, ticks, **command):
    """Repeat a command, and return the cue, the kind and the tick of each event."""
    found = []
    for _ in range(ticks):
        world.step(Command(**command))
        found += [(event.cue, event.kind, world.ticks) for event in world.events]
    return found


def cues(world, ticks, **command):
    """Repeat a command, and return the cue and the kind of each event."""
    return [event[:2] for event in events(world, ticks, **command)]


def press(world, angle=None):
    """Press `use` for a tick and let it go for another, and return the events of the first."""
    if angle is not None:
        world.pose = world.pose._replace(angle=angle)
    world.step(Command(use=True))
    found = world.events
    world.step()
    return found


def armed(world, weapon="pistol", health=10**6):
    """Give the player every weapon, full ammo, and by default enough health to outlast any test."""
    world.stats.scattergun = world.stats.launcher = world.stats.repeater = True
    world.stats.ammo, world.stats.health, world.weapon = 99, health, weapon
    return world


def enemy_fields(world):
    """Return the stored fields of the first enemy."""
    return world.to_fields()["enemies"][0]


def edit_enemy(world, **changes):
    """Change stored fields of the first enemy."""
    fields = world.to_fields()
    fields["enemies"][0].update(changes)
    world.from_fields(fields)
    return world


def distance_to_enemy(world):
    """Return the horizontal distance from the player to the first living enemy."""
    return math.dist(world.pose[:2], world.enemies[0][1:])

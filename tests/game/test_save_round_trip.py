"""For any valid scene and any play, the save opens to the same world."""

import copy
import os
import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import cub3d
from cub3d.game.model.level import Level
from cub3d.game.model.run import Run, map_id_of
from cub3d.game.storage.save_store import SaveSlot, SaveStore
from cub3d.scene.tiles import DECLARABLE
from cub3d.sim.world import DIFFICULTIES, Command
from tests.support.mechanisms import random_level
from tests.support.scenes import XPM, write

# Set CUB3D_SAVE_SEEDS for a longer run.
SEEDS = range(int(os.environ.get("CUB3D_SAVE_SEEDS", 40)))
GLYPHS = "23aZQ#=,\"'@D/♣☠é§中🙂"
TITLES = [
    "The Keep",
    "\xa0",
    "\u2003x\u2003",
    "a\tb",
    "# no comment",
    "\x1b[31m",
    "1111",
    "é" * 300,
    "a\\x1b",
]
FOLDERS = ["maps", "my maps", "é", "a=b", "#1", "it's"]
FOLDERS += ['say "hi" twice', "two\nlines", "ends ", "back\\slash"] if os.name == "posix" else []
IMAGES = ["own.xpm", "own_strip2.xpm", "art/a b.xpm", "greystone.xpm"]


def random_tile_line(rng, glyph):
    kind = rng.choice(list(DECLARABLE))
    values = [
        f"z={rng.choice([-0.25, 0.1, 0.3333333])} top={rng.uniform(1.2, 4)}",
        f"light={rng.randrange(256)},90,20,{rng.uniform(1, 5):.4f}",
        f"size={rng.uniform(0.3, 2)}",
        f"{rng.choice(['face', 'patrol'])}={rng.choice(['north', 'east', 'south', 'west'])}",
        f'{rng.choice(["floor", "ceiling", "side"])}="{rng.choice(IMAGES)}"',
    ]
    image = rng.choice(["", "", *IMAGES, "frames=2 own.xpm", "clear=16,32,48 own.xpm"])
    chosen = [it for it in values if rng.random() < 0.25]
    if kind == "lift":
        chosen.append(f"to={rng.uniform(-1, 1)}")
    elif rng.random() < 0.3:  # These suit only some kinds, so many such lines are refused.
        other, text = rng.choice(GLYPHS), rng.choice(TITLES)
        chosen.append(rng.choice([f"target={other}", f"drop={other}", f'say="{text}"', f'name="{text}"']))
    return " ".join(["TILE", glyph, kind, *chosen, image])


def random_scene(rng):
    """Start from a valid room, and keep each random header line that leaves it valid."""
    folder = Path(rng.choice(FOLDERS))
    for name in IMAGES[:3]:
        write(folder / name, XPM)
    write(folder / "next.cub", "")
    lines = [f"{key} {rng.choice(IMAGES)}" for key in ("NO", "SO", "WE", "EA")]
    lines += [f"{key} {rng.choice(['1,2,3', 'own.xpm'])}" for key in "FC"]

    def load(lines, rows=("111", "1N1", "111")):
        try:
            return cub3d.load(write(folder / "scene.cub", "\n".join([*lines, "", *rows])))
        except cub3d.SceneError:
            return None

    extras = [f"TITLE {rng.choice(TITLES)}", "SKY own.xpm", "FOG 9,9,9 7.25", "AMBIENT 90,80,70"]
    extras += ["MUSIC music_temple.ogg", "NEXT next.cub", f"PAR {rng.uniform(1, 900)}"]
    extras += [f"STORY {rng.choice(TITLES)}"]
    extras += [random_tile_line(rng, glyph) for glyph in rng.sample(GLYPHS, len(GLYPHS))]
    for line in extras:
        if rng.random() < 0.7 and load([*lines, line]):
            lines.append(line)
    declared = [line.split()[1] for line in lines if line.startswith("TILE")]
    used = [glyph for glyph in declared if rng.random() < 0.7] + list("0000000*@")
    while True:
        cells = [rng.choices(used, k=6) for _ in range(6)]
        cells[rng.randrange(6)][rng.randrange(6)] = rng.choice("NSEW")
        if scene := load(lines, ["1" * 8, *(f"1{''.join(row)}1" for row in cells), "1" * 8]):
            return scene


def play(rng, worlds, bursts):
    for _ in range(bursts):
        axes = {name: rng.uniform(-1, 1) for name in ("forward", "strafe", "turn", "look")}
        buttons = {name: rng.random() < 0.4 for name in ("use", "fire", "run", "jump", "crouch")}
        command = Command(**axes, **buttons, weapon=rng.randrange(5))
        for _ in range(rng.randrange(1, 20)):
            for world in worlds:
                world.step(command)


def save_and_open(rng, level):
    """Check that a save of `level` opens to the same level, which then plays on the same. Return it."""
    opened, renderer = SaveStore(Path("saves")).add(level, SaveSlot.QUICK).open(), cub3d.Renderer(48, 32)
    scene = level.world.scene
    assert (opened.run, opened.title) == (level.run, level.title)
    assert np.array_equal(opened.seen, level.seen)
    for name in "legend", "is_extended", "music", "spawn", "par", "story":
        assert getattr(opened.world.scene, name) == getattr(scene, name)
    assert (opened.world.scene.next or Path()).resolve() == (scene.next or Path()).resolve()
    for _ in range(2):
        assert opened.world.to_fields() == level.world.to_fields()
        assert (opened.world.drops, opened.world.weapons) == (level.world.drops, level.world.weapons)
        assert np.array_equal(floor_heights(opened.world), floor_heights(level.world))
        assert np.array_equal(renderer.render(opened.world), renderer.render(level.world))
        play(rng, [level.world, opened.world], 5)
    return opened


def floor_heights(world):
    return np.array([world.floor_height(x, y) for y, x in np.ndindex(world.scene.grid.shape)])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_save_opens_to_the_same_world(seed):
    rng = random.Random(seed)
    scene = random_scene(rng)
    level = Level(scene, Run(map_id_of(scene.path), rng.choice(DIFFICULTIES)))
    stats = level.world.stats
    stats.health = rng.choice([100, 5000])
    stats.launcher, stats.repeater = rng.random() < 0.5, rng.random() < 0.5
    level.seen[rng.randrange(8)] = 1
    for _ in range(2):  # The second save is of a level that was itself loaded from a save.
        play(rng, [level.world], rng.randrange(15))
        level = save_and_open(rng, level)


def features_of(world):
    """Name what a save of this world would put to the test."""
    later = copy.copy(world)
    later.step()
    features = {
        "a lift in mid-travel": not np.array_equal(floor_heights(later), floor_heights(world)),
        "a switch that is on": world.is_on("!") or world.is_on("?"),
        "a drop": world.drops,
        "the repeater in hand": world.weapon == "repeater",
    }
    return {name for name, is_there in features.items() if is_there}


def test_the_save_of_a_level_with_mechanisms_opens_to_the_same_world():
    covered = Counter()
    for seed in SEEDS[::2]:
        rng = random.Random(seed)
        level = Level(random_level(rng), Run("mechanisms"))
        stats = level.world.stats
        stats.health, stats.ammo, stats.repeater = 5000, 99, True
        for _ in range(3):
            play(rng, [level.world], rng.randrange(40))
            covered.update(features_of(level.world))
            level = save_and_open(rng, level)
    assert (len(covered), min(covered.values()) >= 3) == (4, True), covered

"""Small random levels full of mechanisms, and a search of the real simulation that knows nothing of the
proof.
"""

import copy
import math

import cub3d
from cub3d import Command
from cub3d.sim._access import heights_at
from tests.support.scenes import HEADER

HARMLESS = "health=1 speed=0 damage=0"
GROUND = {",": 30, "1": 12, "a": 2, "b": 4, "c": 3, "_": 2, "~": 2, "G": 3, "H": 2, "D": 1, "#": 1, "U": 1}
MECHANISMS = "LLMMIIAABBPTVRRZK"
THINGS = "RZKX"


def random_level(rng):
    """Return a scene of about 20 cells, with an exit. Its enemies stand still, and do no harm."""
    width, height = rng.choice([(10, 1), (7, 2), (9, 2), (6, 3), (5, 4)])
    cells = rng.choices(list(GROUND), list(GROUND.values()), k=width * height)
    free = rng.sample(range(1, len(cells) - 1), len(cells) - 2)
    for glyph in rng.sample(MECHANISMS, min(rng.randint(2, 7), len(free) - 1)):
        cells[free.pop()] = glyph
    cells[0], cells[-1], cells[free.pop()] = "E", "X", "Y"
    rows = [list("1" + "".join(cells[y * width : (y + 1) * width]) + "1") for y in range(height)]
    rows = [["1"] * (width + 2), *rows, ["1"] * (width + 2)]
    for switch in rng.sample("AB", rng.randint(0, 2)):
        rows[rng.choice([0, -1])][rng.randint(1, width)] = switch
    responders = [glyph for glyph in "GHLM#X" if glyph in cells]

    def target():
        return "target=" + "".join(rng.sample(responders, min(len(responders), rng.choice([1, 1, 2]))))

    def z():
        return f"z={rng.choice([0, 0, 0, 1, 2])} top=4"

    lines = {
        ",": "floor top=4",
        "a": "floor z=0.5 top=4",
        "b": "floor z=1 top=4",
        "c": f"floor z=2 top={rng.choice([2.5, 4])}",
        "_": "floor z=-1 top=4",
        "~": f"floor top=4 hurt={rng.choice([20, 150, 1000])}",
        "G": "door",
        "H": "secret",
        "#": "grate",
        "U": "red-door",
        "K": f"red-key {rng.choice(['', target()])}",
        "L": f"lift z=0 to={rng.choice([1, 2, -1])} top=4",
        "M": f"lift z={rng.choice([1, 2])} to=0 top=4",
        "I": f"lift z={rng.choice([0, 2])} to=1 top=4",
        "A": f"switch {target()}",
        "B": f"switch {target()}",
        "P": f"floor top=4 {target()}",
        "T": "teleport top=4 target=Y",
        "V": f"teleport {z()} target={'T' if 'T' in cells else 'Y'}",
        "Y": f"floor {z()}",
        "R": f"rusher {HARMLESS} {rng.choice(['drop=K', 'target=G', 'target=X'])}",
        "Z": f"warden {HARMLESS} size=1",
        "X": f"exit {z()}",
    }
    header = "".join(f"TILE {glyph} {line}\n" for glyph, line in lines.items())
    return HEADER + header + "\n" + "\n".join(map("".join, rows)) + "\n"


def is_won_by_exploring(scene, rng, tries):
    """Play short random bursts, each from a state that was new when it was found, and return whether one
    wins.
    """
    lifts = [
        (x + 0.5, y + 0.5)
        for y in range(scene.height)
        for x in range(scene.width)
        if getattr(scene.tiles.get(scene.area_at(x, y).code), "travel", 0)
    ]
    start = cub3d.World(scene)
    archive, seen = [(start, frozenset())], set()
    for _ in range(tries):
        world, history = rng.choice(archive[-12:] if rng.random() < 0.5 else archive)
        world = copy.copy(world)
        world.stats.ammo = 99
        heading = rng.choice([rng.randrange(4), rng.randrange(4), rng.uniform(0, 4)]) * math.pi / 2
        world.step(
            Command(turn=(heading - world.pose.angle) / 0.05, look=(rng.gauss(0, 0.2) - world.pitch) / 0.05)
        )
        move = Command(rng.random() < 0.85, run=True, crouch=rng.random() < 0.7, fire=rng.random() < 0.3)
        jump_at, use_at = rng.randrange(30), rng.randrange(12)
        for tick in range(rng.choice([8, 15, 30, 45])):
            world.step(
                move._replace(jump=tick == jump_at, use=tick == use_at) if tick in (jump_at, use_at) else move
            )
            history |= {it for it in world.events if it.cue in ("lever", "plate", "key", "death")}
        if world.status == "won":
            return True
        x, y, _ = world.pose
        heights = [round(heights_at(world.state, *cell)[0]) for cell in lifts]
        key = int(x * 2), int(y * 2), round(world.z * 2), history, len(world.opened_doors), *heights
        if world.status == "playing" and key not in seen:
            seen.add(key)
            archive.append((world, history))
    return False

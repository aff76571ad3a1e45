"""Small random levels full of mechanisms, and a search of the real simulation that knows nothing of the
proof.
"""

import copy
import heapq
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
        "R": f"rusher {HARMLESS} {rng.choice(['drop=K', target(), target()])}",
        "Z": f"warden {HARMLESS} size=1",
        "X": f"exit {z()}",
    }
    header = "".join(f"TILE {glyph} {line}\n" for glyph, line in lines.items())
    return HEADER + header + "\n" + "\n".join(map("".join, rows)) + "\n"


def random_burst(world, rng):
    """Yield a few Commands: a shot at an enemy, or a run with perhaps a jump and a use in it."""
    x, y, angle = world.pose
    heading, pitch = rng.choice([rng.randrange(4), rng.randrange(4), rng.uniform(0, 4)]) * math.pi / 2, 0
    if fire := bool(world.enemies) and rng.random() < 0.15:
        enemy = rng.choice(world.enemies)
        heading = math.atan2(enemy.y - y, enemy.x - x)
        pitch = math.atan2(enemy.z + rng.random() - world.eye, math.dist((x, y), enemy[1:]))
    yield Command(turn=(heading - angle) / 0.05, look=(pitch - world.pitch) / 0.05, fire=fire)
    move = Command(not fire and rng.random() < 0.9, run=True, crouch=rng.random() < 0.5)
    jump_at, use_at = rng.randrange(24), rng.randrange(16)
    for tick in range(rng.choice([8, 15, 15, 30, 60])):
        yield move._replace(jump=tick == jump_at, use=tick == use_at) if tick in (jump_at, use_at) else move


def is_won_by_exploring(scene, rng, tries):
    """Play random bursts, each from a state that has been tried least often, and return whether one wins."""
    lifts = {
        scene.area_at(x, y).code: (x + 0.5, y + 0.5)
        for y in range(scene.height)
        for x in range(scene.width)
        if getattr(scene.tiles.get(scene.area_at(x, y).code), "travel", 0)
    }
    triggers = [tile.glyph for tile in scene.tiles.values() if tile.fires]
    queue, seen = [(0, 0, cub3d.World(scene))], set()
    for number in range(1, tries):
        count, order, start = heapq.heappop(queue)
        heapq.heappush(queue, (count + 1, order, start))
        world = copy.copy(start)
        world.stats.ammo = 99
        for command in random_burst(world, rng):
            world.step(command)
        if world.status == "won":
            return True
        x, y, _ = world.pose
        heights = [round(heights_at(world.state, *cell)[0]) for cell in lifts.values()]
        key = int(x), int(y), round(world.z * 2), world.grid.tobytes(), len(world.enemies), *heights
        key += tuple(map(world.is_on, triggers))
        if world.status == "playing" and key not in seen:
            seen.add(key)
            heapq.heappush(queue, (0, -number, world))
    return False

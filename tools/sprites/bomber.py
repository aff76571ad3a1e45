"""The bomber: a round bomb on two thin legs, with a grin like a furnace door and a lit fuse."""

from tools.sprites.canvas import Sheets, layered
from tools.sprites.damage import damage_frames
from tools.sprites.effects import flash, halo, sparks
from tools.sprites.palette import ALARM, FIRE, GOLD, IRON, LEATHER, OCHRE, RED, SOOT, STEEL, Material
from tools.sprites.parts import lens
from tools.sprites.shading import render
from tools.sprites.solids import Solid, ball, box, capsule, cylinder, group
from tools.sprites.turning import turned_frames

HEIGHT = 28


def _bomb(shell: Material, light: Material) -> Solid:
    casing = ball(shell, 13).painted(OCHRE, lambda x, y, z: (abs(y - 3) < 3.2) & ((x + y + z) % 7 < 4))
    grin = box(light, 17, 6.4, 10, 2).at(0, -3.8, 12)
    teeth = (box(SOOT, 1.1, 7, 1, 0.2).at(x, -3.6, 11.4 - abs(x) / 3) for x in (-4.5, -1.5, 1.5, 4.5))
    return group(
        casing - grin,
        ball(light, 10.6),
        *teeth,
        lens(ALARM if light is FIRE else light, 3).at(0, 6.5, 10.5),
        cylinder(GOLD, 4, 4).at(y=13.5),
        capsule(LEATHER, (0, 15, 0), (2, 20, -2), 1.3),
        capsule(STEEL, (11, 3, 0), (17, 5, 0), 2.6, 0.5).mirrored(),
        capsule(STEEL, (0, 3, -11), (0, 5, -17), 2.6, 0.5),
    )


def _leg(side: int, step: float) -> Solid:
    lift, reach = max(4 * step, 0), 6 * step
    knee, ankle = (10 * side, 12 + lift, reach / 2 - 3), (8 * side, 4 + lift, reach)
    return group(
        capsule(STEEL, (6 * side, 19, 0), knee, 1.8),
        ball(RED, 2.8).at(*knee),
        capsule(STEEL, knee, ankle, 1.6),
        box(RED, 8, 4, 11, 1.6).at(*ankle).at(z=2),
    )


def _bomber(step: float, shell: Material = IRON, swell: float = 1) -> Solid:
    bomb = group(_bomb(shell, FIRE), ball(FIRE, 2.8 + step / 2).at(2.5, 22, -2))
    return group(
        bomb.stretched(swell, swell, swell).turned(roll=6 * step).at(y=HEIGHT), _leg(-1, step), _leg(1, -step)
    )


def draw() -> Sheets:
    run = [layered(render(_bomber(step)), flash(FIRE, 2 - 2 * step, 50, 6 + step)) for step in (1, -1)]
    wind_up = layered(halo(render(_bomber(0, RED, 1.15)), ALARM), flash(FIRE, 3, 53, 10))
    attack = layered(
        flash(FIRE, 0, HEIGHT + 2, 30, spikes=12),
        render(_bomber(0, FIRE, 1.3)),
        sparks(0, 30, 20, 30, seed=5),
    )
    remains = group(
        (ball(IRON, 10) - ball(SOOT, 9).roughened(1.5, 7).at(1, 6, 3)).at(-2, 8),
        box(RED, 8, 4, 10, 1.6).turned(50, 0, 30).at(12, 6, 6),
    )
    damage = damage_frames(_bomber(1.5), remains, OCHRE, radius=23)
    return {"enemy_bomber": [*run, wind_up, attack, *damage, *turned_frames(_bomber)]}

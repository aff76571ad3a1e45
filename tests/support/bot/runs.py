"""Let a bot play a level, and record how it went."""

import math
from typing import NamedTuple

import cub3d
from cub3d.scene.tiles import ENEMIES
from cub3d.sim.world import TICK
from tests.support.bot.player import Bot
from tests.support.walkthrough import StuckError

PATIENCE = 90 * 60  # ticks without a kill, a pickup or a trigger, after which a bot counts as stuck
TIME_LIMIT = 12 * 3600  # ticks
ENEMY_WORDS = {kind.word for kind in ENEMIES}

# The campaign's levels in order, and what a player would plausibly bring into each.
GUNS = {"scattergun": True, "repeater": True, "launcher": True}
CAMPAIGN = {
    "level1_fortress": {},
    "level2_foundry": {"health": 80, "ammo": 30},
    "level2b_mine": {"health": 80, "ammo": 35, "scattergun": True},
    "level3_temple": {"health": 80, "ammo": 35, "armor": 15, "scattergun": True},
    "level3b_caldera": {"health": 80, "ammo": 40, "armor": 15, "scattergun": True, "repeater": True},
    "level4_reactor": {"health": 80, "ammo": 40, "armor": 25, **GUNS},
    "level4b_gates": {"health": 80, "ammo": 40, "armor": 25, **GUNS},
    "level5_core": {"health": 80, "ammo": 40, "armor": 25, **GUNS},
}


class Result(NamedTuple):
    """`outcome` is "won", "dead", "stuck" or "harmed". `damage` is the health and armor lost to enemies."""

    outcome: str
    seconds: float
    damage: int
    detail: str  # where it ended, and why


def start(scene, stats, seed=0, difficulty="normal"):
    """Return a world whose player starts with these stats."""
    world = cub3d.World(scene, seed, difficulty)
    for name, value in stats.items():
        setattr(world.stats, name, value)
    return world


def commands(world):
    """Yield the next Command until the level ends. The caller steps the world with each."""
    return Bot(world).play()


def play(world, tactic=Bot):
    """Let a bot play the level, and return the outcome."""
    return attempt(tactic(world)).outcome


def attempt(bot, enough_damage=math.inf):
    """Let a bot play until the level ends, or until enemies have done it `enough_damage`."""
    world, stats = bot.world, bot.world.stats
    damage, health, armor, cause = 0, stats.health, stats.armor, ""
    progress, progress_tick, outcome = None, 0, None
    try:
        for command in bot.play():
            world.step(command)
            if stats.health < health or stats.armor < armor:
                hurts = [event.kind for event in world.events if event.cue in ("hurt", "burn")]
                cause = f"hurt by {hurts[-1] or 'its own shell'}" if hurts else cause
                if not ENEMY_WORDS.isdisjoint(hurts):
                    damage += max(health - stats.health, 0) + max(armor - stats.armor, 0)
                if damage >= enough_damage:
                    outcome = "harmed"
                    break
            health, armor = stats.health, stats.armor
            if world.ticks % 600 == 0:
                if progress != (progress := (stats.kills, stats.score, len(bot.goals.planned))):
                    progress_tick = world.ticks
                if world.ticks - progress_tick >= PATIENCE or world.ticks >= TIME_LIMIT:
                    raise StuckError(f"no progress toward {bot.goal or 'a pickup'}")
    except StuckError as error:
        outcome, cause = "stuck", str(error)
    x, y = bot.cell
    return Result(
        outcome or world.status, world.ticks * TICK, damage, f"row {y + 1}, column {x + 1}: {cause}"
    )

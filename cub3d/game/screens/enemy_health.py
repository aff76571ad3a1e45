"""Choose the enemy whose health bar shows at the top of the screen."""

import math

from cub3d.game.screens.messages import name_of
from cub3d.images.pixels import Pixels
from cub3d.overlays.hud import draw_enemy_health
from cub3d.scene.tiles import BOSSES
from cub3d.sim.world import TICK, Enemy, World, WorldEvent

SHOWN_TICKS = round(4 / TICK)


class EnemyHealth:
    """An enemy with a name= or a health= has the bar for a while after each hit, and so does any boss.

    At other times a boss that has noticed the player has it.
    """

    def __init__(self, world: World) -> None:
        tiles = world.scene.tiles.values()
        self._world = world
        self._bosses = {tile.glyph for tile in tiles if tile.kind in BOSSES}
        self._notable = self._bosses | {tile.glyph for tile in tiles if tile.name or tile.health}
        self._hit: Enemy | None = None
        self._hit_at = 0
        self._boss: Enemy | None = None
        self._boss_share: float | None = None

    def respond(self, event: WorldEvent) -> None:
        if event.glyph not in self._notable or event.cue not in ("hit", "death"):
            return
        # An event does not say which enemy it concerns, but it has that enemy's position.
        alike = [enemy for enemy in self._world.enemies if enemy.glyph == event.glyph]
        nearest = min(alike, key=lambda enemy: math.hypot(enemy.x - event.x, enemy.y - event.y), default=None)
        self._hit, self._hit_at = nearest if event.cue == "hit" else None, self._world.ticks

    def draw(self, frame: Pixels) -> None:
        is_recent = self._world.ticks < self._hit_at + SHOWN_TICKS
        if enemy := self._hit if self._hit and is_recent else self._roused_boss():
            draw_enemy_health(frame, name_of(enemy), enemy.health, enemy.max_health)

    def _roused_boss(self) -> Enemy | None:
        """Listing the enemies is too slow for every frame, so it is done when the boss's health changes."""
        if self._bosses and (share := self._world.boss_health) != self._boss_share:
            bosses = (enemy for enemy in self._world.enemies if enemy.roused and enemy.glyph in self._bosses)
            self._boss, self._boss_share = next(bosses, None), share
        return self._boss

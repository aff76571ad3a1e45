"""A level in play, and all that is drawn over its view."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from cub3d.devices.events import Key
from cub3d.game.campaign import chapter_at
from cub3d.game.feedback import Feedback
from cub3d.game.input.actions import Action
from cub3d.game.input.names import is_escape
from cub3d.game.level import Level, View
from cub3d.game.screens.death import DeathMenu
from cub3d.game.screens.stage import Stage
from cub3d.game.screens.tally import TallyMenu
from cub3d.images.pixels import Pixels
from cub3d.overlays.hud import draw_boss_health, draw_crosshair, draw_status_bar, draw_weapon
from cub3d.overlays.minimap import look_around
from cub3d.overlays.signals import draw_title
from cub3d.render.renderer import light_at
from cub3d.sim.world import TICK

if TYPE_CHECKING:
    from cub3d.game.playthrough import Playthrough

TITLE_TICKS = 150  # and two more for each letter of a story
RAISE_SECONDS = 0.25  # in which a weapon comes up
ZOOMS = {Action.ZOOM_IN: 1, Action.ZOOM_OUT: -1}


class Playing(Stage):
    def __init__(self, game: Playthrough, level: Level) -> None:
        super().__init__(game, level.world)
        self.level = level
        self.feedback = Feedback(lambda *sound: game.host.play_sound(*sound), game.notices.say)
        chapter = chapter_at(level.path)
        self.has_campaign_view, self._story = chapter is not None, chapter.story if chapter else ""
        self._weapon, self._raised_at = level.world.weapon, -math.inf

    def press(self, key: Key) -> None:
        game, action = self.game, self.game.bindings.action_of(key)
        if is_escape(key):
            game.host.quit() if game.escape_quits else game.pause()
        elif key == "mouse left" and not game.holds_mouse:
            game.holds_mouse = True
        elif action is Action.FREE_MOUSE:
            game.holds_mouse = not game.holds_mouse and "alt" not in key.modifiers
        elif action is Action.MINIMAP:
            game.shows_minimap = not game.shows_minimap
        elif action in ZOOMS:
            game.minimap.zoom(ZOOMS[action])
        elif action:
            game.controls.press(key, action)

    def advance(self, seconds: float) -> None:
        game, world = self.game, self.world
        if game.menus:
            game.controls.forget_taps()
            return
        self.level.advance(
            seconds, game.controls.take_command, self.feedback.respond, game.controls.mouse_look
        )
        if world.weapon != self._weapon:
            self._weapon, self._raised_at = world.weapon, world.ticks * TICK
        if world.status != "playing":
            game.open_menu((DeathMenu if world.status == "dead" else TallyMenu)(game, self.level))

    def view(self) -> View:
        return self.level.view(self.game.controls.mouse_look)

    def draw(self, frame: Pixels, view: View, plane: float) -> None:
        game, level, world = self.game, self.level, self.world
        if world.status == "playing":
            self._draw_fight(frame, view)
            depths = look_around(world, level.seen, view.pose, view.eye, plane)
            if game.shows_minimap and not (game.menus or game.notices.report):
                game.minimap.draw(frame, world, level.seen, depths, view.pose, plane)
        if world.scene.is_extended:
            draw_status_bar(frame, world, level.is_armed)
        if world.scene.title and world.ticks < TITLE_TICKS + 2 * len(self._story) and not game.menus:
            draw_title(frame, world.scene.title, self._story)

    def _draw_fight(self, frame: Pixels, view: View) -> None:
        world, is_running = self.world, not self.game.menus
        if self.level.is_armed:
            raised = ((world.ticks - view.lag) * TICK - self._raised_at) / RAISE_SECONDS
            light = light_at(world.scene, view.pose, frame)
            draw_weapon(frame, world, self.level.stride, min(1, max(0, 1 - raised)), light)
        if not is_running:
            return
        if self.game.settings.flashes:
            self.feedback.draw_flash(frame)
        if self.level.is_armed:
            self.feedback.draw_pointers(frame, view.pose)
            draw_crosshair(frame, self.feedback.just_hit)
        if world.boss_health is not None:
            draw_boss_health(frame, world.boss_health)

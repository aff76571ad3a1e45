"""The screen of a level in play, with the weapon, the status bar and the rest of the HUD."""

import math

from cub3d.game.input.controls import Controls
from cub3d.game.model.level import CameraView, Level
from cub3d.game.screens.feedback import Feedback
from cub3d.game.screens.screen import GameScreen, OverlayOptions
from cub3d.images.pixels import Pixels
from cub3d.overlays.hud import draw_boss_health, draw_crosshair, draw_status_bar, draw_weapon
from cub3d.overlays.minimap import Minimap, look_around
from cub3d.overlays.signals import draw_title
from cub3d.render.renderer import light_at
from cub3d.sim.world import TICK

# A level's title shows for this many ticks, and longer for each letter of its story.
TITLE_TICKS, TICKS_PER_LETTER = 150, 2
RAISE_SECONDS = 0.25  # How long a newly chosen weapon takes to come up.


class PlayScreen(GameScreen):
    def __init__(self, level: Level, controls: Controls, minimap: Minimap, feedback: Feedback) -> None:
        super().__init__(level.world)
        self.level, self._controls, self._minimap, self._feedback = level, controls, minimap, feedback
        self.uses_campaign_field_of_view = level.chapter is not None
        self._story = level.chapter.story if level.chapter else ""
        self._weapon, self._raised_at = level.world.weapon, -math.inf

    def advance(self, seconds: float, has_menu: bool) -> None:
        controls, world = self._controls, self.world
        if has_menu:
            controls.forget_taps()
            return
        self.level.advance(seconds, controls.take_command, self._feedback.respond, controls.mouse_look)
        if world.weapon != self._weapon:
            self._weapon, self._raised_at = world.weapon, world.ticks * TICK

    def view(self) -> CameraView:
        return self.level.view(self._controls.mouse_look)

    def draw(self, frame: Pixels, view: CameraView, options: OverlayOptions) -> None:
        level, world, plane = self.level, self.world, options.camera_plane
        if world.status == "playing":
            if level.is_armed:
                self._draw_weapon(frame, view)
            if not options.has_menu:
                self._draw_combat_signs(frame, view, options.flashes)
            # Cells become seen even while the minimap is hidden.
            depths = look_around(world, level.seen, view.pose, view.eye, plane)
            if options.minimap:
                self._minimap.draw(frame, world, level.seen, depths, view.pose, plane)
        if world.scene.is_extended:
            draw_status_bar(frame, world, level.is_armed)
        has_just_started = world.ticks < TITLE_TICKS + TICKS_PER_LETTER * len(self._story)
        if world.scene.title and has_just_started and not options.has_menu:
            draw_title(frame, world.scene.title, self._story)

    def _draw_weapon(self, frame: Pixels, view: CameraView) -> None:
        raised = ((self.world.ticks - view.lag) * TICK - self._raised_at) / RAISE_SECONDS
        light = light_at(self.world.scene, view.pose, frame)
        draw_weapon(frame, self.world, self.level.cells_walked, min(1, max(0, 1 - raised)), light)

    def _draw_combat_signs(self, frame: Pixels, view: CameraView, flashes: bool) -> None:
        if flashes:
            self._feedback.draw_flash(frame)
        if self.level.is_armed:
            self._feedback.draw_pointers(frame, view.pose)
            draw_crosshair(frame, self._feedback.just_hit)
        if self.world.boss_health is not None:
            draw_boss_health(frame, self.world.boss_health)

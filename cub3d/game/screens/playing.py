"""The screen of a level in play, with the weapon, the status bar and the rest of the HUD."""

import math

from cub3d.game.input.controls import Controls
from cub3d.game.model.level import CameraView, Level
from cub3d.game.screens.death import DROP_SECONDS, bleeding, fallen_view
from cub3d.game.screens.feedback import Feedback
from cub3d.game.screens.messages import reading_seconds
from cub3d.game.screens.prompts import Prompts
from cub3d.game.screens.screen import GameScreen, OverlayOptions
from cub3d.images.pixels import Pixels
from cub3d.overlays.hud import draw_crosshair, draw_status_bar, draw_weapon
from cub3d.overlays.minimap import Minimap, look_around
from cub3d.overlays.signals import draw_blood, draw_prompt, draw_story, draw_title
from cub3d.render.renderer import light_at
from cub3d.sim.world import TICK, Command, World

RAISE_SECONDS = 0.25  # How long a newly chosen weapon takes to come up.
SHORT_STORY = 100  # A level's title stays for as long as this many letters of its story take to read.


class PlayScreen(GameScreen):
    def __init__(
        self, level: Level, controls: Controls, minimap: Minimap, feedback: Feedback, prompts: Prompts
    ) -> None:
        super().__init__(level.world)
        self.level, self.feedback = level, feedback
        self._controls, self._minimap, self._prompts = controls, minimap, prompts
        self.uses_campaign_field_of_view = level.chapter is not None
        self._weapon, self._raised_at = level.world.weapon, -math.inf
        self._seconds_dead = 0.0

    def advance(self, seconds: float, is_paused: bool) -> None:
        controls, world = self._controls, self.world
        if world.status == "dead":
            self._seconds_dead += seconds
        if is_paused:
            controls.forget_taps()
            return
        self.level.advance(seconds, self._take_command, self.feedback.respond, controls.mouse_look)
        if world.weapon != self._weapon:
            self._weapon, self._raised_at = world.weapon, world.ticks * TICK

    def view(self) -> CameraView:
        if self.world.status == "dead":
            return fallen_view(self.level.view(), self._seconds_dead, self.feedback.killer)
        return self.level.view(self._controls.mouse_look)

    def draw(self, frame: Pixels, view: CameraView, options: OverlayOptions) -> None:
        level, world, plane = self.level, self.world, options.camera_plane
        is_playing = world.status == "playing"
        if level.is_armed and world.status != "won":
            self._draw_weapon(frame, view)
        if is_playing:
            if not options.is_paused:
                self._draw_combat_signs(frame, view, options.flashes)
            # Cells become seen even while the minimap is hidden.
            depths = look_around(world, level.seen, view.pose, view.eye, plane)
            if options.minimap:
                self._minimap.draw(frame, world, level.seen, depths, view.pose, plane)
        elif world.status == "dead":
            draw_blood(frame, bleeding(self._seconds_dead))
        if world.scene.is_extended:
            draw_status_bar(frame, world, level.is_armed)
        if is_playing and not options.is_paused:
            self._draw_text(frame)

    def _take_command(self, world: World) -> Command:
        command = self._controls.take_command(world)
        if command.use:
            self._prompts.note_use(world)
        return command

    def _draw_weapon(self, frame: Pixels, view: CameraView) -> None:
        raised = ((self.world.ticks - view.lag) * TICK - self._raised_at) / RAISE_SECONDS
        lowered = self._seconds_dead / DROP_SECONDS if self.world.status == "dead" else 1 - raised
        if lowered < 1:
            light = light_at(self.world.scene, view.pose, frame)
            draw_weapon(frame, self.world, self.level.cells_walked, max(0, lowered), light)

    def _draw_combat_signs(self, frame: Pixels, view: CameraView, flashes: bool) -> None:
        if flashes:
            self.feedback.draw_flash(frame)
        if self.level.is_armed:
            self.feedback.draw_pointers(frame, view.pose)
            draw_crosshair(frame, self.feedback.just_hit)

    def _draw_text(self, frame: Pixels) -> None:
        if not self.feedback.has_fought:  # The title and the story would hide the enemy.
            self._draw_introduction(frame)
        self.feedback.enemy_health.draw(frame)
        self.feedback.subtitles.draw(frame)
        if prompt := self._prompts.text(self.world):
            draw_prompt(frame, prompt)

    def _draw_introduction(self, frame: Pixels) -> None:
        scene, seconds = self.world.scene, self.world.ticks * TICK
        title, story = scene.title or "", scene.story or ""
        if title and seconds < (lasts := reading_seconds(max(title, story[:SHORT_STORY], key=len))):
            draw_title(frame, title, seconds / lasts)
        if story and seconds < (lasts := reading_seconds(story)):
            draw_story(frame, story, seconds / lasts)

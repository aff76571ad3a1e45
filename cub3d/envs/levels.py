"""Where an environment's levels come from: its task's `level`, or the compiled generator behind that."""

from typing import NamedTuple

from cub3d.envs._levels import PreparedLevel
from cub3d.envs.options import Options
from cub3d.envs.preparing import prepare, prepare_with_light
from cub3d.envs.task import overrides
from cub3d.envs.tasks.generated import GeneratedTask, Generator
from cub3d.envs.variation import with_varied_art, with_varied_light
from cub3d.scene.model import Scene


class NumberedLevel(NamedTuple):
    number: int
    prepared: PreparedLevel | None = None  # With None, the batch generates it.
    scene: Scene | None = None


class LevelSource:
    def __init__(self, options: Options) -> None:
        self._task = task = options.task
        self._varies_art, self._varies_light = bool(options.varied_art), bool(options.varied_light)
        self.generator: Generator | None = None
        if isinstance(task, GeneratedTask) and not overrides(task, "level", GeneratedTask):
            self.generator = task.generator(self._varies_art, self._varies_light)

    def level(self, number: int) -> NumberedLevel:
        if self.generator:
            return NumberedLevel(number)
        scene = self._task.level(number)
        if not isinstance(scene, Scene):
            raise TypeError(
                f"{type(self._task).__name__}.level({number}) must return a cub3d.Scene, "
                f"such as Theme.build makes, not {type(scene).__name__}"
            )
        if self._varies_light:
            scene = with_varied_light(with_varied_art(scene, number) if self._varies_art else scene, number)
        elif self._varies_art:
            lightmap, scene = prepare(scene).lightmap, with_varied_art(scene, number)
            return NumberedLevel(number, prepare_with_light(scene, lightmap), scene)
        return NumberedLevel(number, prepare(scene), scene)

    def scene_of(self, level: NumberedLevel) -> Scene:
        scene = self.generator.scene(level.number) if self.generator else level.scene
        assert scene
        return scene

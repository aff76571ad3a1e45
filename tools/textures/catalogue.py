"""Decorators that turn a drawing function into a texture with a file name and a random seed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import ModuleType

import numpy as np

from tools.textures.canvas import FRAMES, Canvas
from tools.textures.noise import seeded
from tools.textures.palettes import Pixels, limit_colours

Drawing = Callable[[Canvas], None]


@dataclass(frozen=True)
class Texture:
    """A drawing function, the texture that it draws over, and its number of frames."""

    drawing: Drawing
    base: "Texture | None"
    frames: int

    @property
    def name(self) -> str:
        """The file's name without its extension. It is also the seed, so a new name changes the picture."""
        return self.drawing.__name__ + (f"_strip{self.frames}" if self.frames > 1 else "")

    def draw(self, canvas: Canvas) -> Canvas:
        # The base keeps its own seed, so its stones continue into the decorated wall beside it.
        if self.base:
            self.base.draw(canvas)
        canvas.rng = seeded(self.name)
        self.drawing(canvas)
        return canvas

    def render(self) -> Pixels:
        """Return the frames side by side, as RGBA."""
        canvases = [self.draw(Canvas(frame)) for frame in range(self.frames)]
        colours = limit_colours(np.hstack([canvas.pixels() for canvas in canvases]))
        alpha = np.rint(255 * np.hstack([canvas.opacity for canvas in canvases]))
        return np.dstack([colours, alpha.astype(np.uint8)])


def texture(base: Texture | None = None, *, animated: bool = False) -> Callable[[Drawing], Texture]:
    """Declare a texture named after the decorated function, drawn over `base`."""
    return lambda drawing: Texture(drawing, base, FRAMES if animated else 1)


def switch_texture(base: Texture) -> Callable[[Drawing], Texture]:
    """Declare a texture of two frames, drawn over `base`: frame 0 is off, and frame 1 is on."""
    return lambda drawing: Texture(drawing, base, 2)


def textures_in(modules: Iterable[ModuleType]) -> list[Texture]:
    """Return every texture that the modules define."""
    return [item for module in modules for item in vars(module).values() if isinstance(item, Texture)]

"""Make the pictures in the README and the manual: `python -m tools.pictures`. It needs Pillow."""

import importlib
import itertools
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

import cub3d
from cub3d.game.campaign import CHAPTERS
from cub3d.game.controls import Controls
from cub3d.game.film import Film
from cub3d.game.playthrough import Launch, Playthrough
from cub3d.game.storage.home import Home
from cub3d.images.pixels import Pixels
from cub3d.overlays.canvas import GOLD, GREY, box, lettering, stamp
from cub3d.scene.palette import stock
from cub3d.scene.tiles import BONUS, Form, Kind
from cub3d.sim.world import TICK

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
WIDTH, HEIGHT = 640, 360
TICKS_A_FRAME, FRAMES, HELD_MS = 6, 52, 1500
CARD_WIDTH, CARD_HEIGHT, CARDS_A_ROW = 80, 92, 10


class Bot(Controls):
    """The tests' bot, in place of the keys."""

    def __init__(self, world: cub3d.World) -> None:
        super().__init__()
        self._commands: Iterator[cub3d.Command] = importlib.import_module("tests.bot").commands(world)

    def take_command(self, world: cub3d.World) -> cub3d.Command:
        return next(self._commands)


def played_frames() -> Iterator[Pixels]:
    """The start of the campaign."""
    film = Film(Playthrough(Launch(CHAPTERS[0].path), Home()))
    film.playthrough.controls = Bot(film.playthrough.stage.world)
    while True:
        frame = np.empty((HEIGHT, WIDTH, 4), np.uint8)
        film.draw(frame)
        yield frame
        film.advance(TICKS_A_FRAME * TICK)


def save_animation(path: Path) -> None:
    frames = [
        Image.fromarray(frame[..., :3]).quantize(128) for frame in itertools.islice(played_frames(), FRAMES)
    ]
    durations = [HELD_MS] + [round(1000 * TICKS_A_FRAME * TICK)] * (FRAMES - 1)
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0)


def card(title: str, image: str | None) -> Pixels:
    picture, frames = box(CARD_WIDTH, CARD_HEIGHT, (34, 37, 52)), stock(image)
    assert frames is not None
    stamp(picture, frames[0], 8, 4)
    for top, text, colour in (70, title, GOLD), (80, str(image).split("_")[1].removesuffix(".xpm"), GREY):
        stamp(picture, lettering(text, colour), (CARD_WIDTH - lettering(text).shape[1]) // 2, top)
    return picture


def save_cards(path: Path, cards: list[Pixels]) -> None:
    cards += [box(CARD_WIDTH, CARD_HEIGHT, (34, 37, 52))] * (-len(cards) % CARDS_A_ROW)
    rows = [np.hstack(cards[start : start + CARDS_A_ROW]) for start in range(0, len(cards), CARDS_A_ROW)]
    Image.fromarray(np.vstack(rows)[..., :3]).save(path, optimize=True)


def main() -> None:
    save_animation(PICTURES / "campaign.gif")
    save_cards(PICTURES / "alphabet.png", [card(glyph, meaning.image) for glyph, meaning in BONUS.items()])
    kinds = [kind for kind in Kind if kind.image and kind.form in (Form.DOOR, Form.SPRITE)]
    save_cards(PICTURES / "kinds.png", [card(kind.word, kind.image) for kind in kinds])


if __name__ == "__main__":
    main()

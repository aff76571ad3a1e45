"""Make the pictures in the README and the manual: `python -m tools.pictures`. It needs Pillow."""

import itertools
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

import cub3d
from cub3d.game.app.frames import FrameRenderer
from cub3d.game.app.game import Game, LaunchOptions
from cub3d.game.input.controls import Controls
from cub3d.game.model.campaign import chapters
from cub3d.game.storage.user_data import UserData
from cub3d.images.pixels import Pixels
from cub3d.overlays.canvas import GOLD, GREY, box, lettering, stamp
from cub3d.scene.loaded_header import stock_art
from cub3d.scene.tiles import BONUS, DECLARABLE
from cub3d.sim.world import TICK, Command

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
WIDTH, HEIGHT = 640, 360
TICKS_PER_FRAME, HELD_MS, COLOURS = 6, 700, 256
TITLE_TICKS = 480  # The level's title has gone after this many ticks.
CARD_WIDTH, CARD_HEIGHT, CARDS_PER_ROW, ART_SIDE = 80, 92, 10, 64


class Clip(NamedTuple):
    """A few moments of a level, with the same keys held all through."""

    level: int
    pose: tuple[float, float, float]  # The heading is in degrees.
    weapon: str
    command: Command
    skipped: int  # How many frames are played before the first that is kept.
    frames: int


CLIPS = (
    Clip(0, (20.5, 1.5, 90), "pistol", Command(forward=0.7), 0, 6),
    Clip(1, (24.5, 20.5, 246), "launcher", Command(fire=True), 0, 11),
    Clip(2, (35.5, 15.5, 180), "scattergun", Command(forward=0.7), 3, 7),
    Clip(3, (37.5, 15.5, 325), "scattergun", Command(fire=True), 3, 10),
    Clip(4, (14.5, 10.0, 4), "launcher", Command(strafe=0.15, fire=True), 8, 15),
)


class FixedControls(Controls):
    """Gives the same command on every tick, whatever the keys."""

    command = Command()

    def take_command(self, world: cub3d.World) -> Command:
        return self.command


def played_frames(clip: Clip) -> Iterator[Pixels]:
    game = Game(LaunchOptions(chapters()[clip.level].path), UserData())
    renderer, held = FrameRenderer(game), FixedControls()
    game.controls, game.shows_minimap = held, False
    world, (x, y, heading) = game.screen.world, clip.pose
    world.stats.scattergun = world.stats.launcher = True
    world.weapon = clip.weapon
    for _ in range(TITLE_TICKS):
        renderer.advance(TICK)
    world.pose, held.command = cub3d.Pose(x, y, math.radians(heading)), clip.command
    while True:
        renderer.advance(TICKS_PER_FRAME * TICK)
        frame = np.empty((HEIGHT, WIDTH, 4), np.uint8)
        renderer.draw(frame)
        yield frame[..., :3]


def save_animation(path: Path) -> None:
    frames, durations = [], []
    for clip in CLIPS:
        kept = list(itertools.islice(played_frames(clip), clip.skipped, clip.skipped + clip.frames))
        # With one palette for a clip, what stands still is stored once.
        strip = Image.fromarray(np.vstack(kept)).quantize(COLOURS, Image.Quantize.FASTOCTREE)
        frames += [strip.crop((0, top, WIDTH, top + HEIGHT)) for top in range(0, strip.height, HEIGHT)]
        durations += [HELD_MS] + [round(1000 * TICKS_PER_FRAME * TICK)] * (clip.frames - 1)
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0)


def card(title: str, image: str | None) -> Pixels:
    picture, art = box(CARD_WIDTH, CARD_HEIGHT, (34, 37, 52)), stock_art(image)
    assert art is not None
    shown = Image.fromarray(art.frames[0]).resize((ART_SIDE, ART_SIDE), Image.Resampling.NEAREST)
    backed = Image.alpha_composite(Image.fromarray(picture[:ART_SIDE, :ART_SIDE]), shown)
    stamp(picture, np.array(backed), 8, 4)
    subject = re.sub(r"_strip\d+$", "", Path(art.name).stem).split("_")[:2][-1]
    for top, text, colour in (70, title, GOLD), (80, subject, GREY):
        stamp(picture, lettering(text, colour), (CARD_WIDTH - lettering(text).shape[1]) // 2, top)
    return picture


def save_cards(path: Path, cards: list[Pixels]) -> None:
    cards += [box(CARD_WIDTH, CARD_HEIGHT, (34, 37, 52))] * (-len(cards) % CARDS_PER_ROW)
    rows = [np.hstack(cards[start : start + CARDS_PER_ROW]) for start in range(0, len(cards), CARDS_PER_ROW)]
    Image.fromarray(np.vstack(rows)[..., :3]).save(path, optimize=True)


def main() -> None:
    save_animation(PICTURES / "campaign.gif")
    save_cards(PICTURES / "alphabet.png", [card(glyph, meaning.image) for glyph, meaning in BONUS.items()])
    kinds = [kind for kind in DECLARABLE.values() if kind.image]
    save_cards(PICTURES / "kinds.png", [card(kind.word, kind.image) for kind in kinds])


if __name__ == "__main__":
    main()

"""Make the pictures in the README and the manual: `python -m tools.pictures`. It needs Pillow."""

import dataclasses
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import numpy as np
from PIL import Image

import cub3d
from cub3d.assets import MAPS
from cub3d.game.app.frames import FrameRenderer
from cub3d.game.app.game import Game, LaunchOptions
from cub3d.game.storage.user_data import UserData
from cub3d.images.pixels import Pixels
from cub3d.overlays.canvas import GOLD, GREY, box, lettering, stamp
from cub3d.scene.loaded_header import stock_art
from cub3d.scene.tiles import BONUS, DECLARABLE
from cub3d.sim.world import TICK, Command

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
WIDTH, HEIGHT = 640, 360
TICKS_PER_FRAME, HELD_MS, COLOURS = 6, 700, 256
RAISING_TICKS = 30  # The weapon has come up after this many ticks.
CARD_WIDTH, CARD_HEIGHT, CARDS_PER_ROW, ART_SIDE = 80, 92, 10, 64
WAIT, WALK, FIRE = Command(), Command(forward=0.7), Command(fire=True)
RUN, LEAP = Command(forward=1, run=True), Command(forward=1, run=True, jump=True)


class Move(NamedTuple):
    """Keys that are held for some frames. A move that is not shown sets the scene for the next one."""

    command: Command
    frames: int
    is_shown: bool = True


class Clip(NamedTuple):
    """A few moments of a level."""

    level: str
    pose: tuple[float, float, float]  # The heading is in degrees.
    weapon: str
    moves: tuple[Move, ...]


def unseen(frames: int, command: Command = WAIT) -> Move:
    return Move(command, frames, is_shown=False)


CLIPS = (
    Clip("level1_fortress", (24.5, 1.5, 90), "pistol", (Move(WALK, 3),)),
    Clip("level2_foundry", (31.5, 9.5, 34), "scattergun", (Move(WAIT, 1), Move(FIRE, 5))),
    Clip("level3_temple", (35.5, 15.5, 180), "scattergun", (Move(WALK, 3),)),
    Clip("level3b_caldera", (35, 41.4, 270), "launcher", (Move(LEAP, 6),)),
    Clip(
        "level4_reactor",
        (44, 40.5, 0),
        "launcher",
        (
            unseen(1, Command(use=True)),
            unseen(10, Command(turn=-0.72)),
            unseen(29),
            Move(WAIT, 6),
            Move(FIRE, 7),
        ),
    ),
    Clip("level4b_gates", (30.3, 35.5, 180), "repeater", (Move(RUN, 6), Move(WAIT, 4))),
    Clip("level5_core", (16.5, 26.5, 0), "repeater", (unseen(16), Move(WAIT, 2), Move(FIRE, 11))),
    Clip("level5_core", (41.5, 26.5, 0), "repeater", (unseen(34), Move(WAIT, 6))),
)


def played_frames(clip: Clip) -> Iterator[Pixels]:
    path = MAPS / f"{clip.level}.cub"
    scene = dataclasses.replace(cub3d.load(path), title=None, story=None)  # They would cover the picture.
    game = Game(LaunchOptions(path, scene=scene), UserData())
    game.shows_minimap = False
    renderer, world, (x, y, heading) = FrameRenderer(game), game.screen.world, clip.pose
    world.stats.scattergun = world.stats.launcher = world.stats.repeater = True
    world.stats.ammo, world.weapon = 60, clip.weapon
    for _ in range(RAISING_TICKS):
        renderer.advance(TICK)
    world.pose = cub3d.Pose(x, y, math.radians(heading))
    for move in clip.moves:
        for _ in range(move.frames):
            with mock.patch.object(game.controls, "take_command", return_value=move.command):
                renderer.advance(TICKS_PER_FRAME * TICK)
            if move.is_shown:
                frame = np.empty((HEIGHT, WIDTH, 4), np.uint8)
                renderer.draw(frame)
                yield frame[..., :3]


def save_animation(path: Path) -> None:
    frames, durations = [], []
    for clip in CLIPS:
        kept = list(played_frames(clip))
        # With one palette for a clip, what stands still is stored once.
        strip = Image.fromarray(np.vstack(kept)).quantize(COLOURS, Image.Quantize.FASTOCTREE)
        frames += [strip.crop((0, top, WIDTH, top + HEIGHT)) for top in range(0, strip.height, HEIGHT)]
        durations += [HELD_MS] + [round(1000 * TICKS_PER_FRAME * TICK)] * (len(kept) - 1)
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

"""Play the whole game from a test, with a fake clock, scripted keys and no window."""

import json
from pathlib import Path

import numpy as np

import cub3d
from cub3d.game.app.frames import FrameRenderer
from cub3d.game.app.game import Game, LaunchOptions
from cub3d.game.app.routing import Router
from cub3d.game.host import Host
from cub3d.game.screens.screen import OverlayOptions
from cub3d.game.storage.user_data import UserData
from cub3d.overlays.canvas import GOLD, WHITE, lettering
from tests.support.scenes import GAME_TILES, HEADER, write

GAME = HEADER + GAME_TILES + "TILE G scattergun\nTILE Q launcher\n"
HALL = "1" * 40 + "\n1E" + "0" * 37 + "1\n" + "1" * 40
ARMED_HALL = HALL.replace("001", "0@1")
SETTINGS, RECORDS, SAVES = Path("config/settings.json"), Path("data/records.json"), Path("data/saves")


class Player(Host):
    """A running game and the person who plays it. The Players of one test share their saves and settings."""

    def __init__(self, path=None, layout=None, **launch):
        self.sounds, self.log, self.layout = [], [], layout or {}
        self.has_quit = self.fullscreen = False
        user_data = UserData(SETTINGS.parent.absolute(), RECORDS.parent.absolute())
        self.game = Game(LaunchOptions(path, **launch), user_data, self.log.append)
        self.router, self.frames = Router(self.game), FrameRenderer(self.game)
        self.game.attach(self)

    def play_sound(self, name, distance=0.0, bearing=0.0):
        self.sounds.append((name, distance, bearing))

    def label_of(self, place):
        return self.layout.get(place, place)

    def is_fullscreen(self):
        return self.fullscreen

    def set_fullscreen(self, wanted):
        self.fullscreen = wanted

    def quit(self):
        self.game.saving.save_on_leaving(self.game.level)
        self.has_quit = True

    @property
    def world(self):
        return self.game.screen.world

    @property
    def errors(self):
        return [str(entry) for entry in self.log if isinstance(entry, Exception)]

    @property
    def screen(self):
        """The class name of the top menu, or else of the screen, without "Menu"."""
        return type([self.game.screen, *self.game.menus][-1]).__name__.removesuffix("Menu")

    @property
    def lines(self):
        """The text of the top menu, line by line."""
        panel = self.game.menus[-1].panel()
        return [" ".join(" ".join((line.words, *line.cells)).split()) for line in (*panel.head, *panel.items)]

    @property
    def note(self):
        """The line under the top menu, which describes the selected item."""
        return self.game.menus[-1].panel().foot[0].words

    def press(self, place, *modifiers):
        self.router.press(cub3d.Key(place, self.label_of(place), frozenset(modifiers)))

    def release(self, place):
        self.router.release(cub3d.Key(place, self.label_of(place)))

    def wait(self, seconds, rate=60):
        for _ in range(round(seconds * rate)):
            self.game.advance(1 / rate)

    def hold(self, place, seconds):
        self.press(place)
        self.wait(seconds)
        self.release(place)

    def tap(self, *places):
        for place in places:
            self.hold(place, 0.03)

    def select(self, words):
        for _ in range(40):
            panel = self.game.menus[-1].panel()
            if panel.items[panel.chosen].words.startswith(words):
                return
            self.tap("down")
        raise AssertionError(f"{words!r} is not among {self.lines}")

    def choose(self, *items):
        for words in items:
            self.select(words)
            self.tap("return")

    def win(self):
        """Destroy the enemies, unseal the exit, step onto it, and wait until the next menu takes keys."""
        fields = self.world.to_fields()
        for enemy in fields["enemies"]:
            enemy["phase"] = "wreck"
        scene = self.world.scene
        [code, *_] = [code for code, tile in scene.tiles.items() if tile.kind.word == "exit"]
        if code in scene.targeted:
            fields["mechanisms"]["on"] = sorted({code, *fields["mechanisms"]["on"]})
        self.world.from_fields(fields)
        y, x = np.argwhere(scene.grid == code)[0]
        self.world.pose = cub3d.Pose(x + 0.5, y + 0.5, 0)
        self.wait(1)

    def die(self):
        """Lose all health, and wait until the menu takes keys."""
        self.world.stats.health = 0
        self.wait(1.3)

    def draw(self, frame):
        self.frames.draw(frame)

    def draw_hud(self, frame):
        """Draw only what the screen lays over the 3D view."""
        options = OverlayOptions(0.66, minimap=self.game.shows_minimap, flashes=self.game.settings.flashes)
        self.game.screen.draw(frame, self.game.screen.view(), options)

    def look(self, width=320, height=240):
        frame = np.empty((height, width, 4), np.uint8)
        self.frames.draw(frame)
        assert (frame[..., 3] == 255).all()
        return frame

    def overlaid(self, width=320, height=240):
        """Return a mask of the pixels that overlays have changed. The player must be standing still."""
        renderer = cub3d.Renderer(width, height, self.game.field_of_view(width / height))
        return (self.look(width, height) != renderer.render(self.world)).any(axis=-1)


def find(frame, words, colours=(WHITE, GOLD)):
    """Search the frame's pixels for these words. Return their middle, or None if they do not show whole."""
    for scale in range(1, 5):
        shape = (lettering(words)[..., :3] == WHITE).all(axis=-1)[:, :-1]
        for colour in colours:
            lit = (frame[..., :3] == colour).all(axis=-1)
            rows, columns = len(lit) - scale * len(shape) + 1, lit.shape[1] - scale * shape.shape[1] + 1
            if min(rows, columns) < 1:
                continue
            first = np.argwhere(shape)[0] * scale
            for y, x in np.argwhere(lit[first[0] :, first[1] :][:rows, :columns]):
                if np.array_equal(lit[y::scale, x::scale][: len(shape), : shape.shape[1]], shape):
                    return x + scale * shape.shape[1] // 2, y + scale * 4
    return None


def saves():
    """List the save files, the oldest first."""
    return sorted(SAVES.glob("*.json"))


def edit_json(path, *keys, value):
    """Set one value in a JSON file, as a player with an editor would."""
    document = fields = json.loads(path.read_text())
    for key in keys[:-1]:
        fields = fields[key]
    fields[keys[-1]] = value
    path.write_text(json.dumps(document))


def playing(grid, header=HEADER, **options):
    return Player(write("scene.cub", f"{header}\n{grid}"), **options)


def corridor(row, header=GAME, **options):
    """Play a map that is one row of cells, with walls all round it."""
    wall = "1" * (len(row) + 2)
    return playing(f"{wall}\n1{row}1\n{wall}", header, **options)


def in_campaign(difficulty="Normal"):
    player = Player()
    player.choose("New game", difficulty)
    return player

"""The command line of play, and what the game asks of the window, the speaker and the controller."""

import math
import time
from itertools import accumulate

import pytest

import cub3d
from cub3d.assets import MAPS, SOUNDS
from cub3d.cli import play
from cub3d.devices.speaker import Speaker
from cub3d.game.app.frame_timer import FrameTimer
from cub3d.game.app.frames import FrameRenderer
from cub3d.game.app.game import Game, LaunchOptions
from cub3d.game.app.routing import Router
from cub3d.game.app.window_host import WindowHost
from cub3d.game.storage.user_data import UserData
from tests.support.gamepad import BUTTONS, VirtualGamepad
from tests.support.player import ARMED_HALL, HALL
from tests.support.scenes import HEADER, write


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


def started(*arguments):
    return play.start(play.parse(list(map(str, arguments))))


def run_script(text, script, after_loading=lambda: None):
    """Play a scene in a window. The script is a generator, which goes on by one step after each frame."""
    game, window = Game(LaunchOptions(write("scene.cub", text)), UserData()), cub3d.Window(64, 48)
    host, steps = WindowHost(window, FrameRenderer(game), False, None), script(game, window)

    after_loading()

    def frame():
        host.game_loop()
        if next(steps, "over") == "over":
            window.close()

    window.loop_hook(frame)
    host.run()


def test_play_starts_at_a_pose():
    pose = started("compass", "--pose", "3.5,5.25,90").screen.world.pose
    assert pose == pytest.approx((3.5, 5.25, math.pi / 2))


def test_a_pose_needs_room_to_crouch(command):
    path = write("low.cub", f"{HEADER}TILE a floor top=0.39\nTILE b floor top=0.4\n\n111111\n1E0ab1\n111111")
    status, _, err = command(path, "--pose", "3.5,1.5,0")
    assert (status, "too low" in err) == (1, True)
    assert started(str(path), "--pose", "4.5,1.5,0").screen.world.pose.x == 4.5


def test_a_folder_plays_from_its_first_level_and_a_name_from_the_bundled_maps():
    write("episode/a.cub", f"{HEADER}\n{HALL}")
    write("episode/b.cub", f"{HEADER}NEXT a.cub\nTILE X exit\n\n1111\n1EX1\n1111")
    assert started("episode").level.path.name == "b.cub"
    assert started("compass").level.path == MAPS / "compass.cub"


def test_a_guessed_scene_plays_and_its_save_needs_no_guess(capsys):
    path = write("theirs.cub", f"{HEADER}DO ./door_steel.xpm\n\n11111\n1EP01\n11111")
    with pytest.raises(cub3d.SceneError):
        started(path)
    started(path, "--guess").quick_save()
    assert "guessed" in capsys.readouterr().out
    assert started("--continue").screen.world.scene.legend["P"] == "door"


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("--continue", 1, "There is no save to continue"),
        ("compass --continue", 1, "There is no save of"),
        ("compass --pose 0.5,0.5,0", 1, "that cell is wall"),
        ("compass --pose 1e30,2,0", 1, "that cell is void"),
        ("--pose 1,1,0", 2, "--pose needs a MAP"),
        ("--watch", 2, "--watch needs a MAP"),
        ("--difficulty hard", 2, "--difficulty needs a MAP"),
        ("compass --difficulty nightmare", 2, "invalid choice"),
        ("compass --pose 2,2,0 --continue", 2, "cannot go with --continue"),
    ],
)
def test_what_cannot_start_says_why(command, arguments, status, words):
    result, _, err = command(*arguments.split())
    assert (result, err[:6], words in err) == (status, "Error\n", True)


def test_the_screensaver_and_the_mouse_are_held_only_in_play_and_the_window_takes_the_title():
    seen = []

    def script(game, window):
        for key in "p", "p", "f1", "escape":
            seen.append(window.keeps_awake)
            assert window.captured == window.keeps_awake
            Router(game).press(cub3d.Key(key))
            yield
        game.enter_level(write("keep.cub", f"{HEADER}TITLE The Keep\n\n{HALL}"), game.level.run)
        yield
        seen.append(window.title)
        game.return_to_start_screen()
        yield
        seen.extend([window.keeps_awake, window.title])

    run_script(f"{HEADER}\n{HALL}", script)
    assert seen == [True, False, True, False, "cub3d - The Keep", False, "cub3d"]


def test_the_speaker_gets_the_level_s_music_the_volumes_and_the_sounds(monkeypatch):
    calls = []
    monkeypatch.setattr(Speaker, "play", lambda _, name, *__: calls.append(name))
    monkeypatch.setattr(
        Speaker,
        "play_music",
        lambda speaker, path: calls.append((path, speaker.effects_volume, speaker.music_volume)),
    )

    def script(game, window):
        game.change_settings(effects_volume=30, music_volume=60)
        Router(game).press(cub3d.Key("space"))
        while game.screen.world.ticks < 3:
            yield

    run_script(f"{HEADER}MUSIC music_temple.ogg\n\n{ARMED_HALL}", script)
    assert (calls[-1], "shot" in calls) == ((SOUNDS / "music" / "music_temple.ogg", 0.3, 0.6), True)


def test_bad_music_is_reported_and_play_goes_on():
    write("tune.ogg", (SOUNDS / "music" / "music_core.ogg").read_bytes())
    found = []

    def script(game, window):
        while game.screen.world.ticks < 5:
            yield
        found.extend(line.words for line in game.notices.report)

    run_script(f"{HEADER}MUSIC tune.ogg\n\n{HALL}", script, lambda: write("tune.ogg", "not music"))
    assert [words[:31] for words in found] == ["The music 'tune.ogg' is damaged"]


def test_a_controller_walks_turns_and_fires(monkeypatch):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    worlds = []

    def script(game, window):
        hand, world = VirtualGamepad(), game.screen.world
        hand.hold(sticks=(0, -32768, 16000, 0), button=BUTTONS.index("x"))
        while world.ticks < 40:
            yield
        hand.gamepad.close()
        worlds.append(world)

    run_script(f"{HEADER}\n{ARMED_HALL}", script)
    [world] = worlds
    assert (world.pose.x > 1.8, 0.05 < world.pose.angle < 0.5, world.stats.ammo < 24) == (True, True, True)


def test_the_frame_timer_reports_the_rate_the_percentiles_and_each_phase(monkeypatch):
    milliseconds = [0, *[2] * 95, *[30] * 5]
    monkeypatch.setattr(time, "perf_counter", (total / 1000 for total in accumulate(milliseconds)).__next__)
    timer = FrameTimer()
    for _ in range(100):
        timer.lap("render")
        timer.end_frame()
    monkeypatch.undo()
    assert timer.report().splitlines() == [
        "fps: 294.1",
        "frames: 100",
        "frame time: median 2.00 ms, 99th percentile 30.00 ms",
        "render: 3.400 ms",
    ]

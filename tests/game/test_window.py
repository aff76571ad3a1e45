"""The whole game in a real window under Xvfb, with real key and mouse events."""

import json
import shutil
import signal

import platformdirs
import pytest

import cub3d
from cub3d.game.app.game import Game, LaunchOptions
from cub3d.game.storage.user_data import UserData
from cub3d.overlays.canvas import GOLD
from tests.support.desktop import HEIGHT, WIDTH, Desktop, eventually
from tests.support.player import ARMED_HALL, GAME, HALL, find
from tests.support.scenes import HEADER, command_line, write

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["Xvfb", "xdotool"])), reason="needs Xvfb and xdotool"
)

SIZE = "--size", f"{WIDTH}x{HEIGHT}"
CLEAN_EXIT = 0, "", ""


def saves():
    return sorted(platformdirs.user_data_path("cub3d").glob("saves/*.json"))


def world_in(path):
    save = json.loads(path.read_text())
    world = cub3d.World(cub3d.loads(save["scene"]["text"]), difficulty=save["run"]["difficulty"])
    world.from_fields(save["world"])
    return world


def saved_world(desktop):
    before = saves()[-1:]
    desktop.xdotool("key", "F5")
    assert eventually(lambda: saves()[-1:] != before)
    return world_in(saves()[-1])


def world_after(desktop, ticks):
    """Wait until the game has taken all input so far and played this many more ticks."""
    end = saved_world(desktop).ticks + ticks
    assert eventually(lambda: saved_world(desktop).ticks >= end)
    return world_in(saves()[-1])


def click(desktop, words):
    place = eventually(lambda: find(desktop.screen(), words))
    desktop.xdotool("mousemove", *place, "click", 1)


def restart(desktop, *arguments):
    """Start the game again on a new display, as the old display still shows the last picture."""
    desktop.close()
    desktop.__init__(desktop.framebuffer.parent)
    desktop.start(command_line(*arguments, *SIZE))


def test_a_fight_saved_before_a_kill_goes_on_the_same(desktop):
    path = write("arena.cub", f"{GAME}\n1111111111\n1E000000H1\n1000000001\n10000000H1\n1111111111")
    fighter = Game(LaunchOptions(path), UserData.in_default_folders())
    fighter.screen.world.stats.health = 10_000  # to outlast a slow machine
    fighter.quick_save()
    desktop.start(command_line("--continue", *SIZE))
    desktop.xdotool("keydown", "space", "keydown", "w")
    assert eventually(lambda: saved_world(desktop).stats.ammo < 21)
    desktop.xdotool("keyup", "space", "keyup", "w")
    twin = saved_world(desktop)
    desktop.program.kill()
    desktop.finish()
    assert (twin.pose.x > 1.5, [enemy.roused for enemy in twin.enemies][-1]) == (True, True)
    path.unlink()
    restart(desktop, "--continue")
    assert eventually(lambda: saved_world(desktop).ticks > twin.ticks + 30)
    later = world_in(saves()[-1])
    while twin.ticks < later.ticks:
        twin.step()
    assert later.to_fields() == twin.to_fields()


def test_a_key_rebound_with_the_mouse_works_after_a_restart(desktop):
    desktop.start(command_line(*SIZE))
    click(desktop, "Controls")
    click(desktop, "Forward")
    assert eventually(lambda: find(desktop.screen(), "Press a key"))
    desktop.xdotool("key", "i", "key", "Escape", "key", "Escape")
    assert desktop.finish() == CLEAN_EXIT
    restart(desktop, write("hall.cub", f"{HEADER}\n{HALL}"))
    desktop.xdotool("keydown", "w")
    assert world_after(desktop, 10).pose.x == 1.5
    desktop.xdotool("keydown", "i")
    assert eventually(lambda: saved_world(desktop).pose.x > 2)


def test_the_mouse_looks_from_the_start_and_after_a_pause_until_tab_frees_it(desktop):
    def mouse_looks():
        before = world_after(desktop, 1)
        desktop.xdotool(*["mousemove_relative", "--", 8, -3] * 3)
        after = world_after(desktop, 2)
        return after.pose.angle > before.pose.angle and after.pitch > before.pitch

    desktop.start(command_line(write("hall.cub", f"{HEADER}\n{ARMED_HALL}"), *SIZE))
    assert (saved_world(desktop).pose.angle, saved_world(desktop).pitch) == (0, 0)
    assert eventually(mouse_looks)
    desktop.xdotool("key", "Tab")
    assert eventually(lambda: not mouse_looks())
    desktop.xdotool("click", 1)
    assert eventually(mouse_looks)
    desktop.xdotool("key", "p")
    assert eventually(lambda: find(desktop.screen(), "Play on"))
    desktop.xdotool("key", "F12")  # Its message shows that the pointer's release has been handled.
    assert eventually(lambda: find(desktop.screen(), "cub3d-001.png"))
    assert find(desktop.screen(), "Play on", [GOLD])
    click(desktop, "Play on")
    assert eventually(mouse_looks)
    assert saved_world(desktop).stats.ammo == 24


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP"])  # by name, since Windows lacks one
def test_a_signal_saves_the_campaign_and_continue_takes_it_up(desktop, ending):
    desktop.start(command_line(*SIZE))
    desktop.xdotool("key", "Return", "key", "Return", "key", "space")
    assert eventually(lambda: saves() and saved_world(desktop).stats.ammo == 23)
    desktop.xdotool("key", "F12", "key", "Escape")
    assert eventually(lambda: find(desktop.screen(), "Play on"))
    desktop.program.send_signal(signal.Signals[ending])
    assert desktop.finish() == CLEAN_EXIT
    assert ("leaving" in saves()[-1].name, cub3d.load_texture("cub3d-001.png").shape) == (
        True,
        (HEIGHT, WIDTH, 4),
    )
    restart(desktop)
    click(desktop, "Continue")
    assert saved_world(desktop).stats.ammo == 23


def test_losing_the_display_saves_the_campaign(desktop):
    desktop.start(command_line(*SIZE))
    desktop.xdotool("key", "Return", "key", "Return", "key", "space")
    assert eventually(lambda: saves() and saved_world(desktop).stats.ammo == 23)
    desktop.server.terminate()
    status, _, err = desktop.finish()
    assert (status, err.startswith("Error\n"), "Traceback" in err) == (1, True, False)
    assert [world_in(path).stats.ammo for path in saves() if "leaving" in path.name] == [23]


def test_a_side_button_can_be_bound_and_then_works(desktop):
    desktop.start(command_line(write("hall.cub", f"{HEADER}\n{HALL}"), *SIZE))
    desktop.xdotool("key", "F1", "key", "Return", "click", 8, "key", "Escape", "mousedown", 8)
    assert eventually(lambda: saved_world(desktop).pose.x > 2)


def test_bepo_opens_a_door_and_the_keypad_walks(desktop):
    desktop.run("setxkbmap", "fr", "bepo")
    desktop.start(command_line(write("door.cub", f"{HEADER}\n111111\n1ED001\n111111"), *SIZE))
    desktop.xdotool("key", 26, "keydown", 80)  # X11's codes for the place of E, and for the keypad's 8
    assert eventually(lambda: saved_world(desktop).pose.x > 4)


def test_alt_enter_switches_fullscreen_and_the_setting_lasts(tmp_path):
    def is_fullscreen():
        return f"{WIDTH}x{HEIGHT}" in desktop.xdotool("getwindowgeometry", desktop.window)

    desktop = Desktop(tmp_path, managed=True)
    try:
        desktop.start(command_line("--size", "400x300"))
        desktop.xdotool("mousemove", 0, 0, "key", "alt+Return")
        assert eventually(is_fullscreen)
        assert eventually(lambda: find(desktop.screen(), "New game"))
        desktop.xdotool("key", "Escape")
        assert desktop.finish() == CLEAN_EXIT
        assert eventually(lambda: not desktop.screen()[50:100, 50:100].any())
        desktop.start(command_line("--size", "400x300"))
        assert eventually(is_fullscreen)
    finally:
        desktop.close()


def test_watch_goes_on_when_the_reader_of_its_output_has_gone(desktop):
    def shows_scene_below_banner():
        view = cub3d.Renderer(WIDTH, HEIGHT).render(cub3d.World(cub3d.load(path)))
        return (desktop.screen()[HEIGHT // 8 :] == view[HEIGHT // 8 :, :, :3]).all()

    grid = "1111111\n1E01001\n1111111"  # the floor that is shut off gives a warning
    path = write("yard.cub", f"{HEADER}\n{grid.replace('1001', '100 ')}")
    desktop.start(command_line(path, *SIZE, "--watch"))
    desktop.program.stdout.close()
    desktop.program.stderr.close()
    write(path, "nonsense")
    assert eventually(lambda: find(desktop.screen(), "Esc closes this", [(140, 146, 166)]))
    for name in "eagle", "castle_mossy":
        write(path, f"{HEADER.replace('tex4', name)}\n{grid.replace('1001', '100 ')}")
        assert eventually(shows_scene_below_banner)
        assert eventually(lambda: find(desktop.screen(), "warning[", [GOLD]))
    desktop.program.kill()
    desktop.program.wait()
    desktop.program = None

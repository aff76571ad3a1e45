"""The game as one more front end: a fake clock, scripted keys, and no window."""

import numpy as np
import pytest
from support import GAME_TILES, HEADER, ROOM, XPM, write

import cub3d
from cub3d.assets import MAPS, SOUNDS
from cub3d.game.film import Film
from cub3d.game.playthrough import Playthrough, Screen
from cub3d.game.screenshot import save_screenshot
from cub3d.sim._tiles import Cue

HALL = "1" * 40 + "\n1E" + "0" * 37 + "1\n" + "1" * 40


class Player:
    def __init__(self, path, **options):
        self.sounds, self.told = [], []
        self.playthrough = Playthrough(
            path, lambda *sound: self.sounds.append(sound), self.told.append, **options
        )

    @property
    def world(self):
        return self.playthrough.level.world

    def wait(self, seconds, rate=60):
        for _ in range(round(seconds * rate)):
            self.playthrough.advance(1 / rate)

    def hold(self, key, seconds=0.02):
        self.playthrough.press(key)
        self.wait(seconds)
        self.playthrough.controls.release(key)

    def look(self, width=320, height=240):
        frame = np.empty((height, width, 4), np.uint8)
        Film(self.playthrough).draw(frame)
        assert (frame[..., 3] == 255).all()
        return frame

    def overlaid(self, width=320, height=240):
        """Where the frame differs from the bare view."""
        return (self.look(width, height) != cub3d.Renderer(width, height).render(self.world)).any(axis=-1)


def playing(grid, header=HEADER, **options):
    return Player(write("scene.cub", f"{header}\n{grid}"), **options)


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_the_view_moves_by_the_same_step_in_every_frame(rate):
    player, places = playing(HALL), []
    player.playthrough.press("w")
    player.wait(0.2, rate)
    for _ in range(rate):
        player.playthrough.advance(1 / rate)
        places.append(player.playthrough.level.view_pose().x)
    assert np.diff(places) == pytest.approx(2 / rate)


def test_a_fight_is_the_same_at_any_frame_rate():
    outcomes = []
    for rate in 30, 60, 144:
        player = playing("1111111\n1E000R1\n100T001\n1H00001\n1111111", HEADER + GAME_TILES)
        player.playthrough.advance(0.001)  # so that no frame ends exactly on a tick
        for key in "w", "right", "space":
            player.playthrough.press(key)
        player.wait(3, rate)
        outcomes.append((player.world.ticks, player.world.pose, player.world.stats, player.world.enemies))
    assert outcomes == [outcomes[0]] * 3


def test_the_mouse_turns_the_view_at_once_and_only_once_and_absurd_deltas_do_nothing():
    player = playing(HALL)
    for pixels in 40_000, 100, -32_768:
        player.playthrough.controls.move_mouse(pixels)
    for _ in range(9):
        assert player.playthrough.level.view_pose(player.playthrough.controls.look).angle == pytest.approx(
            0.25
        )
        player.playthrough.advance(1 / 144)
    assert player.world.pose.angle == pytest.approx(0.25)


def test_a_plain_scene_has_nothing_over_its_view_until_m_asks_for_the_map():
    player = playing(ROOM)
    assert not player.overlaid().any()
    player.hold("m")
    rows, columns = player.overlaid().nonzero()
    assert (rows.max() < 130, columns.min() > 190) == (True, True)


@pytest.mark.parametrize("size", [(320, 240), (1000, 777), (1920, 1080)])
def test_the_status_bar_is_crisp_and_follows_the_stats(size):
    player, scale = playing("1111\n1E/1\n1111"), min(size[0] // 320, size[1] // 240)
    before = player.look(*size)[-24 * scale :]
    player.hold("w", 0.5)
    player.wait(1)
    after = player.look(*size)[-24 * scale :]
    assert not np.array_equal(before, after)
    assert np.array_equal(after, after[::scale].repeat(scale, axis=0))


def test_the_minimap_drops_a_pickup_once_it_is_taken():
    player, gold = playing("111111\n1E00/1\n111111"), [255, 226, 80, 255]
    player.hold("right", 1)
    assert (player.look()[:120, 200:] == gold).all(axis=-1).any()
    player.hold("s", 2)
    player.hold("w", 2)
    player.wait(1)
    assert not (player.look()[:120, 200:] == gold).all(axis=-1).any()


@pytest.mark.parametrize(("glyph", "pauses"), [("R", True), ("0", False)])
def test_losing_focus_lets_go_of_keys_and_pauses_among_enemies(glyph, pauses):
    player = playing(f"11111111\n1E0001{glyph}1\n11111111", HEADER + GAME_TILES)
    player.playthrough.press("w")
    player.playthrough.lose_focus()
    player.wait(0.5)
    assert (player.world.pose.x, player.world.ticks == 0) == (1.5, pauses)


def test_p_pauses_and_goes_by_the_letter_on_the_key():
    player = playing(HALL)
    player.playthrough.press("r", "p")
    player.hold("w", 1)
    assert player.world.pose.x == 1.5
    player.hold("p")
    player.hold("w", 1)
    assert player.world.pose.x == pytest.approx(3.5, abs=0.05)


def test_from_the_start_screen_to_a_bundled_map():
    player = Player(None)
    assert player.overlaid().any()
    player.hold("down")
    player.hold("return")
    assert (player.playthrough.screen, player.world.scene.path) == (Screen.PLAYING, MAPS / "COME.cub")


def test_an_exit_leads_through_a_tally_to_the_next_level_and_the_last_to_an_ending():
    write("second.cub", f"{HEADER}{GAME_TILES}\n1111\n1EX1\n1111")
    player = playing("111111\n1E/@X1\n111111", f"{HEADER}{GAME_TILES}NEXT second.cub")
    screens = []
    for key, seconds in ("w", 3), ("return", 0), ("w", 3), ("return", 1):
        player.hold(key, seconds)
        screens.append(player.playthrough.screen)
        assert player.overlaid()[100:140, 140:180].all() == (screens[-1] is not Screen.PLAYING)
    assert screens == [Screen.TALLY, Screen.PLAYING, Screen.TALLY, Screen.ENDING]
    assert (player.world.stats.score, player.world.stats.ammo, player.world.stats.treasure) == (100, 36, 0)
    player.hold("return")
    assert player.playthrough.screen is Screen.MENU


def test_death_and_retry():
    player = playing("11111\n1E0R1\n11111", HEADER + GAME_TILES)
    player.wait(20)
    assert player.playthrough.screen is Screen.DEAD
    player.hold("return")
    assert (player.world.status, player.world.stats.health) == ("playing", 100)


def test_sounds_come_from_where_things_happen():
    player = playing("111\n1E1\n101\n101\n1T1\n111", HEADER + GAME_TILES)
    player.wait(0.05)
    assert player.sounds == [("alert", 3, pytest.approx(np.pi / 2))]
    assert {cue.name.removeprefix("CUE_").lower() for cue in Cue if cue <= Cue.CUE_EXPLOSION} <= {
        path.stem for path in SOUNDS.iterdir()
    }


def test_watch_keeps_the_pose_where_it_is_still_on_floor():
    player = playing(HALL, watch=True)
    player.hold("w", 1)
    pose = player.world.pose
    write("scene.cub", f"{HEADER}\n{HALL.replace('001', '0a1')}")
    player.wait(0.5)
    assert (player.world.pose, "bonus tiles" in player.world.scene.features) == (pose, True)
    write("scene.cub", f"{HEADER}\n{HALL.replace('E000', 'E111')}")
    player.wait(0.5)
    assert player.world.pose == player.world.scene.spawn


def test_watch_keeps_the_last_good_scene_and_shows_the_fault_until_a_texture_mends_it():
    write("tex4.xpm", XPM)
    player = playing("111\n1E1\n111", watch=True)
    scene = player.world.scene
    write("tex4.xpm", XPM[:60])
    player.wait(1)
    [error] = player.told
    assert (player.world.scene, "truncated" in str(error), player.overlaid().any()) == (scene, True, True)
    write("tex4.xpm", '"1 1 1 1", "a c #010203", "a"')
    player.wait(1)
    assert (player.look() == [1, 2, 3, 255]).all()


def test_a_screenshot_overwrites_nothing():
    frame, old = playing(ROOM).look(), write("cub3d-001.png", "precious")
    assert save_screenshot(frame) == "Saved cub3d-002.png"
    assert (old.read_text(), np.array_equal(cub3d.load_texture("cub3d-002.png"), frame)) == ("precious", True)

"""The real window, on a private X server with a window manager."""

import re
from pathlib import Path

import numpy as np
import pytest
from desktop import Desktop, Window
from probe import wait_for_value
from program import DEADLINE, run, wait_for

SCREEN = (800, 600)
# Red and green are the drawn size, over 4. Blue is a fader, but for a frame round the edge.
PROBE = """uniform float blue = 200.0; // [0, 255]
void main()
{
    bool is_edge = any(greaterThan(abs(uv - 0.5), vec2(0.45)));
    frag_color = vec4(vec3(resolution / 4.0, is_edge ? 0.0 : blue) / 255.0, 1.0);
}"""
CLOCK = "void main() { frag_color = vec4(fract(time * vec3(0.1, 3.0, 17.0)), 1.0); }"


@pytest.fixture(scope="module")
def desktop(tmp_path_factory):
    desktop = Desktop(tmp_path_factory.mktemp("desktop"), SCREEN, managed=True)
    yield desktop
    desktop.close()


@pytest.fixture
def start(desktop, play):
    def start(*args, look="probe", env=None):
        Path("shaders/probe.frag").write_text(PROBE)
        Path("shaders/clock.frag").write_text(CLOCK)
        desktop.run("xdotool", "mousemove", 0, 0)
        options = ["--look", look, "--set", "/output/fade_in_sec=0", *args]
        return play(*options, env={**desktop.env, **(env or {})}), Window(desktop)

    return start


def middle(picture):
    return tuple(picture[len(picture) // 2, picture.shape[1] // 2])


def wait_for_probe(window, size, drawn=None, blue=200):
    """Until the probe fills a window of `size` to its corners, drawn at the size `drawn`."""
    red, green = (side // 4 for side in drawn or size)

    def is_there():
        picture = window.picture()
        return (
            picture.shape[1::-1] == size
            and middle(picture) == (red, green, blue)
            and (picture[[2, -3]][:, [2, -3]] == (red, green, 0)).all()
        )

    wait_for(is_there, f"the probe at {size}")


def test_the_window_shows_what_a_snapshot_holds(start):
    player, window = start("--reduced-motion", look="blur")
    picture = player.snapshot()
    assert picture.std() > 20
    wait_for(lambda: np.abs(window.picture().astype(int) - picture).max() <= 2, "the picture")


@pytest.mark.parametrize("motion", [[], ["--reduced-motion"]])
def test_resize_and_fullscreen(start, motion):
    player, window = start(*motion)
    wait_for_probe(window, (320, 180))
    for size in ((500, 400), (200, 120)):
        window.do("windowsize", *size)
        wait_for_probe(window, size)
    place = window.place
    window.press("f")
    wait_for_probe(window, SCREEN)
    player.send("/output/fullscreen", 0)
    wait_for_probe(window, (200, 120))
    wait_for(lambda: window.place == place, "the window to go back to its place")


def test_starting_in_fullscreen_over_a_resting_mouse(start):
    player, window = start("--fullscreen=1")
    wait_for_probe(window, SCREEN)
    window.press("ctrl+o")
    wait_for_value(player, "/output/overlay", 1)
    assert player.get("/pointer/on") == 0
    window.press("f")
    wait_for_probe(window, (320, 180))


def test_the_pixel_ratio_cap_and_the_scale(desktop, start):
    desktop.set_resources("Xft.dpi: 192")
    try:
        player, window = start("--size", "320x160")
    finally:
        desktop.set_resources("")
    wait_for_probe(window, (640, 320), drawn=(480, 240))
    assert middle(player.snapshot()) == middle(window.picture())
    player.send("/output/max_pixel_ratio", 2)
    wait_for_probe(window, (640, 320))
    player.send("/output/scale", 0.5)
    wait_for_probe(window, (640, 320), drawn=(320, 160))


def test_every_key_in_the_help(start):
    for name in ("one", "two"):
        Path(f"patches/{name}.json").write_text(f'{{"version": 1, "words": ["{name}", "b", "c"]}}')
    player, window = start("one", look="blur")
    pressed = set()

    def press(label, address, value):
        pressed.add(label)
        window.press(label.lower() if label[-1].isupper() else label)
        wait_for_value(player, address, value)

    press("C", "/cycle/on", 0)
    player.send("/word/index", 0)
    press("Right", "/word", "b")
    press("Left", "/word", "one")
    player.send("/word/cue", "cued")
    press("G", "/word", "cued")
    player.send("/blur/palette", "electric")
    press("P", "/blur/palette", "jade")
    press("L", "/look", "chroma")
    press("B", "/master/blackout", 1)
    press("Ctrl+O", "/output/overlay", 1)
    press("F", "/output/fullscreen", 1)
    press("Down", "/words", ["two", "b", "c"])
    press("Up", "/words", ["one", "b", "c"])
    press("Ctrl+Z", "/words", ["two", "b", "c"])

    player.send("/words", "kept")
    press("Ctrl+S", "/words", "kept")
    wait_for(lambda: any("kept" in p.read_text() for p in Path("patches").glob("*.json")))

    listed = set(re.findall(r"^  (\S+)", run("--help").stdout.decode().split("Keys:")[1], re.M))
    assert listed - pressed == {"Enter", "Space", "T", "R", "Ctrl+Q"}  # these have tests below


def test_space_disperses(start):
    Path("shaders/burst.frag").write_text("void main() { frag_color = vec4(0, disperse, 1, 1); }")
    _, window = start("--set", "/cycle/on=0", "--set", "/burst/disperse_out_sec=4", look="burst")
    wait_for(lambda: middle(window.picture()) == (0, 0, 255))
    wait_for(lambda: window.press("space") or middle(window.picture())[1] > 0, "a burst")


def test_keys_tap_and_resync_the_tempo(start):
    player, window = start("--set", "/tempo/bpm=299")
    wait_for(lambda: player.get("/status/beat") > 2)
    wait_for(lambda: window.press("r") or player.get("/status/beat") < 2, "beat 0")
    wait_for(lambda: window.press("--delay", 400, "t", "t") or player.get("/tempo/bpm") != 299)


def test_typing_cues_a_word_unseen_and_escape_does_not_quit(start):
    player, window = start("--set", "/word=before")
    window.press("Escape", "Return", *"Blfx", "BackSpace", "space", "2")
    wait_for_value(player, "/word/cue", "Blf 2")
    wait_for(lambda: "Blf 2" in window.title, "the title")
    assert [player.get(a) for a in ("/word", "/look", "/master/blackout")] == ["before", "probe", 0]

    window.press("Escape", "Escape", "b")
    wait_for_value(player, "/master/blackout", 1)
    assert [player.get("/word"), player.get("/word/cue")] == ["before", "Blf 2"]
    window.press("Return", *"go", "Return")
    wait_for_value(player, "/word", "go")


@pytest.mark.parametrize("keys", ["ctrl+q", "alt+F4"])
def test_quitting(start, keys):
    player, window = start()
    window.press(keys)
    assert player.process.wait(DEADLINE) == 0


def test_the_mouse_is_the_pointer(start):
    player, window = start()
    window.point(1, 1)
    window.point(80, 45)
    wait_for_value(player, "/pointer", [0.25, 0.75])
    assert player.get("/pointer/on") == 1
    window.point(-40, -40)
    wait_for_value(player, "/pointer/on", 0)


def test_level_blackout_and_freeze(start):
    player, window = start()
    player.send("/master/level", 0.2)
    wait_for(lambda: middle(window.picture()) == (16, 9, 40))
    player.send("/master/blackout", 1)
    wait_for(lambda: not window.picture().any())

    player.send("/master/freeze", 1)
    player.send("/probe/blue", 100)
    player.send("/master/level", 1)
    player.send("/master/blackout", 0)
    wait_for_probe(window, (320, 180), blue=200)
    player.send("/master/freeze", 0)
    wait_for_probe(window, (320, 180), blue=100)


def test_looks_cross_fade(start):
    Path("shaders/white.frag").write_text("void main() { frag_color = vec4(1, 1, 1, 0); }")
    player, window = start("--set", "/crossfade_sec=20")
    wait_for_probe(window, (320, 180))
    player.send("/look", "white")
    red, green, blue = wait_for(lambda: (c := middle(window.picture()))[1] > 47 and c)
    share = (green - 45) / 210
    assert share < 1
    assert (red, blue) == pytest.approx((80 + 175 * share, 200 + 55 * share), abs=2)


def test_reduced_motion_stands_still_and_survives_being_hidden(start):
    player, window = start(look="clock")
    first = wait_for(lambda: (c := middle(window.picture()))[0] and c)
    wait_for(lambda: middle(window.picture()) != first)
    player.send("/output/reduced_motion", 1)
    wait_for(lambda: not window.picture().any(), "time 0")

    player.send("/look", "probe")
    wait_for_probe(window, (320, 180))
    window.do("windowminimize", "--sync")
    window.do("windowactivate")
    wait_for_probe(window, (320, 180))


@pytest.mark.parametrize("env", [{}, {"DISPLAY": "nonsense"}])
def test_with_no_display_it_says_so_and_runs_headless(play, env):
    player = play("--reduced-motion", env=env)
    player.wait_for_line("No display .* running headless")
    assert player.snapshot().std() > 20

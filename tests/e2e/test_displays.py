"""The show on a laptop with a projector that comes and goes."""

import json
import subprocess
from pathlib import Path

import pytest
from desktop import Window, preload
from program import run, wait_for
from rack import LAPTOP, MODES, PROJECTOR, SPARE, Rack

GREEN = "uniform float green = 1.0; // [0, 1]\nvoid main() { frag_color = vec4(0, green, 0, 1); }"
ON_PROJECTOR = (800, 0, 640, 480)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    rack = Rack(tmp_path_factory.mktemp("rack"))
    yield rack
    rack.close()


@pytest.fixture
def rack(server):
    server.restore()
    return server


@pytest.fixture
def start(rack, play):
    def start(*args, env=None):
        Path("shaders/plain.frag").write_text(GREEN)
        options = ["--look", "plain", "--set", "/output/fade_in_sec=0", "--fps", 10, *args]
        return play(*options, env={**rack.env, **(env or {})})

    return start


def green_area(rack):
    """Left, top, width and height, if all that is green is one rectangle."""
    rows, columns = (rack.pixels == (0, 255, 0)).all(axis=2).nonzero()
    if rows.size == 0:
        return None
    width, height = columns.max() - columns.min() + 1, rows.max() - rows.min() + 1
    return (columns.min(), rows.min(), width, height) if rows.size == width * height else None


def wait_for_picture(rack, place):
    wait_for(lambda: green_area(rack) == place, f"the picture at {place}")


def wait_for_waiting(rack, player):
    wait_for(lambda: "waiting for the display" in player.get("/status/error"))
    wait_for(lambda: (at := green_area(rack)) and at[0] + at[2] <= 800 and at[2] <= 400, "a window")
    assert player.get("/output/fullscreen") == 1


def test_displays_are_listed_and_chosen_by_name_or_number(rack, start, monkeypatch):
    assert "no desktop" in run("displays", status=1).stderr
    rack.plug(PROJECTOR, left=1200)
    rack.plug(SPARE, mode=MODES[2])
    monkeypatch.setenv("DISPLAY", rack.env["DISPLAY"])
    assert [line.split() for line in run("displays").stdout.decode().splitlines()] == [
        ["1", LAPTOP, "800x600", "at", "0,0", "60", "Hz"],
        ["2", SPARE, "400x300", "at", "800,0", "60", "Hz"],
        ["3", PROJECTOR, "640x480", "at", "1200,0", "60", "Hz"],
    ]

    player = start("--fullscreen=dummy1")
    wait_for_picture(rack, (1200, 0, 640, 480))
    player.send("/output/display", 2)
    wait_for_picture(rack, (800, 0, 400, 300))
    wait_for(lambda: player.get("/status/display") == SPARE)
    listed = [json.loads(entry) for entry in player.get("/status/displays")]
    assert [(d["number"], d["name"], d["width"], d["filled"]) for d in listed] == [
        (1, LAPTOP, 800, False),
        (2, SPARE, 400, True),
        (3, PROJECTOR, 640, False),
    ]

    player.stop()
    start("--fullscreen")
    wait_for_picture(rack, (800, 0, 400, 300))


def test_it_waits_returns_and_follows_while_the_performer_types(rack, start):
    player = start(f"--fullscreen={PROJECTOR}", "--size", "1280x720")
    player.wait_for_line(rf'waiting for the display "{PROJECTOR}".* 1 \({LAPTOP}\)')
    wait_for_waiting(rack, player)

    editor = rack.display.screen().root.create_window(0, 0, 100, 60, 0, 24, background_pixel=0)
    editor.map()
    rack.display.sync()
    rack.run("xdotool", "windowmove", editor.id, 0, 0, "windowactivate", "--sync", editor.id)
    for _ in range(2):
        rack.plug(PROJECTOR)
        wait_for_picture(rack, ON_PROJECTOR)
        wait_for(lambda: player.get("/status/error") == "")
        rack.unplug(PROJECTOR)
        wait_for_waiting(rack, player)
    rack.plug(PROJECTOR)
    wait_for_picture(rack, ON_PROJECTOR)
    rack.plug(PROJECTOR, mode=MODES[2])
    wait_for_picture(rack, (800, 0, 400, 300))
    rack.plug(PROJECTOR, left=1300)
    wait_for_picture(rack, (1300, 0, 640, 480))
    wait_for(lambda: rack.run("xdotool", "getwindowfocus") == str(editor.id), "the editor's focus")
    editor.destroy()
    rack.display.sync()


def test_a_number_does_not_pass_to_the_laptop_but_does_to_another_port(rack, start):
    rack.plug(PROJECTOR, "--primary")
    player = start("--fullscreen=1")
    wait_for_picture(rack, ON_PROJECTOR)
    rack.unplug(PROJECTOR)
    wait_for_waiting(rack, player)
    rack.plug(SPARE, "--primary", mode=MODES[2])
    wait_for_picture(rack, (800, 0, 400, 300))


def test_the_display_under_the_window_is_kept_even_when_all_are_gone(rack, start):
    rack.plug(PROJECTOR)
    player = start()
    window = Window(rack)
    window.do("windowmove", 900, 100)
    wait_for(lambda: window.place[0] >= 900)
    window.press("f")
    wait_for_picture(rack, ON_PROJECTOR)
    rack.unplug(PROJECTOR)
    wait_for_waiting(rack, player)
    rack.unplug(LAPTOP)
    wait_for(lambda: player.get("/status/displays") == [])
    rack.restore()
    rack.plug(PROJECTOR)
    wait_for_picture(rack, ON_PROJECTOR)


@pytest.fixture
def overheard(tmp_path):
    """A session bus of its own: its address, and a file of what is said on it."""
    log = tmp_path / "bus.log"
    command = ["dbus-daemon", "--session", "--nofork", "--print-address"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as bus, log.open("w") as file:
        address = bus.stdout.readline().decode().strip()
        with subprocess.Popen(["dbus-monitor", "--address", address], stdout=file) as monitor:
            wait_for(log.read_text)
            yield address, log
            monitor.terminate()
        bus.terminate()


def test_fullscreen_hides_the_cursor_and_keeps_the_screen_awake(rack, start, overheard):
    address, log = overheard
    rack.plug(PROJECTOR)
    rack.run("xset", "s", 600)
    rack.run("xdotool", "mousemove", 1100, 200)
    player = start(f"--fullscreen={PROJECTOR}", env={"DBUS_SESSION_BUS_ADDRESS": address})
    wait_for_picture(rack, ON_PROJECTOR)
    wait_for(lambda: not rack.shows_cursor(), "no cursor")
    wait_for(lambda: "member=Inhibit" in log.read_text(), "a request to the desktop")
    wait_for(lambda: rack.display.get_screen_saver().timeout == 600, "the user's own setting")
    rack.run("xset", "s", 1)
    wait_for(lambda: rack.display.screen().root.screensaver_query_info().idle > 1500)
    assert rack.display.screen().root.screensaver_query_info().state != 1

    said = len(log.read_text())
    player.send("/output/fullscreen", 0)
    wait_for(lambda: "member=NameOwnerChanged" in log.read_text()[said:], "the request to end")
    wait_for(lambda: rack.display.get_screen_saver().timeout != 0, "the screen saver")
    rack.run("xset", "s", "off", "s", "reset")
    wait_for(rack.shows_cursor, "the cursor")


def test_a_blocked_swap_and_a_framebuffer_of_no_size(rack, start, tmp_path):
    player = start(env=preload("window_faults.c", tmp_path))
    window = Window(rack)
    wait_for(lambda: green_area(rack))
    Path("stall").touch()
    player.send("/plain/green", 0.5)
    wait_for(Path("stalled").exists)
    for word in ("still", "here"):
        player.send("/word", word)
        assert player.get("/word") == word
    player.send("/plain/green", 1)
    Path("stall").unlink()

    Path("vanish").touch()
    window.do("windowsize", 200, 100)
    wait_for(Path("vanished").exists)
    assert player.snapshot().shape == (180, 320, 3)
    Path("vanish").unlink()
    window.do("windowsize", 240, 120)
    wait_for(lambda: (at := green_area(rack)) and at[2:] == (240, 120), "the picture")

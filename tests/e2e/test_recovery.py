"""The renderer dies, hangs or loses its context, and the show goes on."""

import os
import signal
import time
from pathlib import Path

import pytest
from desktop import Desktop, Window, preload
from probe import (
    SMALL,
    autosave,
    play_probe,
    wait_for_value,
    wait_until_handed_over,
    write_patch,
    write_probe,
    write_whole,
)
from program import DEADLINE, RESTART, run, wait_for

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
HANG_SECONDS = 4
AT_ONCE = ("--set", "/output/fade_in_sec=0")


@pytest.fixture
def faulty(tmp_path):
    """The environment in which the driver has the faults of driver_faults.c."""
    return preload("driver_faults.c", tmp_path)


@pytest.fixture(scope="module")
def desktop(request, tmp_path_factory):
    made = Desktop(tmp_path_factory.mktemp("x"), (320, 200), getattr(request, "param", True))
    yield made
    made.close()


def paint(color, more="", name="probe"):
    """A flat look, with the faders `rounds` and `crash` for `more` to use."""
    write_whole(
        f"shaders/{name}.frag",
        "uniform float rounds = 1.0; // [0, 100000]\n"
        "uniform float crash = 0.0; // [0, 1]\n"
        f"void main() {{ frag_color = vec4(vec3{color} / 255.0, 1.0); {more} }}\n",
    )


def versions_kept(name="probe"):
    return len(list(Path(os.environ["XDG_STATE_HOME"]).glob(f"halation/looks/*/{name}/*/.origin")))


def color_of(player):
    return tuple(player.snapshot()[0, 0])


def wait_until_kept(count=1):
    wait_for(lambda: versions_kept() == count, "a copy of the look")


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def test_a_restart_keeps_the_show_and_its_ports(play):
    write_probe()
    write_patch("one", {"look": "probe", "words": ["a", "b", "a", "c"], "probe": {"gain": 3}})
    write_patch("two", {"look": "probe", "word": "second"})
    player = play("one", *SMALL, "--set", "/probe/level=0.2", "--set", "/output/fade_in_sec=10")
    wanted = {
        "/word/index": 2,
        "/probe/level": 1.0,  # over the command line's
        "/tempo/bpm": 90.0,
        "/tempo/quantize": 0.0,
        "/pointer": [0.25, 0.75],
        "/master/blackout": True,
        "/output/overlay": False,
        "/output/flash_limit": False,
        "/patch/fade": 2.0,
    }
    for address, value in wanted.items():
        player.send(address, *(value if isinstance(value, list) else [value]))
    wait_until_handed_over(player)
    addresses = [*wanted, "/word", "/words", "/look", "/probe/gain", "/pointer/on", "/status/patch"]
    before = {address: player.get(address) for address in addresses}
    asked, beat, answered = time.time(), player.get("/status/beat"), time.time()

    player.kill()
    assert {address: player.get(address) for address in addresses} == before
    assert player.get("/status/error") == "the renderer died (Killed); starting it again"
    asked_again, beats = time.time(), player.get("/status/beat") - beat
    assert (asked_again - answered - 0.05) * 1.5 < beats < (time.time() - asked + 0.05) * 1.5
    assert color_of(player) == (0, 0, 0)
    player.send("/master/blackout", 0)
    assert color_of(player) == GREEN  # with no fade in
    player.send("/word/next")
    assert player.get("/word") == "c"
    player.send("/patch/next")
    assert player.get("/word") == "second"
    assert player.log.count("Listening") == player.log.count("No display") == 1


def test_a_running_cycle_goes_on_from_its_word_and_palette(play):
    player = play(*SMALL, "--set", "/blur/hold_ms=20000", "--set", "/words=a,b,c,d")
    for _ in range(2):
        player.send("/word/next")
    player.send("/cycle/on", 1)
    wait_until_handed_over(player)
    addresses = ["/word", "/word/index", "/blur/palette", "/cycle/on"]
    before = [player.get(address) for address in addresses]
    assert before[:2] == ["c", 2]
    player.kill(signal.SIGABRT)
    assert [player.get(address) for address in addresses] == before


def test_a_shader_that_hangs_is_set_aside_for_the_last_that_ran(play):
    paint(GREEN)
    player = play("--look", "probe", "--size", "640x360", "--set", "/probe/rounds=100000", *AT_ONCE)
    wait_until_kept()
    work = "frag_color.b = sin(frag_color.b + uv.x) * cos(frag_color.b * uv.y);" * 40
    paint(RED, f"for (float i = 0.0; i < rounds; i++) {{ {work} }}")
    player.wait_for_restarts()
    player.wait_for_line(r"probe\.frag:1: this version hung the renderer, and is set aside")
    assert color_of(player) == GREEN
    paint(BLUE)
    wait_for(lambda: color_of(player) == BLUE)


def test_a_shader_that_crashes_stays_aside_in_the_next_run(play, faulty):
    paint(GREEN)
    options = ("--look", "probe", *SMALL, "--set", "/probe/crash=1", *AT_ONCE)
    player = play(*options, env=faulty)
    wait_until_kept()
    paint(RED, "frag_color.b = crash;")
    player.wait_for_restarts()
    assert color_of(player) == GREEN
    player.stop()

    later = play(*options, env=faulty)
    later.wait_for_line(r"probe\.frag:1: this version crashed the renderer")
    assert color_of(later) == GREEN


def test_only_the_guilty_look_is_set_aside(play, faulty):
    paint(GREEN)
    paint(RED, "float crash_the_compiler;", name="unseen")
    player = play("--look", "probe", *SMALL, *AT_ONCE, env=faulty)
    player.wait_for_restarts(2)
    player.wait_for_line(r"unseen\.frag:1: this version crashed the renderer")
    assert color_of(player) == GREEN
    assert "probe.frag" not in player.log


def write_effect(name, code):
    write_whole(
        f"shaders/{name}.frag",
        "uniform sampler2D picture;\nuniform float crash = 0.0; // [0, 1]\n"
        f"void main() {{ frag_color = texture(picture, uv); {code} }}\n",
    )


def test_of_a_chain_only_the_guilty_effect_is_set_aside(play, faulty):
    paint(GREEN)
    write_effect("swap", "frag_color = frag_color.rbga;")
    write_effect("guilty", "frag_color.r = crash;")
    chain = ("--set", "/fx/1/shader=swap", "--set", "/fx/2/shader=guilty")
    player = play("--look", "probe", *SMALL, *chain, "--set", "/fx/2/crash=1", *AT_ONCE, env=faulty)
    player.wait_for_restarts(2)
    player.wait_for_line(r"guilty\.frag:1: this version crashed the renderer")
    wait_for(lambda: color_of(player) == BLUE)
    assert "probe.frag" not in player.log
    assert "swap.frag" not in player.log


def test_a_freeze_comes_back_with_its_effects(play):
    paint(GREEN)
    write_effect("swap", "frag_color = frag_color.rbga;")
    player = play("--look", "probe", *SMALL, "--set", "/fx/1/shader=swap", *AT_ONCE)
    assert color_of(player) == BLUE
    player.send("/master/freeze", 1)
    wait_until_handed_over(player)
    player.kill()
    assert color_of(player) == BLUE


def test_with_no_version_left_the_word_goes_on_in_the_default_look(play, faulty):
    paint(RED, "frag_color.b = crash;")
    settings = ("--set", "/probe/crash=1", "--set", "/word=kept")
    player = play("--look", "probe", *SMALL, *settings, *AT_ONCE, env=faulty)
    player.wait_for_restarts(2)
    assert (player.get("/look"), player.get("/word")) == ("blur", "kept")


def test_deaths_with_no_culprit_drop_the_settings_and_then_slow_down(play, faulty):
    player = play(*SMALL, "--set", "/word=poison", "--set", "/master/level=0.5", env=faulty)
    wait_until_handed_over(player)
    Path("crash").touch()
    player.wait_for_line("with the default settings")
    player.wait_for_line("starting it again in 1 s")
    Path("crash").unlink()
    wait_for(lambda: player.pid and player.children)
    assert (player.get("/master/level"), player.get("/cycle/on")) == (0.5, True)
    player.restarts = player.log.count(RESTART)
    wait_until_handed_over(player)
    assert "poison" in autosave(player.port, ".1").read_text()


def test_a_lost_context_comes_back_as_it_was(desktop, play, faulty):
    paint(GREEN)
    player = play("--look", "probe", *SMALL, *AT_ONCE, env={**desktop.env, **faulty})
    window = Window(desktop)
    window.do("windowsize", 100, 80)
    window.do("windowmove", 30, 50)
    wait_for(lambda: window.place[2:] == (100, 80) and player.snapshot().shape == (80, 100, 3))
    wait_until_kept()
    write_whole("shaders/probe.frag", "void main() { nope; }")
    player.wait_for_line("nope")
    place = window.place

    Path("reset").touch()
    player.wait_for_restarts()
    assert "the graphics driver was reset" in player.log
    assert color_of(player) == GREEN
    window = Window(desktop)
    wait_for(lambda: window.place == place, "the window to go back to its place")


def test_a_swap_that_blocks_is_no_hang(desktop, play, tmp_path):
    player = play(*SMALL, env={**desktop.env, **preload("window_faults.c", tmp_path)})
    player.snapshot()
    Path("stall").touch()
    wait_for(Path("stalled").exists)
    time.sleep(HANG_SECONDS + 1)  # what is tested is that nothing happens
    player.send("/word", "heard")
    assert player.get("/word") == "heard"
    Path("stall").unlink()


@pytest.mark.parametrize("desktop", [True, False], ids=["managed", "bare"], indirect=True)
def test_the_projector_is_black_during_a_restart(desktop, play):
    root = desktop.display.screen().root
    root.change_attributes(background_pixel=0xFF0000)
    root.clear_area()
    desktop.display.sync()
    assert (desktop.pixels == RED).all()
    paint(GREEN)
    player = play("--look", "probe", "--fullscreen", *AT_ONCE, env=desktop.env)

    def has_curtain():
        return desktop.run("xdotool", "search", "--onlyvisible", "--name", "Curtain")

    def is_back():
        assert not desktop.pixels[..., 0].any(), "the desktop was seen"
        return not is_running(dying) and (desktop.pixels == GREEN).all()

    wait_for(has_curtain, "the curtain")
    wait_for(lambda: (desktop.pixels == GREEN).all(), "the picture in front of it")
    dying = player.pid
    os.kill(dying, signal.SIGKILL)
    wait_for(lambda: not desktop.pixels[..., 1].any() or is_back(), "black")
    wait_for(is_back, "the picture")
    player.wait_for_restarts()

    player.send("/output/fullscreen", 0)
    wait_for(lambda: not has_curtain())


@pytest.mark.parametrize("ending", ["ctrl-c", "sigterm", "sigterm to all", "sigkill"])
def test_nothing_is_left_running(desktop, play, ending):
    player = play_probe(play, "--fullscreen", env=desktop.env)
    player.snapshot()
    children = player.children
    assert len(children) == 2
    number = {"ctrl-c": signal.SIGINT, "sigkill": signal.SIGKILL}.get(ending, signal.SIGTERM)
    for pid in (*children * (ending in ("ctrl-c", "sigterm to all")), player.process.pid):
        os.kill(pid, number)
    player.status = -signal.SIGKILL if ending == "sigkill" else 0
    assert player.process.wait(DEADLINE) == player.status
    if ending == "sigkill":
        wait_for(lambda: not any(map(is_running, children)), "the children to end")
    assert not any(map(is_running, children))


def test_a_failed_start_is_not_tried_again(play):
    taken = play_probe(play, "--unsupervised")
    assert taken.pid == taken.process.pid
    assert RESTART not in run("--port", taken.port, status=1).stderr
    assert RESTART not in run("--set", "/nothing=1", status=2).stderr
    wait_for_value(taken, "/look", "probe")


def test_without_its_display_server_it_waits_and_does_not_go_headless(play, tmp_path_factory):
    desktop = Desktop(tmp_path_factory.mktemp("x"), (320, 200))
    try:
        player = play_probe(play, env=desktop.env)
        player.snapshot()
    finally:
        desktop.close()
    player.wait_for_line("waiting for a window")
    player.restarts = 1
    assert "the connection to the display server is lost" in player.log
    assert "headless" not in player.log

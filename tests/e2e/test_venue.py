"""venue.json: what is kept in it, and what it survives."""

import json
import subprocess
from pathlib import Path

import pytest
from program import render, wait_for

VENUE = Path("config/halation/venue.json")
CORNER, BRIGHTNESS = "/output/corner/top_left", "/output/brightness"
SETTINGS = {
    CORNER: [0.25, 0.75],
    "/output/rect": [8, 4, 32, 16],
    "/output/rotate": 180,
    "/output/flip_x": 1,
    "/output/display": "Bühne",
    "/output/flash_limit": 0,
    BRIGHTNESS: 0.5,
    "/midi/ports": "none",
}
WHITE = "void main() { frag_color = vec4(1.0); }"


@pytest.fixture
def start(play):
    Path("shaders/white.frag").write_text(WHITE)
    return lambda *args: play("--headless", "--look", "white", "--size", "64x36", *args)


def write(content):
    VENUE.parent.mkdir(parents=True, exist_ok=True)
    VENUE.write_text(content if isinstance(content, str) else json.dumps(content))


def saved(section="settings"):
    return json.loads(VENUE.read_text()).get(section, {}) if VENUE.exists() else {}


def apply(player, settings):
    for address, value in settings.items():
        player.send(address, *(value if isinstance(value, list) else [value]))
        assert player.get(address) == value


def bind(player, control, target):
    player.send("/learn", target)
    for position in (0.25, 0.5):
        player.send(control, position)
    assert player.get("/status/learning") == ""


def test_settings_come_back_and_neither_set_nor_wildcards_touch_them(start):
    first = start()
    apply(first, SETTINGS)
    first.stop()
    assert saved() == SETTINGS

    second = start("--set", f"{BRIGHTNESS}=0.25", "--set", "/output/flip_y=1", "--fullscreen=2")
    for pattern in ("//*", "/output", "/output/*", "/midi", "/*/ports"):
        second.send("/reset", pattern)
    second.send("/output/*", 0)
    second.send("/norm/output//*", 0.5)
    second.send("/midi/*", "all")
    wanted = {**SETTINGS, BRIGHTNESS: 0.25, "/output/display": "2"}
    assert {address: second.get(address) for address in SETTINGS} == wanted

    second.send("/reset", "/output/corner")
    second.send("/reset", "/output/rotate")
    assert second.get(CORNER) == [0, 1]
    second.stop()
    assert saved() == {**SETTINGS, CORNER: [0, 1], "/output/rotate": 0}


@pytest.mark.parametrize(
    ("address", "left", "warning"),
    [("/output/flash_limit", 0, "limiter was left OFF"), ("/output/test_card", 1, "card was left")],
)
def test_a_hazard_from_another_night_is_an_error_until_it_is_switched(
    start, address, left, warning
):
    write({"version": 1, "settings": {address: left}})
    player = start()
    player.wait_for_line(warning)
    wait_for(lambda: warning in player.get("/status/error"), "the warning")
    player.send(address, 1 - left)
    wait_for(lambda: player.get("/status/error") == "", "the warning to go")


def test_the_cap_holds_from_the_start_in_play_and_render_ignores_it(start):
    write({"version": 1, "settings": {BRIGHTNESS: 0.2}})
    before = VENUE.read_bytes()
    player = start("--set", "/output/fade_in_sec=0", "--set", "/output/flip_x=1")
    assert player.snapshot().max() == 51
    player.stop()
    assert render("--look", "white", size=(64, 36), settings={"/output/flip_y": 1}).min() == 255
    assert VENUE.read_bytes() == before


def test_a_drag_is_written_seldom_and_its_end_is_kept(start):
    player, versions = start(), {}
    steps = iter(range(1, 10**6))

    def drag():
        apply(player, {CORNER: [next(steps) / 8192, 1]})
        if VENUE.exists():
            versions[VENUE.stat().st_mtime_ns] = True
        return len(versions) == 3

    wait_for(drag)
    assert max(versions) - min(versions) > 0.9e9
    apply(player, {CORNER: [0.5, 0.5]})
    wait_for(lambda: saved()[CORNER] == [0.5, 0.5])


def test_an_early_file_opens_whole_and_what_is_not_understood_stays(start):
    old = {
        "version": 1,
        "midi_ports": "none",
        "bindings": [{"id": 1, "source": "/knob", "target": "/tempo/bpm"}, {"id": "damaged"}],
        "settings": {BRIGHTNESS: "dim", "/output/later": 1, "/OUTPUT/Flip_X": True},
        "later": [1],
    }
    write("\ufeff" + json.dumps(old, indent=1).replace("\n", "\r\n"))
    player = start()
    player.wait_for_line(f"venue.json: {BRIGHTNESS} is left out")
    assert [player.get(a) for a in ("/midi/ports", BRIGHTNESS, "/output/flip_x")] == ["none", 1, 1]
    bind(player, "/dial", "/master/level")
    apply(player, {"/output/rotate": 90})
    player.stop()
    assert saved() == {**old["settings"], "/output/rotate": 90}
    assert saved("bindings")[:2] == old["bindings"]
    assert (saved("bindings")[2]["source"], saved("later")) == ("/dial", [1])


def test_each_damaged_file_is_kept(start):
    write("{ first")
    player = start()
    player.wait_for_line(r"venue.json:1:\d")
    apply(player, {BRIGHTNESS: 0.5})
    wait_for(lambda: player.get("/status/error") == "")
    write("[2]")
    apply(player, {"/output/rotate": 90})
    player.stop()
    assert saved() == {BRIGHTNESS: 0.5, "/output/rotate": 90}
    kept = sorted(VENUE.parent.glob("venue.json.*"))
    assert [path.read_text() for path in kept] == ["{ first", "[2]"]


def test_a_newer_file_is_left_alone(start):
    write({"version": 2, "settings": {BRIGHTNESS: 0.5}})
    before = VENUE.read_bytes()
    player = start()
    player.wait_for_line("venue.json is of version 2")
    assert player.get(BRIGHTNESS) == 1
    apply(player, {"/output/rotate": 90})
    player.stop()
    assert [path.read_bytes() for path in VENUE.parent.iterdir()] == [before]


@pytest.fixture
def disk(show_folder):
    """The configuration folder, as a tiny disk. Gives a way to mount it again with options."""
    folder = show_folder / "config"
    folder.mkdir()
    command = ["mount", "-t", "tmpfs", "-o", "size=64k", "none", folder]
    if subprocess.run(command, capture_output=True, check=False).returncode != 0:
        pytest.skip("mounting takes root")
    yield lambda options: subprocess.run(["mount", "-o", f"remount,{options}", folder], check=True)
    subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_full_or_read_only_disk_is_reported_and_the_write_retried(disk, start):
    write({"version": 1, "settings": {BRIGHTNESS: 0.5}})
    player = start()
    for turn, fault, cause in [(90, "size=4k", "No space left"), (180, "ro", "Read-only")]:
        before = VENUE.read_bytes()
        disk(fault)
        apply(player, {"/output/rotate": turn})
        player.wait_for_line(f"cannot save .*venue.json: {cause}")
        assert VENUE.read_bytes() == before
        disk("rw,size=64k")
        wait_for(lambda: player.get("/status/error") == "")
        assert saved() == {BRIGHTNESS: 0.5, "/output/rotate": turn}
        assert player.log.count(cause) == 1


def test_two_players_keep_each_others_work(start):
    shared = [{"id": n, "source": f"/old{n}", "target": "/tempo/bpm"} for n in (1, 2)]
    write({"version": 1, "bindings": shared, "settings": {"/midi/ports": "none"}})
    left, right = start(), start()
    bind(left, "/knob", "/master/level")
    bind(right, "/dial", "/disperse/amount")
    left.send("/bindings/remove", 1)
    right.send("/bindings/range", 2, 90, 180)
    apply(left, {BRIGHTNESS: 0.5})
    apply(right, {"/output/rotate": 90})
    left.stop()
    right.stop()

    third = start()
    assert [third.get(BRIGHTNESS), third.get("/output/rotate")] == [0.5, 90]
    bindings = {b["source"]: b for b in map(json.loads, third.get("/status/bindings"))}
    assert set(bindings) == {"/old2", "/knob", "/dial"}
    assert bindings["/old2"]["range"] == [90, 180]
    assert len({binding["id"] for binding in bindings.values()}) == 3

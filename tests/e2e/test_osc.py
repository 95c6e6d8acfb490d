"""OSC over real sockets."""

import math
import re
import socket
import struct
import subprocess
import time

import pytest
from probe import error_after, play_probe, wait_for_value
from program import osc_bundle, osc_message, osc_parse, osc_string, run, wait_for


@pytest.fixture
def show(play):
    return play_probe(play)


def packet(address, tags, data=b""):
    return osc_string(address) + osc_string("," + tags) + data


def test_oscsend_sets_values_with_every_type(show):
    for address, arguments, expected in [
        ("/probe/gain", "f 1.5", 1.5),
        ("/probe/gain", "i 3", 3),
        ("/probe/gain", "h 4", 4),
        ("/probe/gain", "d -2.25", -2.25),
        ("/probe/gain", "T", 1),
        ("/probe/gain", "F", 0),
        ("/PROBE/Gain", "f 99", 30),
        ("/probe/gain", "f -inf", -10),
        ("/probe/tint", "fff 0.25 0.5 2", [0.25, 0.5, 1, 1]),
        ("/probe/tint", "ffff 0 0 1 0.5", [0, 0, 1, 0.5]),
        ("/probe/tint", "s #FF0", [1, 1, 0, 1]),
        ("/word", "s Füße", "Füße"),
        ("/word", "S symbol", "symbol"),
        ("/word", "c x", "x"),
        ("/word", "i 303", "303"),
        ("/words", "ss one two", ["one", "two"]),
        ("/look", "s Chroma", "chroma"),
        ("/blur/palette", "i 4", "jade"),
    ]:
        command = ["oscsend", "localhost", str(show.port), address, *arguments.split()]
        subprocess.run(command, check=True)
        wait_for_value(show, address, expected)


def test_odd_forms_that_real_senders_produce(show):
    quarter = struct.pack(">f", 0.25)
    for address, data, expected in [
        ("/probe/tint", packet("/probe/tint", "r", bytes([255, 0, 255, 0])), [1, 0, 1, 0]),
        ("/probe/spot", packet("/probe/spot", "[ff]", quarter * 2), [0.25, 0.25]),
        ("/probe/level", packet("/probe/level", "f", quarter + bytes(8)), 0.25),
        ("/probe/gain", packet("/probe/gain", "Nf", quarter), 0.25),
        ("/master/blackout", packet("/master/blackout", "I"), 1),
        ("/tempo/bpm", osc_string("/tempo/double"), 240),
        ("/tempo/bpm", b"/tempo/half", 120),
    ]:
        show.socket.send(data)
        assert show.get(address) == expected, data
    assert show.get("/status/error") == ""


def test_a_value_reaches_the_picture(play):
    show = play_probe(play, "--set", "/output/fade_in_sec=0")
    wait_for(lambda: show.snapshot()[0, 0, 1] in (127, 128))
    show.send("/probe/level", 0.2)
    assert (show.snapshot() == (0, 51, 0)).all()


def test_bad_values_change_nothing_and_name_their_cause(show):
    show.send("/word", "stays")
    for address, args, cause in [
        ("/probe/level", [math.nan], "NaN"),
        ("/probe/spot", [0.1, math.nan], "NaN"),
        ("/norm/probe/level", [math.nan], "NaN"),
        ("/glide/probe/level", ["nan"], "NaN"),
        ("/look", [math.nan], "NaN"),
        ("/word", [math.nan], "not a value"),
        ("/probe/level", ["loud"], 'expected a number, not "loud"'),
        ("/probe/level", [], "expected 1 number, not 0"),
        ("/probe/spot", [0.1], "expected 2 numbers, not 1"),
        ("/probe/tint", ["#12"], "expected a colour"),
        ("/look", ["chorma"], 'did you mean "chroma"'),
        ("/word", [b"caf\xe9"], "not valid UTF-8"),
        ("/word", ["x" * 257], "256 characters"),
        ("/word", ["x" * 1025], "1024 bytes"),
        ("/words", ["fine", b"\xff"], "not valid UTF-8"),
        ("/status/fps", [1], "read only"),
    ]:
        error = error_after(show, address, *args)
        assert error.startswith(address + ": ")
        assert cause in error
    kept = {"/probe/level": 0.5, "/probe/spot": [0.5, 0.5], "/look": "probe", "/word": "stays"}
    assert {address: show.get(address) for address in kept} == kept
    assert show.get("/words") == []
    show.send("/word", "😀" * 256)
    assert show.get("/word") == "😀" * 256


def test_a_mistake_gets_one_line_with_the_nearest_match(show):
    for value in range(20):
        show.send("/blur/warp_apm", value)
        show.send("/probe/level", "loud")
    show.send("/warp_radius\x1b[2J]", 1)
    show.send("/warp_radius", 1)
    show.wait_for_line("unknown address /warp_radius; did you mean /blur/warp_radius")
    assert show.log.count("/blur/warp_apm; did you mean /blur/warp_amp?") == 1
    assert show.log.count("loud") == 1
    assert "\x1b" not in show.log


def test_broken_packets_are_reported(show):
    deep = osc_message("/probe/level", 1)
    for _ in range(9):
        deep = osc_bundle(deep)
    for data, cause in [
        (b"hello", "not OSC"),
        (packet("/probe/level", "f"), "cut short"),
        (packet("/probe/level", "b", bytes(4)), "type 'b'"),
        (packet("/probe/level", "?"), "cannot read"),
        (osc_bundle(osc_message("/probe/level", 1))[:-2], "a bundle is cut short"),
        (deep, "limit of 8"),
    ]:
        show.socket.send(data)
        assert cause in show.get("/status/error")
    assert show.get("/probe/level") == 0.5


def test_a_bundle_applies_in_order_past_a_bad_element(show):
    inner = osc_bundle(osc_message("/probe/gain", 7), packet("/probe/level", "?"))
    show.socket.send(osc_bundle(osc_message("/probe/gain", 1), inner, osc_message("/word", "in")))
    assert [show.get("/probe/gain"), show.get("/word")] == [7, "in"]


def test_a_bundle_from_a_wrong_clock_runs_at_once(show):
    for gain, offset in enumerate([-3600, 3600]):
        show.socket.send(osc_bundle(osc_message("/probe/gain", gain), at=time.time() + offset))
        assert show.get("/probe/gain") == gain


def test_a_bundle_dated_a_little_ahead_waits(show):
    """It goes first in its packet and answers last, unless this machine stalls for that long."""

    def first_to_answer():
        later = osc_bundle(osc_message("/get", "/probe/gain"), at=time.time() + 0.4)
        show.socket.send(osc_bundle(later, osc_message("/get", "/probe/level")))
        return [osc_parse(show.socket.recv(1024))[0] for _ in range(2)][0]

    wait_for(lambda: first_to_answer() == "/probe/level")


def test_bundles_run_in_the_order_of_their_dates_and_then_as_they_came(show):
    start, levels = time.time() + 0.3, [n / 128 for n in range(100)]
    for n, level in enumerate(levels):
        messages = osc_message("/probe/level", level), osc_message("/get", "/probe/level")
        show.socket.send(osc_bundle(*messages, at=start + n // 10 * 1e-4))
        time.sleep(0.0003)  # so that they arrive at different fractions of a millisecond
    assert [osc_parse(show.socket.recv(1024))[1][0] for _ in levels] == levels


def test_a_wildcard_may_match_nothing_after_alternatives(show):
    show.send("/{blur,chroma}*/grain{,y}", 0.0)
    assert [show.get(f"/{look}/grain") for look in ("blur", "chroma")] == [0, 0]


def test_wildcards_set_values_and_fire_nothing(show, show_folder):
    show.send("/{blur,chroma}/grain", 0.0)
    show.send("/mod/[1-2]/dept?", -0.5)
    show.send("//gain", 5)
    show.send("/*/level", 0.75)
    expected = {"/blur/grain": 0, "/chroma/grain": 0, "/mod/2/depth": -0.5, "/mod/3/depth": 0.25}
    expected |= {"/probe/gain": 5, "/probe/level": 0.75, "/master/level": 0.75}
    assert {address: show.get(address) for address in expected} == expected

    assert "matches no parameter" in error_after(show, "/tempo/doubl?")
    assert "matches no parameter" in error_after(show, "/patch/s*", "wild")
    assert "matches no parameter" in error_after(show, "/*gain", 1)
    assert show.get("/tempo/bpm") == 120
    assert list((show_folder / "patches").iterdir()) == []

    show.send("/{text,audio}/*", 1)
    assert [show.get(a) for a in ("/text/x", "/text/font", "/audio/device")] == [1, "", ""]
    assert "limited" in error_after(show, "/" + "*?" * 10, 1)
    assert "limited" in error_after(show, "/" + ("{" + "," * 50 + "}") * 4 + "x", 1)
    assert "not closed" in error_after(show, "/probe/[a-z", 1)


def test_a_trigger_ignores_the_release_of_a_button(show):
    for args, bpm in [([0.0], 120), ([False], 120), ([1.0], 60), ([0], 60), ([], 30)]:
        show.send("/tempo/half", *args)
        assert show.get("/tempo/bpm") == bpm


def test_norm_and_glide_reach_the_same_parameter(show):
    for address, sent, value, norm in [
        ("/norm/probe/gain", 0.25, 0, 0.25),
        ("/norm/probe/gain", 2, 30, 1),
        ("/glide/probe/gain", 10, 10, 0.5),
        ("/glide/norm/probe/gain", 0.75, 20, 0.75),
    ]:
        show.send(address, sent)
        assert [show.get("/probe/gain"), show.get("/norm/probe/gain")] == [value, norm]
    show.send("/norm/text/case", 0.5)
    assert [show.get("/text/case"), show.get("/norm/text/case")] == ["upper", 0.5]
    assert "no range" in error_after(show, "/norm/word", 0.5)


def test_get_answers_its_sender_for_each_match(show):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as other:
        other.settimeout(60)
        other.sendto(osc_message("/get", "/probe/{level,gain}"), ("127.0.0.1", show.port))
        answers = dict(osc_parse(other.recv(1024)) for _ in range(2))
    assert answers == {"/probe/level": [0.5], "/probe/gain": [2]}
    assert "did you mean /probe/level" in error_after(show, "/get", "/probe/levle")
    assert "has no value" in error_after(show, "/get", "/disperse")


def test_reset_returns_to_the_default_or_the_palette(show):
    for target, expected in [("/probe/gain", [1, 2]), ("/*/level", [0.5, 9]), ("/probe", [0.5, 2])]:
        show.send("/probe/level", 1)
        show.send("/probe/gain", 9)
        show.send("/reset", target)
        assert [show.get("/probe/level"), show.get("/probe/gain")] == expected
    show.send("/blur/paper", "#f00")
    show.send("/blur/palette", "jade")
    assert show.get("/blur/paper") == [1, 0, 0, 1]
    show.send("/reset", "/blur/paper")
    assert show.get("/blur/paper") == show.get("/blur/palettes/jade/paper")
    assert "did you mean /probe/gain" in error_after(show, "/reset", "/probe/gian")


def test_the_network_names_files_and_never_paths(show, show_folder):
    (show_folder / "outside.json").write_text('{"word": "outside"}')
    before = set(show_folder.rglob("*"))
    names = ["../outside", str(show_folder / "outside"), "..\\outside"]
    for address in ("/patch/save", "/patch/load", "/words/load", "/snapshot"):
        for name in [*names, ".."]:
            assert f'"{name}" must be a plain name' in error_after(show, address, name)
    for address in ("/text/font", "/blur/face/font", "/tex?/font"):
        for name in names:
            assert re.match(re.escape(address) + ".*not a path", error_after(show, address, name))
    assert "100 bytes" in error_after(show, "/patch/save", "n" * 101)
    assert set(show_folder.rglob("*")) == before
    assert [show.get("/status/patch"), show.get("/text/font")] == ["", ""]


def test_a_busy_port_is_a_clear_error(show):
    message = run("--headless", "--port", show.port, status=1).stderr
    assert f"cannot listen on UDP port {show.port}: address already in use" in message
    assert show.get("/probe/level") == 0.5


def test_a_port_that_is_busy_only_for_ipv6_is_an_error_too():
    try:
        other = socket.socket(socket.AF_INET6, socket.SOCK_DGRAM)
        other.bind(("::1", 0))
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    with other:
        assert "already in use" in run("--port", other.getsockname()[1], status=1).stderr


def test_it_listens_on_loopback_only(show):
    hosts = set()
    for table in ("udp", "udp6"):
        with open(f"/proc/net/{table}") as rows:
            bound = [row.split()[1] for row in rows]
        hosts |= {place.split(":")[0] for place in bound if place.endswith(f":{show.port:04X}")}
    assert hosts - {"00000000000000000000000001000000"} == {"0100007F"}

"""What controllers hear back over UDP, and the /status values that are there for them."""

import contextlib
import ipaddress
import json
import os
from pathlib import Path

import pytest
from controllers import Tablet, udp_socket
from probe import MAIN, error_after, play_probe, wait_for_value, write_patch, write_whole
from program import osc_message, osc_string, run, wait_for


@pytest.fixture
def nearby():
    """The reply port on the address that the harness sends from. The tablets have others."""
    with udp_socket("127.0.0.1") as holder:
        yield holder


@pytest.fixture
def show(nearby, play):
    return play_probe(play, "--reply-port", nearby.getsockname()[1])


@pytest.fixture
def tablets(show, nearby):
    made = []

    def appear(**options):
        # Addresses that no other test process uses, so that the reply port is free there.
        host = str(ipaddress.ip_address("127.128.0.1") + 2 * os.getpid() % 2**22 + len(made))
        made.append(Tablet(host, nearby.getsockname()[1], **options))
        made[-1].appear(show)
        return made[-1]

    yield appear
    for tablet in made:
        tablet.close()


def test_a_tablet_gets_the_whole_state_and_then_every_change(show, tablets):
    params = json.loads(run("params", "--json").stdout)
    branches = ("/patch/", "/words/", "/access/", "/bindings/", "/midi/")
    wanted = {
        param["address"]
        for param in params
        if param["type"] != "trigger"
        and param["kind"] != "action"
        and not param["address"].startswith(branches)
    }
    tablet = tablets()
    wait_for(lambda: wanted <= {address for address, _ in tablet.heard}, "the whole state")
    tablet.wait_to_show("/norm/probe/gain", pytest.approx(0.3))
    assert not tablet.values("/disperse")

    tablets().send("/probe/gain", 10)
    tablet.wait_to_show("/probe/gain", 10)
    tablet.wait_to_show("/norm/probe/gain", 0.5)
    write_patch("loud", {"look": "probe", "word": "loud", "probe": {"gain": 20}})
    tablet.send("/patch/load", "loud")
    tablet.wait_to_show("/norm/probe/gain", 0.75)
    tablet.wait_to_show("/word", "loud")


def test_the_word_the_beat_the_frame_rate_and_errors_reach_it(tablets):
    tablet = tablets()
    tablet.send("/word", "mine")
    tablet.wait_to_show("/word", "mine")
    wait_for(lambda: len({beat for [beat] in tablet.values("/status/beat")}) > 2)
    wait_for(lambda: any(fps > 0 for [fps] in tablet.values("/status/fps")))
    write_whole("shaders/probe.frag", f"// one\nfloat broken = nothing;\n{MAIN}\n")
    wait_for(lambda: any("probe.frag:2:" in text for [text] in tablet.values("/status/error")))
    tablet.wait_to_show("/status/error_source", "float broken = nothing;")
    write_whole("shaders/probe.frag", "void main() { frag_color = vec4(1.0); }\n")
    tablet.wait_to_show("/status/error_source", "")


def test_a_moving_fader_is_not_echoed_to_the_hand_that_moves_it(show, tablets):
    mover, watcher = tablets(), tablets()
    mover.wait_to_show("/norm/probe/level", 0.5)
    for step in range(65):
        mover.send("/norm/probe/level", step / 64)
    watcher.wait_to_show("/probe/level", 1)
    show.send("/probe/level", 0.125)
    mover.wait_to_show("/norm/probe/level", 0.125)
    assert mover.values("/norm/probe/level") == mover.values("/probe/level") == [[0.5], [0.125]]


def test_a_client_that_echoes_everything_late_changes_nothing(show, tablets):
    parrot = tablets(echo_after=0.1)
    wait_for(lambda: ("/probe/level", [0.5]) in parrot.echoed)
    for level in (0.25, 0.75, 1):
        show.send("/probe/level", level)
        parrot.wait_to_show("/probe/level", level)
    wait_for(lambda: ("/norm/probe/level", [1]) in parrot.echoed)
    assert show.get("/probe/level") == 1
    assert parrot.values("/probe/level") == [[0.5], [0.25], [0.75], [1]]

    wait_for(lambda: {"/word", "/blur/paper"} <= {address for address, _ in parrot.echoed})
    assert show.get("/cycle/on") == 1
    show.send("/blur/palette", "jade")
    assert show.get("/blur/paper") == show.get("/blur/palettes/jade/paper")
    assert show.get("/status/error") == ""
    parrot.send("/probe/level", 0.375)
    wait_for_value(show, "/probe/level", 0.375)


def test_senders_that_each_have_a_new_port_are_one_controller(show, tablets):
    tablet = tablets()
    tablet.wait_to_show("/probe/gain", 2)
    with contextlib.ExitStack() as stack:
        for level in (0.25, 0.5, 0.25):  # a value that was just fed back is meant too
            once = stack.enter_context(udp_socket(tablet.mouth.getsockname()[0]))
            once.sendto(osc_message("/probe/level", level), ("127.0.0.1", show.port))
            tablet.wait_to_show("/probe/level", level)
    assert tablet.values("/probe/gain") == [[2]]
    tablet.send("/sync")
    wait_for(lambda: tablet.values("/probe/gain") == [[2], [2]])


def test_the_extras_of_the_first_touchosc_are_taken_quietly(show):
    show.send("/probe/level", 0.25)
    for message in [["/ping"], ["/accxyz", 0.0, 0.1, -1.0], ["/1"], ["/probe"], ["/1/xy/z", 1]]:
        assert error_after(show, *message) == ""
    assert error_after(show, "/probe/level/z", 0) == ""
    wait_for_value(show, "/status/last_message", "/probe/level 0.25 from 127.0.0.1 (UDP)")
    assert "did you mean /disperse" in error_after(show, "/dispers")


def test_the_lists_of_words_and_patches_follow_their_sources(show):
    show.send("/look", "blur")
    wait_for(lambda: "hello" in show.get("/status/words"))
    show.send("/words", "one", "two")
    assert show.get("/status/words") == ["one", "two"]
    wait_for(lambda: "welcome" in show.get("/status/patches"))
    for name in ("b", "a"):
        write_patch(name, {})
    wait_for_value(show, "/status/patches", ["a", "b"])
    for order in (["b", "a", "b"], ["a", "b", "a"]):
        Path("patches/setlist.txt").write_text("".join(f"{name}.json\n" for name in order))
        wait_for_value(show, "/status/patches", order)


def test_an_error_shows_no_line_of_a_file_outside_the_show(show, tmp_path_factory):
    private = tmp_path_factory.mktemp("x") / "p"
    private.write_text("private\n")
    write_whole("patches/bad.json", "{\n  oops\n}")
    show.send("/patch/load", "bad")
    wait_for_value(show, "/status/error_source", "  oops")
    show.socket.send(osc_string(f"{private}:1:") + osc_string(",f"))
    assert "cut short" in show.get("/status/error")
    wait_for_value(show, "/status/error_source", "")

"""The rows of docs/limits.md that need the running program. The rest are test_limits_memory.c."""

import contextlib
import re
import time

import pytest
from probe import error_after, play_probe, write_probe
from program import osc_bundle, osc_message, render, run
from web import Stream, request
from websockets import ConnectionClosed


@pytest.fixture
def show(play):
    return play_probe(play, "--headless")


def padded(size, address, *args):
    return osc_message(address, *args).ljust(size, b"\0")


def test_the_largest_packets_and_headers_are_taken_and_no_larger(show):
    show.socket.send(padded(65507, "/word", "udp"))
    assert show.get("/word") == "udp"

    with Stream(show) as stream:
        stream.transmit(padded(65536, "/word", "web"))
        stream.flush()
        with pytest.raises(ConnectionClosed, match="1009"):  # noqa: PT012 (either may notice)
            stream.transmit(padded(65537, "/word", "too long"))
            stream.receive()
    assert show.get("/word") == "web"

    assert request(show, "/word", {"Cookie": "a" * 16000}).status == 200
    with contextlib.suppress(ConnectionError):
        assert request(show, "/word", {"Cookie": "a" * 16384}).status != 200
    assert request(show, "/word").status == 200


def test_bindings_stop_at_their_limit(show):
    for number in range(512):
        show.send("/learn", "/probe/level")
        show.send(f"/fader{number}", 1.0)
        if number % 64 == 0:
            show.get("/look")  # so that the socket's buffer is never full
    assert show.get("/status/error") == ""
    assert "there are 512 bindings already" in error_after(show, "/learn", "/probe/level")


def test_a_flood_of_errors_is_printed_at_twenty_a_second(show):
    began = time.monotonic()
    for flood in range(4):
        errors = (osc_message("/probe/level", f"bad{flood}-{n}") for n in range(1000))
        show.socket.send(osc_bundle(*errors))
        assert f"bad{flood}-999" in show.get("/status/error")
    seconds_touched = int(time.monotonic() - began) + 2
    show.stop()
    assert 20 <= len(re.findall('not "bad', show.log)) <= 20 * seconds_touched


def test_a_picture_may_be_8192_pixels_a_side():
    write_probe()
    assert (render("--look", "probe", size=(8192, 16))[..., 1] > 100).all()
    for size in ("8193x16", "16x8193"):
        assert "from 16 to 8192" in run("render", "-o", "-", "--size", size, status=2).stderr

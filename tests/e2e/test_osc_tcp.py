"""OSC over TCP."""

import contextlib
import struct
import time

import pytest
from controllers import Connection
from probe import play_probe, wait_for_value
from program import osc_bundle, osc_message, run


@pytest.fixture
def show(play):
    return play_probe(play)


def connect(show, framing="length"):
    return Connection(("127.0.0.1", show.tcp_port), framing)


@pytest.mark.parametrize("framing", ["length", "slip"])
def test_each_framing_carries_messages_answers_and_feedback(show, framing):
    with connect(show, framing) as client:
        client.send("/probe/gain", -2.0)  # whose first byte is SLIP's END
        client.send("/word", "ۀ")  # and this one's is its ESC
        client.send("/get", "/probe/gain")
        client.read_until("/probe/gain", -2)
        show.send("/probe/level", 0.25)
        client.read_until("/norm/probe/level", 0.25)
        assert show.get("/word") == "ۀ"
        later = osc_bundle(osc_message("/get", "/probe/gain"), at=time.time() + 0.1)
        client.socket.sendall(client.frame(later))
        client.read_until("/probe/gain", -2)


def test_a_dated_bundle_outlives_its_connection(show):
    with connect(show) as client:
        later = osc_bundle(
            osc_message("/word", "late"), osc_message("/get", "/word"), at=time.time() + 0.3
        )
        client.socket.sendall(client.frame(later))
    wait_for_value(show, "/word", "late")


def test_a_connection_that_opens_like_http_or_overflows_is_dropped(show):
    smuggled = b"\xc0" + osc_message("/probe/level", 1) + b"\xc0"
    for opening, cause in [
        (b"POST / HTTP/1.1\r\nContent-Length: 26\r\n\r\n", "this port takes OSC"),
        (struct.pack(">I", 2**20 + 1), "over the limit of 1024 KB"),
    ]:
        with connect(show) as client:
            client.socket.sendall(opening + smuggled)
            client.read_to_end()
        assert cause in show.get("/status/error")
    assert show.get("/probe/level") == 0.5


def test_a_client_that_stops_reading_holds_nobody_up_and_then_catches_up(show):
    show.send("/words", *["w" * 250] * 200)
    assert show.get("/probe/level") == 0.5
    with connect(show) as stalled, connect(show) as other:
        for _ in range(400):  # 20 MB, which is more than the system buffers
            stalled.send("/get", "/words")
        stalled.send("/word/cue", "asked")
        wait_for_value(show, "/word/cue", "asked")
        other.send("/word", "through")
        other.read_until("/word", "through")
        before = stalled.read_until("/word", "through")
        assert sum(address == "/words" for address, _ in before) < 400


def test_connections_are_limited_and_the_silent_give_way(show):
    with contextlib.ExitStack() as stack:
        silent = stack.enter_context(connect(show))
        for _ in range(32):
            client = stack.enter_context(connect(show))
            client.send("/get", "/probe/level")
            client.read_until("/probe/level", 0.5)
        assert silent.read_to_end() == b""
        assert stack.enter_context(connect(show)).read_to_end() == b""
        assert "too many connections" in show.get("/status/error")


def test_a_busy_port_that_was_asked_for_is_a_clear_error(show):
    message = run("--headless", "--port", 0, "--tcp-port", show.tcp_port, status=1).stderr
    assert f"cannot listen on TCP port {show.tcp_port}: address already in use" in message

"""OSCQuery over HTTP and WebSocket, and what the server refuses."""

import contextlib
import io
import json
import os
import socket
import subprocess
import zlib

import pytest
import websockets
from PIL import Image
from program import DEADLINE, ROOT, osc_bundle, osc_message, osc_string, run, wait_for
from web import BROWSER, Stream, query, request

LONG_LIST = [f"{i:03}" + "x" * 50 for i in range(1000)]


@pytest.fixture
def show(play):
    return play("--set", "/cycle/on=0")


def methods(node):
    below = [found for child in node.get("CONTENTS", {}).values() for found in methods(child)]
    return [node, *below] if "TYPE" in node else below


def test_the_tree_holds_every_address_with_its_help_and_range(show):
    declared = {param["address"]: param for param in json.loads(run("params", "--json").stdout)}
    served = {node["FULL_PATH"]: node for node in methods(query(show, "/"))}
    assert served.keys() == declared.keys()
    for address, node in served.items():
        param = declared[address]
        assert node["DESCRIPTION"] == (param["help"] or "")
        assert node["TAGS"][0] == param["type"]
        assert len(node.get("VALUE", node["TYPE"])) == len(node["TYPE"])
        if param["type"] == "float":
            assert node["RANGE"] == [pytest.approx({"MIN": param["min"], "MAX": param["max"]})]


def test_attributes_and_statuses(show):
    show.send("/words", "één", '"two"')
    show.send("/blur/ink", "#102030")
    show.get("/words")
    for target, answer in {
        "/words?VALUE": {"VALUE": ["één", '"two"']},
        "/words?TYPE": {"TYPE": "ss"},
        "/BLUR/Ink?VALUE": {"VALUE": ["#102030FF"]},
        "/master/blackout?VALUE": {"VALUE": [False]},
        "/pointer?TYPE": {"TYPE": "ff"},
        "/look?RANGE": {"RANGE": [{"VALS": ["blur", "chroma", "shafts", "tubes"]}]},
        "/status/fps?ACCESS": {"ACCESS": 1},
        "/disperse?ACCESS": {"ACCESS": 2},
        "/master/?FULL_PATH": {"FULL_PATH": "/master"},
        "/word?RANGE": {},
    }.items():
        assert query(show, target) == answer, target
    assert query(show, "/anything?HOST_INFO")["OSC_PORT"] == show.port
    for target, status in {
        "/mast": 404,
        "/master/level/more": 404,
        "/patches/welcome.json?HTML": 404,
        "/master?VALUE": 204,
        "/disperse?VALUE": 204,
        "/master/level?UNIT": 400,
    }.items():
        assert request(show, target).status == status, target
    assert request(show, "/word", method="DELETE").status == 405


def test_an_independent_client_reads_the_tree(show):
    subprocess.run([ROOT / "scripts" / "check-remote", "--install"], check=True)
    script = """
        const { OSCQueryDiscovery } = require("oscquery");
        new OSCQueryDiscovery().queryNewService("127.0.0.1", process.argv[1]).then((service) => {
          const bpm = service.resolvePath("/tempo/bpm").serialize();
          console.log(JSON.stringify([service.hostInfo.oscPort, bpm.VALUE, bpm.RANGE]));
        });
    """
    show.send("/tempo/bpm", 133)
    show.get("/tempo/bpm")
    modules = ROOT / "build" / "node" / "node_modules"
    printed = subprocess.check_output(
        ["node", "-e", script, str(show.port)],
        env={**os.environ, "NODE_PATH": str(modules), "no_proxy": "*", "npm_config_no_proxy": "*"},
        timeout=DEADLINE,
    )
    assert json.loads(printed) == [show.port, [133], [{"MIN": 20, "MAX": 300}]]


def test_listen_gives_the_value_then_its_changes_until_ignore(show):
    with Stream(show) as stream:
        for _ in range(2):
            stream.command("LISTEN", "/Master/Level")
            assert stream.value() == ("/master/level", [1])
        for command in ("IGNORE", "LISTEN"):
            stream.command(command, "/master/level")
        assert stream.value() == ("/master/level", [1])
        show.send("/master/level", 0.5)
        assert stream.value() == ("/master/level", [0.5])
        stream.command("IGNORE", "/master/level")
        stream.flush()
        show.send("/master/level", 0.25)
        show.get("/master/level")
        stream.command("LISTEN", "/word")
        assert stream.value() == ("/word", ["hello"])
        stream.flush()


def test_values_travel_with_the_types_that_the_tree_declares(show):
    blackout = osc_string("/master/blackout") + osc_string(",T")
    ink = osc_string("/blur/ink") + osc_string(",r") + bytes([255, 128, 0, 255])
    with Stream(show) as player, Stream(show) as listener:
        player.transmit(osc_bundle(blackout, ink, osc_string("/word/next") + osc_string(",N")))
        player.send("/get", "/word/index")
        assert player.value() == ("/word/index", [1])
        for address, packet in (("/master/blackout", blackout), ("/blur/ink", ink)):
            listener.command("LISTEN", address)
            assert listener.receive() == packet


def test_a_new_look_is_announced(show, show_folder):
    with Stream(show) as stream:
        (show_folder / "shaders" / "fresh.frag").write_text(
            "uniform float gain = 0.5; // [0, 2] How bright\n"
            "void main() { frag_color = vec4(gain); }\n"
        )
        while True:
            assert json.loads(stream.next_frame()) == {"COMMAND": "PATH_CHANGED", "DATA": "/"}
            if request(show, "/fresh/gain").status == 200:
                break
    assert query(show, "/fresh/gain?RANGE") == {"RANGE": [{"MIN": 0, "MAX": 2}]}


def test_a_preview_is_a_jpeg_of_the_picture(show):
    def brightest():
        stream.command("PREVIEW")
        return Image.open(io.BytesIO(stream.receive())).convert("L").getextrema()[1]

    with Stream(show) as stream:
        wait_for(lambda: brightest() > 200)
        stream.send("/master/blackout", True)
        wait_for(lambda: brightest() < 8)


def test_a_browser_gets_the_remote_and_the_layouts(show):
    page = (ROOT / "remote" / "index.html").read_bytes()
    assert request(show, "/?HTML").body == page
    response = request(show, "/", BROWSER)
    assert response.body == page
    assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]
    for size in ("tablet", "phone"):
        assert b"<lexml" in zlib.decompress(request(show, f"/halation-{size}.tosc").body)


def test_other_pages_can_neither_read_nor_drive(show):
    own = f"localhost:{show.port}"
    for host in (own, f"[::1]:{show.port}", socket.gethostname()):
        assert request(show, "/word", {"Host": host, "Origin": f"http://{host}"}).status == 200
    for host in ("shop.example", "localhost.example", "127.0.0.1.example:80"):
        assert request(show, "/word", {"Host": host}).status == 403
    for origin in ("http://shop.example", "null", "http://127.0.0.1:1", "http://127.0.0.1"):
        assert request(show, "/word", {"Origin": origin}).status == 403
        with pytest.raises((websockets.InvalidHandshake, ConnectionError)):
            Stream(show, origin=origin)
    with pytest.raises((websockets.InvalidHandshake, ConnectionError)):
        Stream(show, host="shop.example", origin=f"http://shop.example:{show.port}")


def test_nonsense_is_survived_and_a_huge_message_ends_the_connection(show):
    with Stream(show) as stream:
        for message in ("", "{", "[]", '{"COMMAND": 3}', '{"COMMAND": "LISTEN"}', b"", b"/x"):
            stream.transmit(message)
        packet = osc_message("/word", "pieces")
        stream.transmit([packet[:5], packet[5:]])
        stream.flush()
        assert show.get("/word") == "pieces"
        with contextlib.suppress(websockets.ConnectionClosed):
            stream.transmit(bytes(70000))
        stream.wait_for_end()
    assert query(show, "/word?VALUE") == {"VALUE": ["pieces"]}


def test_a_stalled_client_holds_up_nobody_and_catches_up(show):
    rounds = 30
    with Stream(show) as stalled, Stream(show) as lively:
        for stream in (stalled, lively):
            stream.command("LISTEN", "/words")
            assert stream.value() == ("/words", [])
        for number in range(rounds):
            words = [str(number), *LONG_LIST]
            show.send("/words", *words)
            assert lively.value() == ("/words", words)
        heard = 1
        while stalled.value() != ("/words", words):
            heard += 1
        assert heard < rounds


def test_one_sender_has_a_limited_number_of_connections(show):
    def connect():
        return socket.create_connection(("127.0.0.1", show.port), DEADLINE)

    def is_served():
        with contextlib.suppress(ConnectionError):
            return request(show, "/word").status == 200

    with contextlib.ExitStack() as held:
        for _ in range(64):
            held.enter_context(Stream(show))
        assert held.enter_context(connect()).recv(1) == b""
    wait_for(is_served)


def test_it_stops_cleanly_with_clients_connected(show):
    with Stream(show) as stream, socket.create_connection(("127.0.0.1", show.port)) as halfway:
        halfway.sendall(b"GET / HT")
        stream.flush()
        show.process.terminate()
        assert show.process.wait(DEADLINE) == 0

"""Who may control the show, between network namespaces."""

import contextlib
import http.client
import json
import os
import re
import select
import signal
import socket
import subprocess
from pathlib import Path

import numpy as np
import pytest
import zeroconf
from controllers import Connection, udp_socket
from PIL import Image
from probe import error_after, play_probe, wait_for_value, wait_until_handed_over
from program import DEADLINE, osc_message, osc_parse, run, wait_for
from venue_network import LAPTOP

LINK = r"open on it: (http://192\.0\.2\.1:\d+/\?pair=([0-9a-f]{32}))"


@pytest.fixture
def start(venue, play):
    def on_laptop(*args, env=None):
        with venue.laptop.inside():
            return play_probe(play, "--reply-port", 9000, *args, env=env)

    return on_laptop


@pytest.fixture
def guests(venue):
    """Each has `osc`, a socket at the reply port."""
    with contextlib.ExitStack() as stack:

        def arrive(number):
            guest = venue.guest(number)
            with guest.inside():
                guest.osc = stack.enter_context(udp_socket(guest.address, 9000))
            return guest

        yield arrive


def send(guest, show, *message):
    guest.osc.sendto(osc_message(*message), (LAPTOP, show.port))


def listed(show, address):
    entries = show.get(address)
    return [json.loads(entry) for entry in ([entries] if isinstance(entries, str) else entries)]


def assert_heard(guest, show):
    word = os.urandom(4).hex()
    send(guest, show, "/word", word)
    wait_for_value(show, "/word", word)


def assert_ignored(guest, show):
    send(guest, show, "/word/cue", "rude")
    wait_for(lambda: {"address": guest.address} in listed(show, "/status/strangers"))
    assert show.get("/word/cue") == ""


def admit(guest, show):
    show.send("/access/admit", guest.address)
    wait_for(lambda: guest.address in [d["address"] for d in listed(show, "/status/devices")])
    assert_heard(guest, show)


def browse(guest, show, path, cookie=None):
    """The cookie that the guest has afterwards, or None if it was not welcome."""
    with (
        guest.inside(),
        contextlib.closing(http.client.HTTPConnection(LAPTOP, show.port, DEADLINE)) as web,
    ):
        try:
            web.request("GET", path, headers={"Cookie": cookie} if cookie else {})
            reply = web.getresponse()
        except ConnectionError:
            return None
    return reply.getheader("Set-Cookie", cookie or "").split(";")[0] if reply.status < 400 else None


def pair(guest, show):
    return browse(guest, show, "/?pair=" + show.wait_for_line(LINK)[2])


def test_by_default_no_port_is_open_to_the_network(start, guests):
    guest, show = guests(7), start()
    guest.osc.connect((LAPTOP, show.port))
    guest.osc.send(osc_message("/get", "/word"))
    with pytest.raises(ConnectionRefusedError):
        guest.osc.recv(1024)
    for port in (show.port, show.tcp_port):
        with guest.inside(), pytest.raises(ConnectionRefusedError):
            socket.create_connection((LAPTOP, port), DEADLINE)


def test_a_stranger_is_ignored_shown_once_admitted_and_revoked(start, guests):
    guest, other, show = guests(7), guests(8), start("--lan")
    send(guest, show, "/access/admit", guest.address)
    send(guest, show, "/get", "/word")
    assert_ignored(guest, show)
    with guest.inside(), Connection((LAPTOP, show.tcp_port)) as connection:
        assert connection.read_to_end() == b""
    assert_ignored(other, show)
    show.wait_for_line(r"Ignoring 192\.0\.2\.8.*/access/admit s 192\.0\.2\.8")
    assert show.log.count("Ignoring 192.0.2.7") == 1
    assert select.select([guest.osc], [], [], 0)[0] == []

    admit(guest, show)
    assert osc_parse(guest.osc.recv(65536))[0].startswith("/status/")
    assert listed(show, "/status/strangers") == [{"address": other.address}]
    with guest.inside(), Connection((LAPTOP, show.tcp_port)) as connection:
        connection.send("/ping")
        connection.read_until("/probe/level", 0.5)
        show.send("/access/revoke", listed(show, "/status/devices")[0]["id"])
        connection.read_to_end()
    assert_ignored(guest, show)
    assert "no device" in error_after(show, "/access/revoke", guest.address)
    assert "not an IP address" in error_after(show, "/access/admit", "everyone")


def test_allow_admits_a_network_and_no_more(start, guests):
    first, last, beyond = guests(16), guests(31), guests(32)
    show = start("--allow", "192.0.2.16/28", "--allow", "198.51.100.0/24")
    assert_heard(first, show)
    assert_heard(last, show)
    assert_ignored(beyond, show)


@pytest.mark.parametrize("network", ["", "venue", "192.0.2.0/33", "192.0.2.0/", "192.0.2/24"])
def test_allow_refuses_what_is_not_a_network(venue, network):
    with venue.laptop.inside():
        assert "is not a network" in run("--allow", network, status=2).stderr


def test_the_code_on_the_terminal_holds_the_link(start, guests):
    guests(7)
    show = start("--lan")
    link = show.wait_for_line(LINK)[1]
    lines = re.findall(r"^█[█▀▄ ]+$", show.log, re.MULTILINE)
    rows = [[block in light for block in line] for line in lines for light in ("█▀", "█▄")]
    Image.fromarray(np.kron(rows, np.full((6, 6), 255)).astype(np.uint8)).save("code.png")
    read = subprocess.check_output(["zbarimg", "--quiet", "--raw", "--nodbus", "code.png"])
    assert read.decode().strip() == link


def test_the_link_admits_a_device_whose_token_outlasts_its_address(start, guests):
    tablet, known, show = guests(7), guests(8), start("--lan")
    cookie = pair(tablet, show)
    assert_heard(tablet, show)
    admit(known, show)
    show.stop()
    stored = Path("config/halation/venue.json").read_text()
    assert cookie.split("=")[1] not in stored
    assert "192.0.2" not in stored

    old_secret, show = show.wait_for_line(LINK)[2], start("--lan")
    assert not browse(known, show, f"/?pair={old_secret}")
    assert_ignored(known, show)
    assert_ignored(tablet, show)
    moved = guests(9)
    assert browse(moved, show, "/", cookie)
    assert_heard(moved, show)


def test_a_revoked_device_gets_back_neither_by_token_nor_by_the_old_link(start, guests):
    tablet, show = guests(7), start("--lan")
    cookie = pair(tablet, show)
    assert error_after(show, "/access/revoke", tablet.address) == ""
    assert not browse(tablet, show, "/", cookie)
    assert not pair(tablet, show)
    assert_ignored(tablet, show)
    new_secret = wait_for(lambda: re.findall(LINK, show.log)[1:])[0][1]
    assert browse(tablet, show, f"/?pair={new_secret}")


def test_a_restart_keeps_who_is_admitted_and_the_link(start, guests):
    paired, admitted, stranger, show = guests(7), guests(8), guests(9), start("--lan")
    assert pair(paired, show)
    admit(admitted, show)
    devices = listed(show, "/status/devices")
    wait_until_handed_over(show)
    show.kill()
    assert_heard(paired, show)
    assert_heard(admitted, show)
    wait_for(lambda: listed(show, "/status/devices") == devices)
    show.send("/word/cue", "")
    assert_ignored(stranger, show)
    assert pair(stranger, show)
    assert len(re.findall(LINK, show.log)) == 1


def test_guessing_shuts_out_the_guesser_alone(start, guests):
    guesser, tablet, show = guests(7), guests(8), start("--lan")
    for guess in range(20):
        assert not browse(guesser, show, f"/?pair={guess:032x}")
    assert not pair(guesser, show)
    assert pair(tablet, show)


def test_an_address_lapses_when_the_laptop_changes_network(venue, start, guests):
    guest, show = guests(7), start("--lan")
    admit(guest, show)
    venue.laptop.ip(f"address del {LAPTOP}/24 dev wifi")
    wait_for_value(show, "/status/devices", [])
    venue.laptop.ip(f"address add {LAPTOP}/24 dev wifi")
    assert_ignored(guest, show)


def test_an_address_lapses_when_another_device_takes_it(venue, start, guests):
    venue.laptop.ip("ntable change name arp_cache dev wifi locktime 0")
    guests(8)  # who keeps the network up
    guest, show = guests(7), start("--lan")
    assert_ignored(guest, show)
    admit(guest, show)
    guest.ip("link del wifi")
    successor = guests(7)
    send(successor, show, "/ping")
    wait_for_value(show, "/status/devices", [])
    assert_ignored(successor, show)


def count_datagrams_received(show):
    counters = Path(f"/proc/{show.process.pid}/net/snmp").read_text()
    return int(re.search(r"^Udp: (\d+)", counters, re.MULTILINE)[1])


def test_it_never_feeds_itself(venue, start, guests):
    guest, show = guests(7), start("--allow", "192.0.2.0/24", "--port", 9000)
    for host in (LAPTOP, "127.0.0.1"):
        with venue.laptop.inside(), udp_socket(host) as own:
            own.sendto(osc_message("/ping"), (host, 9000))
    send(guest, show, "/ping")
    for _ in range(300):  # several rounds of feedback
        guest.osc.recv(65536)
    assert count_datagrams_received(show) == 3


def test_osc_over_tcp_takes_the_next_port_or_any_if_that_is_busy(start):
    assert start("--port", 8001).tcp_port == 8002
    assert start("--port", 8000).tcp_port not in (8001, 8002)


BUS = """<busconfig><listen>unix:path={}</listen><policy context="default"><allow user="*"/>
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""
# With a /run of its own, so that it meets no other Avahi.
AVAHI = (
    "mount -t tmpfs none /run && exec avahi-daemon --no-drop-root --no-chroot --no-rlimits -f {}"
)


@pytest.fixture
def daemons(venue):
    started = []

    def launch(*command):
        with venue.laptop.inside():
            started.append(subprocess.Popen(command))
        return started[-1]

    yield launch
    for process in reversed(started):
        process.kill()
        process.wait()


@pytest.fixture
def bus(daemons):
    path = os.environ["DBUS_SYSTEM_BUS_ADDRESS"].removeprefix("unix:path=")
    Path("bus.conf").write_text(BUS.format(path))
    process = daemons("dbus-daemon", "--nofork", "--config-file=bus.conf")
    wait_for(Path(path).exists)
    return process


def test_adverts_appear_once_there_is_a_daemon(guests, bus, daemons, start):
    guest, show = guests(7), start("--lan")
    show.wait_for_line("No mDNS daemon")
    assert show.get("/status/error") == ""
    Path("avahi.conf").write_text("[server]\nuse-ipv6=no\nhost-name=laptop\n")
    daemons("unshare", "--mount", "sh", "-c", AVAHI.format(Path("avahi.conf").resolve()))
    found = {}

    def note(service_type, name, **_):
        found[service_type] = name

    with guest.inside(), contextlib.closing(zeroconf.Zeroconf([guest.address])) as finder:
        types = ["_oscjson._tcp.local.", "_osc._udp.local."]
        browser = zeroconf.ServiceBrowser(finder, types, handlers=[note])
        wait_for(lambda: len(found) == 2, "both adverts")
        browser.cancel()
        for kind, name in found.items():
            info = finder.get_service_info(kind, name, DEADLINE * 1000)
            assert (info.parsed_addresses(zeroconf.IPVersion.V4Only), info.port) == (
                [LAPTOP],
                show.port,
            )


def test_a_daemon_that_hangs_holds_up_neither_the_show_nor_its_end(guests, bus, start):
    bus.send_signal(signal.SIGSTOP)
    guest, show = guests(7), start("--lan")
    admit(guest, show)
    show.stop()

"""Direct MIDI, through a real JACK server that has a private name."""

import fcntl
import json
import subprocess
import sys
import uuid
from pathlib import Path

import pytest
from program import DEADLINE, wait_for

HERE = Path(__file__).parent


class Jack:
    """The server and its devices."""

    def __init__(self, name):
        self.name = name
        self.server = None
        self.devices = {}

    def start(self):
        # Not --sync, in which one client that leaves can stall the server.
        options = ["--no-realtime", "--port-max", "32", "-d", "dummy", "-p", "1024"]
        self.server = subprocess.Popen(
            ["jackd", "--name", self.name, *options],
            stdout=subprocess.DEVNULL,
            restore_signals=False,  # so that a client that hangs up is no SIGPIPE
        )
        wait_for(lambda: "system:" in self.ports(), "the JACK server")

    def ports(self):
        return subprocess.run(["jack_lsp"], capture_output=True, text=True, check=False).stdout

    def plug(self, name):
        command = [sys.executable, HERE / "midi_device.py", name]
        self.devices[name] = subprocess.Popen(command, stdin=subprocess.PIPE, text=True)
        wait_for(lambda: f"{name}:out" in self.ports(), name)

    def unplug(self, name):
        self.devices.pop(name).communicate(timeout=DEADLINE)

    def send(self, name, *messages):
        print(*messages, sep="\n", file=self.devices[name].stdin, flush=True)

    def stop(self):
        for name in list(self.devices):
            self.unplug(name)
        if self.server:
            self.server.terminate()  # killed, it would leave its shared memory behind
            try:
                self.server.wait(DEADLINE)
            finally:
                self.server.kill()


@pytest.fixture
def jack(monkeypatch):
    """Not yet started. Ask for it before `play`, so that it outlives the show."""
    name = f"halation-{uuid.uuid4().hex[:8]}"
    monkeypatch.setenv("JACK_DEFAULT_SERVER", name)
    monkeypatch.setenv("JACK_NO_AUDIO_RESERVATION", "1")
    monkeypatch.setenv("JACK_NO_START_SERVER", "1")
    # A user's servers share one registry and one database, so they take turns.
    with open(__file__) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        server = Jack(name)
        yield server
        server.stop()
    for leftover in Path("/dev/shm").glob(f"jack*{name}*"):
        leftover.unlink()


def listed(player, address):
    names = player.get(address)
    return [name for name in ([names] if isinstance(names, str) else names) if ":out" in name]


def wait_to_hear(player, *ports):
    wait_for(lambda: sorted(listed(player, "/status/midi_heard")) == list(ports), ports)


def play_until(jack, messages, condition):
    """A busy JACK server drops messages, so they are sent until they have had their effect."""

    def has_effect():
        jack.send("keys", *messages)
        return condition()

    wait_for(has_effect, messages)


def move_fader(jack, player, position):
    level = pytest.approx(position / 127)
    play_until(jack, [f"b0 07 {position:02x}"], lambda: player.get("/master/level") == level)


def test_a_learned_fader_survives_a_replug_a_server_restart_and_our_own(jack, play):
    player = play("--headless")
    player.send("/learn", "/master/level")
    jack.start()
    jack.plug("keys")
    move_fader(jack, player, 10)
    assert json.loads(player.get("/status/bindings"))["source"] == "keys:out ch 1 cc 7"

    jack.unplug("keys")
    wait_to_hear(player)
    jack.plug("keys")
    move_fader(jack, player, 20)

    # What a replug between two of its looks leaves: the same name, and no connection.
    subprocess.run(["jack_disconnect", "keys:out", "halation:in"], check=True)
    move_fader(jack, player, 30)

    jack.stop()
    wait_to_hear(player)
    jack.start()
    jack.plug("keys")
    move_fader(jack, player, 40)
    assert "jack" not in player.log.lower()

    player.stop()
    again = play("--headless")
    again.send("/master/level", 49 / 127)  # near enough for the fader to take over
    move_fader(jack, again, 50)


def test_only_the_chosen_port_is_heard_and_its_clock_and_pads_play(jack, play):
    jack.start()
    jack.plug("keys")
    jack.plug("drums")
    player = play("--headless")
    player.send("/midi/ports", "all")
    wait_to_hear(player, "drums:out", "keys:out")
    player.send("/midi/ports", "KEYS, organ")
    wait_to_hear(player, "keys:out")
    assert sorted(listed(player, "/status/midi_ports")) == ["drums:out", "keys:out"]

    player.send("/learn", "/word", "drop")
    pad = ["fe", "f0 01 02 03 f7", "99 24 50", "a9 24 10", "89 24 40"]
    play_until(jack, pad, lambda: player.get("/word") == "drop")
    play_until(jack, ["fa", "fc"], lambda: player.get("/status/beat") == 0)
    play_until(jack, ["fb", "f8"], lambda: player.get("/status/beat") > 1)

    player.stop()
    wait_to_hear(play("--headless"), "keys:out")


def test_with_no_server_it_says_nothing_and_starts_none(jack, play, monkeypatch, show_folder):
    # Were libjack allowed to start a server, this is the command that it would run.
    (show_folder / ".jackdrc").write_text(f"/usr/bin/touch {show_folder}/started\n")
    monkeypatch.setenv("HOME", str(show_folder))
    monkeypatch.delenv("JACK_NO_START_SERVER")
    player = play("--headless", "--set", "/midi/ports=keys")
    player.send("/midi/ports", "organ")
    wait_for((show_folder / "config/halation/venue.json").exists)
    player.stop()  # which waits for its looks at the ports
    assert not any(word in player.log.lower() for word in ("jack", "alsa", "midi"))
    assert not (show_folder / "started").exists()

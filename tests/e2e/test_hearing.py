"""Sound, from a file or a real PulseAudio server, all the way to the picture and to OSC."""

import os
import subprocess
import tempfile
import wave
from pathlib import Path

import numpy as np
import pytest
from probe import play_probe, wait_for_value
from program import BINARY, render, wait_for

RATE, FPS, SECONDS = 48000, 20, 4
KICKS = np.arange(0.5, SECONDS, 0.5)
METER = """
uniform float level = 0.0; // [0, 1] Modulated
void main() { frag_color = vec4(audio_low, level, disperse, 1.0); }
"""


@pytest.fixture
def loop(show_folder):
    """Falling sine kicks, with a hi-hat between each two."""
    t = np.arange(RATE // 4) / RATE
    kick = np.sin(2 * np.pi * (50 * t + 2 * (1 - np.exp(-40 * t)))) * np.exp(-18 * t)
    hat = np.diff(np.random.default_rng(1).normal(size=t.size + 1)) * np.exp(-90 * t)
    samples = np.zeros(RATE * SECONDS)
    for start in (KICKS * RATE).astype(int):
        samples[start : start + 2 * t.size] = np.concatenate([0.7 * kick, 0.05 * hat])
    with wave.open("loop.wav", "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 32767).astype("<i2").tobytes())
    return "loop.wav"


def test_a_sound_file_drives_a_uniform_a_modulation_and_bursts(loop):
    Path("shaders/meter.frag").write_text(METER)
    settings = {"/mod/1/target": "/meter/level", "/mod/1/source": "low", "/mod/1/depth": 1}
    settings |= {"/audio/on_onset": "disperse", "/cycle/on": 0, "/meter/disperse_out_sec": 0.15}
    options = ["--look", "meter", "--audio", loop, "--fps", FPS, "--seconds", SECONDS + 0.5]
    pixels = render(*options, size=(16, 16), settings=settings)[:, 0, 0]
    for kick in (KICKS * FPS).astype(int):
        assert (pixels[kick + 1 : kick + 3].max(axis=0) > 150).all()
        assert (pixels[kick - 1] < 80).all()
    assert not pixels[: FPS // 2].any()
    assert not pixels[-1].any()


def test_each_kick_can_bring_the_next_word(loop):
    Path("shaders/mask.frag").write_text("void main() { frag_color = texture(word, uv).rrrr; }")
    words = ",".join("abcdefghijkl")
    settings = {"/look": "mask", "/words": words, "/cycle/on": 0, "/audio/on_onset": "next_word"}
    heard = render("--audio", loop, "--at", SECONDS + 3, size=(64, 36), settings=settings)
    expected = render(size=(64, 36), settings={"/look": "mask", "/word": words[2 * len(KICKS)]})
    assert np.array_equal(heard, expected)


class Pulse:
    """A private PulseAudio server, at first with no device at all."""

    def __init__(self, folder):
        self.env = {
            "PULSE_SERVER": f"unix:{folder}/native",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/no-bus",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={folder}/no-bus",
            "JACK_DEFAULT_SERVER": Path(folder).name,
        }
        self.env |= dict.fromkeys(["PULSE_RUNTIME_PATH", "PULSE_STATE_PATH"], folder)
        self.env |= dict.fromkeys(["XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"], folder)
        options = "-n --daemonize=no --use-pid-file=no --exit-idle-time=-1 --disable-shm"
        protocol = "module-native-protocol-unix auth-anonymous=1"
        self.server = self.start("pulseaudio", *options.split(), "--realtime=no", "-L", protocol)

    def start(self, *command, **options):
        env = {**os.environ, **self.env}
        return subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL, text=True, **options)

    def ask(self, command):
        with self.start("pactl", *command.split(), stdout=subprocess.PIPE) as pactl:
            return pactl.stdout.read()


@pytest.fixture
def pulse():
    # Not in the show's folder, whose path may be too long for a socket.
    with tempfile.TemporaryDirectory() as folder:
        pulse = Pulse(folder)
        try:
            wait_for(lambda: pulse.ask("info"), "PulseAudio")
            yield pulse
        finally:
            pulse.server.kill()
            pulse.server.wait()


def test_a_device_is_heard_only_when_asked_and_may_come_and_go(pulse, play, loop):
    plug_in = "load-module module-null-sink norewinds=1 sink_properties=device.description=Desk"
    pulse.ask(plug_in)
    inputs = subprocess.check_output([BINARY, "inputs"], env={**os.environ, **pulse.env})
    assert inputs == b"Monitor of Desk\n"
    show = play_probe(play, env=pulse.env)
    show.snapshot()
    assert "halation" not in pulse.ask("list clients").lower()

    pulse.ask("unload-module module-null-sink")
    show.send("/audio/device", "desk")
    show.wait_for_line('no audio input matches "desk"; the inputs are: none')
    pulse.ask(plug_in)
    wait_for_value(show, "/status/error", "")
    assert "halation" in pulse.ask("list clients").lower()

    def is_bass_heard():
        with pulse.start("paplay", loop) as paplay:
            wait_for(lambda: paplay.poll() is not None or show.get("/audio/low") > 0.5)
            is_playing = paplay.poll() is None
            paplay.kill()
        return is_playing

    wait_for(is_bass_heard)
    pulse.ask("unload-module module-null-sink")
    wait_for(lambda: show.get("/status/error"), "the loss to be reported")
    wait_for_value(show, "/audio/low", 0)
    assert show.snapshot().any()

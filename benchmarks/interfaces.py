#!/usr/bin/python3
"""Times every interface at its usual size and at ten times it, and prints a Markdown table.

HALATION names the binary; the default is build/halation. Shows play in a 1280x720 window under
Xvfb. Each figure is a median of wall times, unless its row says otherwise.
"""

import argparse
import contextlib
import os
import shutil
import socket
import statistics
import struct
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from material import Material
from rig import FULL_HD, Rig, osc_message
from websockets.frames import Frame, Opcode

# isort: split
from chromium import start_browser
from program import BINARY, Player, osc_bundle
from web import Stream, request

SIZE = (1280, 720)
# When the frame with the remote's controls in it has been drawn, in milliseconds from navigation.
WATCH_FOR_PAINT = """
window.painted = new Promise((resolve) => {
  const afterFrame = () => setTimeout(() => resolve(performance.now()));
  const look = () => document.querySelector(".page") && requestAnimationFrame(afterFrame);
  new MutationObserver(look).observe(document, { childList: true, subtree: true });
});
"""

Figures = Iterator[tuple[str, float]]  # what was timed, and its seconds


@dataclass
class Section:
    measure: Callable[[Rig, Material, int], Figures]
    unit: str
    sizes: tuple[int, int]
    screen: tuple[int, int] = SIZE


def timed(action: Callable[..., object], *args: object) -> float:
    began = time.monotonic()
    action(*args)
    return time.monotonic() - began


def median(rounds: int, action: Callable[..., object], *args: object) -> float:
    return statistics.median(timed(action, *args) for _ in range(rounds))


def command(rig: Rig, *args: str) -> None:
    options = {"cwd": rig.folder, "env": {**os.environ, **rig.env}, "stdout": subprocess.DEVNULL}
    done = subprocess.run([BINARY, *args], stderr=subprocess.PIPE, check=False, **options)
    if done.returncode != 0:
        raise RuntimeError(done.stderr.decode())


def perform(player: Player, address: str, *args: object) -> None:
    """Returns once it has been applied."""
    player.send(address, *args)
    if error := player.get("/status/error"):
        raise RuntimeError(error)


def until(rig: Rig, condition: Callable[[], bool]) -> None:
    if rig.time_until(condition) is None:
        raise RuntimeError(f"gave up waiting:\n{rig.player.log}")


def cost_at_rest(rig: Rig) -> float:
    """Processor time in one second, of every thread that does not draw."""

    def spent() -> float:
        return rig.processor_time() - rig.processor_time("projector", "llvmpipe")

    before = spent()
    seconds = timed(time.sleep, 1)
    return (spent() - before) / seconds


def start(rig: Rig, material: Material, count: int) -> Figures:
    def first_picture(is_cold: bool) -> float:
        if is_cold:
            shutil.rmtree(rig.cache, ignore_errors=True)
        seconds = rig.launch()
        rig.stop()
        return seconds

    material.looks(count)
    for name, is_cold in (("cold", True), ("warm", False)):
        times = [first_picture(is_cold) for _ in range(3)]
        yield f"to the first picture, {name} shader cache", statistics.median(times)
    rig.launch()
    yield "from Ctrl-C to the exit", timed(rig.stop)


def commands(rig: Rig, material: Material, count: int) -> Figures:
    material.looks(count)
    for line in ("--version", "displays", "params", "params --json", "check neon"):
        yield f"`{line}`", median(3, command, rig, *line.split())
    for line in ("layout -o show.tosc", "render -o still.png"):
        yield f"`{line}`", median(3, command, rig, *line.split())
    yield "`check shaders`, the first time", timed(command, rig, "check", "shaders")
    yield "`new fresh`", timed(command, rig, "new", "fresh")


def scripts(rig: Rig, material: Material, count: int) -> Figures:
    material.script("set.jsonl", count)
    yield "`check set.jsonl`", median(3, command, rig, "check", "set.jsonl")
    last_frame = ("render", "--script", "set.jsonl", "--at", str(count / 30), "-o", "-")
    yield "`render` of its last frame", median(3, command, rig, *last_frame)


def parameters(rig: Rig, material: Material, count: int) -> Figures:
    material.look("wide", count)
    material.patch("act", "wide", count)
    rig.start("--look", "wide")
    player = rig.player
    yield "`/patch/load` that sets them all", median(9, perform, player, "/patch/load", "act")
    yield "`/patch/save`", median(9, perform, player, "/patch/save", "copy")
    yield "a wildcard that sets them all", median(9, perform, player, "/wide/p*", 0.5)
    yield "the OSCQuery tree", median(9, request, player, "/")
    yield "processor time a second, but for drawing", cost_at_rest(rig)


def words(rig: Rig, material: Material, length: int) -> Figures:
    def show(word: str) -> float:
        time.sleep(0.15)  # for the last change to end
        before = rig.desktop.pixels[::4, ::8, 0].copy()
        rig.player.send("/word", word)
        return timed(until, rig, lambda: (before != rig.desktop.pixels[::4, ::8, 0]).any())

    material.save("shaders/bare.frag", "void main() { frag_color = 0.2 + texture(word, uv).rrrr; }")
    rig.start("--look", "bare", "--set", "/bare/*_sec=0", "--set", "/cycle/on=0")
    times = [show(material.phrase(length)) for _ in range(9)]
    yield "`/word` to the screen, with the shortest transition", statistics.median(times)


def lists(rig: Rig, material: Material, count: int) -> Figures:
    material.word_list("guests", count)
    rig.start()
    player = rig.player
    yield "`/words/load`", timed(perform, player, "/words/load", "guests")
    yield "`/word/next`", median(21, perform, player, "/word/next")
    yield "`/patch/save`", median(3, perform, player, "/patch/save", "night")
    yield "`/patch/load`", median(3, perform, player, "/patch/load", "night")
    time.sleep(0.5)  # for the autosave
    yield "processor time a second, but for drawing", cost_at_rest(rig)


def shaders(rig: Rig, material: Material, count: int) -> Figures:
    def save_and_see(green: int) -> None:
        material.save("shaders/flat.frag", f"void main() {{ frag_color = vec4({green} / 255.0); }}")
        until(rig, lambda: not rig.player or rig.middle[1] == green)

    material.looks(count)
    save_and_see(100)
    rig.launch("--look", "flat", "--set", "/crossfade_sec=0")
    rig.player.send("/look", f"look{count - 1}")
    yield (
        "`/look` for one never drawn, just after the start",
        timed(until, rig, lambda: rig.middle[1] != 100),
    )
    rig.player.send("/look", "flat")
    rig.wait_for_compiling()
    times = [timed(save_and_see, green) for green in range(101, 110)]
    yield "a save to the screen", statistics.median(times)
    yield "processor time a second, but for drawing", cost_at_rest(rig)


def effects(rig: Rig, _: Material, slots: int) -> Figures:
    rig.start("--look", "chroma", "--fps", "1000")
    for effect in ("slices", "kaleidoscope", "trails"):
        for slot in range(1, slots + 1):
            perform(rig.player, f"/fx/{slot}/shader", effect)
        time.sleep(2.1)  # so that /status/fps has counted a whole second of it
        yield f"a 1080p frame of `chroma` with `{effect}`", 1 / rig.player.get("/status/fps")


@contextlib.contextmanager
def transports(player: Player) -> Iterator[dict[str, tuple[Callable, Callable]]]:
    """For each, how to send a packet and how to receive one."""
    with socket.create_connection(("127.0.0.1", player.tcp_port)) as tcp, Stream(player) as stream:
        tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        reader, wire = tcp.makefile("rb"), stream.socket.transport
        yield {
            "UDP": (player.socket.send, lambda: player.socket.recv(65536)),
            "TCP": (
                lambda packet: tcp.sendall(struct.pack(">i", len(packet)) + packet),
                lambda: reader.read(*struct.unpack(">i", reader.read(4))),
            ),
            "WebSocket": (  # past the client's event loop, which is slower than the show
                lambda packet: wire.write(Frame(Opcode.BINARY, packet).serialize(mask=True)),
                stream.receive,
            ),
        }


def osc(rig: Rig, material: Material, count: int) -> Figures:
    def exchange(send: Callable, receive: Callable, packets: list[bytes]) -> None:
        """Returns when a question that follows the packets has been answered."""
        word = material.word()
        for packet in packets:
            send(packet)
        send(osc_bundle(osc_message("/word/cue", word), osc_message("/get", "/word/cue")))
        while receive() != osc_message("/word/cue", word):
            pass

    rig.start()
    moves = [osc_message("/blur/grain", material.random.random()) for _ in range(count)]
    with transports(rig.player) as ways:
        for name, way in ways.items():
            yield f"{name}: a round trip with nothing ahead", median(101, exchange, *way, [])
            yield f"{name}: in one bundle", median(11, exchange, *way, [osc_bundle(*moves)])
            yield f"{name}: a packet each", median(11, exchange, *way, moves)


def remote(rig: Rig, material: Material, count: int) -> Figures:
    def first_paint() -> float:
        browser.get(f"http://127.0.0.1:{rig.player.port}/")
        return browser.execute_async_script("window.painted.then(arguments[0])") / 1000

    material.looks(count)
    rig.start()
    with start_browser() as browser:
        browser.execute_cdp_cmd(
            "Page.addScriptToEvaluateOnNewDocument", {"source": WATCH_FOR_PAINT}
        )
        yield "first paint in Chromium", statistics.median(first_paint() for _ in range(3))


def export(rig: Rig, _: Material, frames: int) -> Figures:
    command(rig, "render", "-o", "-")  # to fill the shader cache
    for name, out in (("raw", "-"), ("H.264", "clip.mp4")):
        line = ("render", "--seconds", str(frames / 60), "-o", out)
        yield f"1280x720, {name}", timed(command, rig, *line)


SECTIONS = {
    "start": Section(start, "looks", (10, 100)),
    "commands": Section(commands, "looks", (10, 100)),
    "scripts": Section(scripts, "cues", (10_000, 100_000)),
    "parameters": Section(parameters, "parameters", (100, 1000)),
    "words": Section(words, "characters", (25, 250)),
    "lists": Section(lists, "entries", (1000, 10_000)),
    "shaders": Section(shaders, "looks", (10, 100)),
    "effects": Section(effects, "slots", (1, 8), FULL_HD),
    "osc": Section(osc, "messages", (200, 2000)),
    "remote": Section(remote, "looks", (10, 100)),
    "export": Section(export, "frames", (30, 300)),
}


def figures_at(section: Section, size: int, seed: int, cache: Path) -> dict[str, float]:
    with Rig(section.screen, cache) as rig:
        return dict(section.measure(rig, Material(rig.folder, f"{seed} {size}"), size))


def in_words(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def print_rows(name: str, seed: int, cache: Path) -> None:
    section = SECTIONS[name]
    usual, larger = (figures_at(section, size, seed, cache) for size in section.sizes)
    print("| **{}**, by {} | **{:,}** | **{:,}** | |".format(name, section.unit, *section.sizes))
    for what, seconds in usual.items():
        cells = what, in_words(seconds), in_words(larger[what]), f"{larger[what] / seconds:.1f}"
        print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--seed", type=int, default=1, help="for the generated inputs")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)}")

    print("| | usual | larger | ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name in options.sections or SECTIONS:
            print_rows(name, options.seed, Path(folder) / "cache")


if __name__ == "__main__":
    main()

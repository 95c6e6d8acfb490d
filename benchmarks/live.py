#!/usr/bin/python3
"""Times live coding from outside, by reading the window's pixels under Xvfb.

Usage: benchmarks/live.py [PART...]. HALATION names the binary; the default is build/halation.
"""

import random
import socket
import sys
import time
from collections.abc import Callable, Iterator
from statistics import median

from rig import FULL_HD, SMALL, Rig, osc_message

Rows = Iterator[tuple[str, str, str]]  # what was measured, the figure, and the target

FLOOD_RATE = 20000
FLOOD_SECONDS = 5
FLOOD_BURST = 20
TRIGGERS_A_SECOND = 4


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms"


def probe_shader(mark: int, lines: int = 0) -> str:
    """Red is `mark`, green a fader, and blue moves each frame. No two marks compile alike.

    With 100 lines, llvmpipe takes about 0.9 s to build it, like the one that froze glslViewer.
    """
    bends = ("cos(p * 1.7 + time)", "time")
    work = "".join(
        f"    p = sin(p.yx * {1 + (mark + line) / 500} + {bends[line % 2]}) + 0.3 * fract(p);\n"
        for line in range(lines)
    )
    return f"""uniform float level = 0.0; // [0, 255]
void main()
{{
    vec2 p = uv;
{work}    frag_color = vec4({mark}.0 / 255.0, level / 255.0, fract(time * 3.1 + 0.01 * p.x), 1.0);
}}
"""


def time_save(rig: Rig, mark: int, lines: int = 0) -> float | None:
    rig.save("shaders/probe.frag", probe_shader(mark, lines))
    return rig.time_until(lambda: rig.middle[0] == mark)


def pause() -> None:
    """Long enough to come to rest, and out of step with the frames."""
    time.sleep(random.uniform(0.15, 0.25))


def reload() -> Rows:
    with Rig(SMALL) as rig:
        rig.save("shaders/probe.frag", probe_shader(1))
        rig.start("--look", "probe")
        times = []
        for mark in range(10, 31):
            pause()
            times.append(time_save(rig, mark))
        yield "save to screen, median", ms(median(times)), "70 ms"

        lost = 0
        for mark, gap in enumerate((0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.04, 0.08)):
            rig.save("shaders/probe.frag", probe_shader(40 + mark))
            time.sleep(gap)
            lost += time_save(rig, 50 + mark) is None
        yield "a second save straight after", f"lost {lost} of 8", "never lost"

        times = []
        for level in range(1, 42):
            time.sleep(random.uniform(0.02, 0.06))
            rig.player.send("/probe/level", level)
            times.append(rig.time_until(lambda level=level: rig.middle[1] == level))
        yield "OSC to screen, median", ms(median(times)), "17 ms"


def heavy() -> Rows:
    with Rig(SMALL) as rig:
        rig.save("shaders/probe.frag", probe_shader(1, lines=100))
        rig.start("--look", "probe")
        frame = median(rig.frame_gaps(1))
        freezes, waits = [], []
        for mark in range(10, 15):
            rig.save("shaders/probe.frag", probe_shader(mark, lines=100))
            gaps = rig.frame_gaps(0.5, after=lambda mark=mark: rig.middle[0] == mark)
            freezes.append(max(gaps) - frame)
            waits.append(sum(gaps) - 0.5)
        yield "a heavy shader's own frame", ms(frame), ""
        yield "  frozen beyond it by a reload, median", ms(median(freezes)), "50 ms"
        yield "  worst of 5", ms(max(freezes)), ""
        yield "  save to screen, median", ms(median(waits)), ""


def hitches() -> Rows:
    changes = {
        "word": ("/word", "Berlin"),
        "palette": ("/blur/palette", "neon"),
        "look": ("/look", "chroma"),
        "patch": ("/patch/load", "other"),
    }
    with Rig(SMALL) as rig:
        rig.save("patches/other.json", '{"version": 1, "look": "blur", "words": ["Zürich"]}')
        rig.start("--set", "/cycle/on=0")
        yield "longest frame gap, at rest", ms(max(rig.frame_gaps(1.5))), ""
        for name, message in changes.items():
            rig.player.send(*message)
            yield f"  round the first new {name}", ms(max(rig.frame_gaps(1.5))), "no hitch"


def flood_sender(target: socket.socket, trigger: Callable[[], None]) -> Callable[[float], None]:
    """Gives a function that sends all that is due so many seconds in. The fader ends on 0.1."""
    total = FLOOD_RATE * FLOOD_SECONDS
    packets = [osc_message("/chroma/grain", 0.1 * (n + 1) / total) for n in range(total)]
    sent = 0

    def send_due(elapsed: float) -> None:
        nonlocal sent
        while sent < min(elapsed * FLOOD_RATE, total):
            if sent % (FLOOD_RATE // TRIGGERS_A_SECOND) == 0:
                trigger()
            for packet in packets[sent : sent + FLOOD_BURST]:
                target.send(packet)
            sent += FLOOD_BURST

    return send_due


def flood_at(size: tuple[int, int], fps: int) -> Rows:
    with Rig(size) as rig, socket.socket(type=socket.SOCK_DGRAM) as sink:
        rig.start("--look", "chroma", "--fps", str(fps))
        player = rig.player
        player.send("/words", *map(str, range(100)))
        player.send("/word/index", 0)
        # The calm run sends as much, to a socket that nobody reads: the sender takes a core's time.
        sink.bind(("127.0.0.1", 0))
        sink.connect(sink.getsockname())
        calm, flooded = (
            rig.frame_rate(FLOOD_SECONDS, flood_sender(target, lambda: player.send("/word/next")))
            for target in (sink, player.socket)
        )
        lost = 2 * FLOOD_SECONDS * TRIGGERS_A_SECOND - int(player.get("/word"))
        is_last = abs(player.get("/chroma/grain") - 0.1) < 1e-7
        rates = f"{flooded:.1f} of {calm:.1f} fps, {flooded / calm - 1:+.0%}"
        yield f"20,000 messages/s, {size[1]}p, --fps {fps}", rates, "within 10%"
        yield "  triggers lost; fader", f"{lost}; {'last' if is_last else 'STALE'}", "0; last"


def flood() -> Rows:
    yield from flood_at(SMALL, 60)
    yield from flood_at(FULL_HD, 240)  # more than it can draw: the cores are busy


def full_hd() -> Rows:
    with Rig(FULL_HD) as rig:
        rig.start()
        for look in ("blur", "chroma"):
            rig.player.send("/look", look)
            time.sleep(1)
            yield f"{look} cycling, 1080p", f"{rig.frame_rate(5):.1f} fps", ""
        yield "memory, 1080p, after both looks", rig.memory(), "250 MB"


def memory() -> Rows:
    def churn(rounds: range) -> None:
        for mark in rounds:
            rig.player.send("/look", ("blur", "chroma", "probe")[mark % 3])
            rig.player.send("/word", f"word {mark}")
            rig.save("shaders/probe.frag", probe_shader(mark))
            time.sleep(0.2)

    with Rig(SMALL) as rig:
        rig.save("shaders/probe.frag", probe_shader(1))
        rig.start()
        yield "memory, 360p", rig.memory(), ""
        churn(range(2, 42))
        yield "  after 40 words, looks and reloads", rig.memory(), ""
        churn(range(42, 122))
        yield "  after 120", rig.memory(), "flat"


def start() -> Rows:
    with Rig(SMALL) as rig:
        for cache in ("cold", "warm"):
            yield f"start to first picture, {cache} shader cache", ms(rig.start()), ""
            rig.stop()


def main(names: list[str]) -> None:
    parts = {f.__name__: f for f in (reload, heavy, hitches, flood, full_hd, memory, start)}
    if not set(names) <= set(parts):
        sys.exit(f"{__doc__}The parts are {', '.join(parts)}.")
    print(f"{'':<45}{'measured':<26}target")
    for name in names or parts:
        for what, figure, target in parts[name]():
            print(f"{what:<45}{figure:<26}{target}".rstrip(), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])

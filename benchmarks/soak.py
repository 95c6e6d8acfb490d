#!/usr/bin/python3
"""Plays a random night on a private X server, and says whether the renderer's use of memory,
descriptors, threads and GL objects stays flat. Exits with 1 if not."""

import argparse
import contextlib
import os
import re
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "e2e"))

from desktop import Desktop, Window
from program import RESTART, Player
from workout import Workout

SCREEN = (400, 240)
STEPS_PER_SECOND = 10
ROWS = 10
# In the order of gl_census.c.
GL_KINDS = ["textures", "framebuffers", "buffers", "arrays", "programs", "shaders", "syncs"]
CENSUS = struct.Struct(f"{len(GL_KINDS)}q")
# How much more may be in use at the end than after warming up.
ALLOWED = {"heap MB": 16, "descriptors": 2, "threads": 2} | dict.fromkeys(GL_KINDS, 4)

Sample = dict[str, float]


def measure(pid: int, census: Path) -> Sample:
    """The heap is resident memory that no file backs; fonts and libraries are paged in and out."""
    status = Path(f"/proc/{pid}/status").read_text()
    fields = {name: int(value) for name, value in re.findall(r"(\w+):\s+(\d+)", status)}
    return {
        "resident MB": fields["VmRSS"] / 1024,
        "heap MB": (fields["RssAnon"] + fields["VmSwap"]) / 1024,
        "descriptors": len(os.listdir(f"/proc/{pid}/fd")),
        "threads": fields["Threads"],
    } | dict(zip(GL_KINDS, CENSUS.unpack(census.read_bytes()), strict=True))


def typical(samples: list[Sample]) -> Sample:
    return {name: statistics.median_low(s[name] for s in samples) for name in samples[0]}


def environment(folder: Path, census: Path) -> dict[str, str]:
    """Keeps the show away from the user's own files and servers, and counts its GL objects."""
    counter = folder / "gl_census.so"
    source = Path(__file__).with_name("gl_census.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", counter, source, "-ldl"], check=True)
    census.write_bytes(bytes(CENSUS.size))
    homes = ("XDG_CONFIG_HOME", "XDG_STATE_HOME", "MESA_SHADER_CACHE_DIR")
    buses = ("DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS")
    return (
        {name: str(folder / name.lower()) for name in homes}
        | dict.fromkeys(buses, f"unix:path={folder}/no-bus")
        | {"LD_PRELOAD": str(counter), "GL_CENSUS": str(census)}
    )


def play(player: Player, workout: Workout, census: Path, seconds: float) -> list[list[Sample]]:
    """A sample after each step, in ROWS equal periods. It prints each period as it ends."""
    renderer, began, steps = player.pid, time.monotonic(), 0
    periods = []
    print("minute", "steps", *measure(renderer, census), sep=" | ")
    for row in range(1, ROWS + 1):
        samples: list[Sample] = []
        while not samples or time.monotonic() < began + seconds * row / ROWS:
            workout.step(player)
            if player.pid != renderer:
                raise ChildProcessError("the renderer was restarted")
            samples.append(measure(renderer, census))
            time.sleep(1 / STEPS_PER_SECOND)
        player.snapshot()  # the picture is still being drawn
        periods.append(samples)
        steps += len(samples)
        values = (f"{value:.0f}" for value in typical(samples).values())
        print(f"{(time.monotonic() - began) / 60:.1f}", steps, *values, sep=" | ", flush=True)
    return periods


def judge(periods: list[list[Sample]]) -> bool:
    """Use goes up and down with what is playing, and caches fill at first. Only a leak leaves the
    quietest of the last three periods above the busiest of the first five."""
    medians = [typical(samples) for samples in periods]
    before = {name: max(median[name] for median in medians[:5]) for name in ALLOWED}
    after = {name: min(median[name] for median in medians[-3:]) for name in ALLOWED}
    grown = [name for name, allowed in ALLOWED.items() if after[name] > before[name] + allowed]
    for name in grown:
        print(f"FAILED: {name} grew from {before[name]:.0f} to {after[name]:.0f}")
    if not after["textures"]:
        print("FAILED: no GL object was counted")
    elif not grown:
        print(
            f"Flat, with no restart: the heap moved {after['heap MB'] - before['heap MB']:+.1f} MB"
        )
    return bool(after["textures"]) and not grown


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        census = folder / "census"
        workout = Workout(folder, args.seed)
        desktop = stack.enter_context(contextlib.closing(Desktop(folder, SCREEN, managed=True)))
        options = ["--size", "320x180", "--fps", "30", "--set", "/midi/ports=none"]
        player = Player(folder, *options, env=environment(folder, census) | desktop.env)
        stack.callback(player.stop)
        stack.callback(workout.close)
        workout.window = Window(desktop)
        try:
            return 0 if judge(play(player, workout, census, args.minutes * 60)) else 1
        except OSError as error:
            player.restarts = player.log.count(RESTART)  # or stopping it prints the whole log
            print(f"FAILED: {error}. Its last words:", "".join(player.lines[-10:]), sep="\n")
            return 1


if __name__ == "__main__":
    sys.exit(main())

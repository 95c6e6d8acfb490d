#!/usr/bin/python3
"""How long the picture is away when the renderer dies, and what the supervisor adds to a start."""

import os
import signal
import statistics
import time

from rig import FULL_HD, Rig

ROUNDS = 10
WORD = ("--fullscreen", "--set", "/word=HALATION", "--look")
LOOKS = ("blur", "chroma")


def summary(seconds: list[float]) -> str:
    return f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s"


def death_to_picture(rig: Rig) -> float:
    began = time.monotonic()
    os.kill(rig.player.pid, signal.SIGKILL)
    if None in (rig.time_until(lambda: not rig.middle.any()), rig.time_until(rig.middle.any)):
        raise RuntimeError(f"the picture did not go and come back:\n{rig.player.log}")
    taken = time.monotonic() - began
    rig.player.wait_for_restarts()
    time.sleep(2)  # for the other looks to load
    return taken


def change_to_autosave(rig: Rig, word: str) -> float:
    path = rig.folder / "state" / "halation" / f"autosave-{rig.player.port}.json"
    rig.player.send("/word/cue", word)
    return rig.time_until(lambda: word in path.read_text())


def start_to_picture(rig: Rig, *options: str) -> float:
    taken = rig.start(*WORD, LOOKS[0], *options)
    rig.stop()
    return taken


def main() -> None:
    with Rig(FULL_HD) as rig:
        for look in LOOKS:
            rig.start(*WORD, look)
            times = [death_to_picture(rig) for _ in range(ROUNDS)]
            print(f"death to picture, {look}: {summary(times)}", flush=True)
            times = [change_to_autosave(rig, f"cue {i}") for i in range(ROUNDS)]
            print(f"change to autosave, {look}: {summary(times)}", flush=True)
            rig.stop()
        for name, options in (("supervised", []), ("unsupervised", ["--unsupervised"])):
            times = [start_to_picture(rig, *options) for _ in range(ROUNDS // 2)]
            print(f"start to picture, {name}: {summary(times)}", flush=True)


if __name__ == "__main__":
    main()

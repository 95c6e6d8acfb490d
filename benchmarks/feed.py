#!/usr/bin/python3
"""Times the projector while its picture goes out or is recorded, by reading the window under Xvfb.

Usage: benchmarks/feed.py. HALATION names the binary; the default is build/halation.
"""

import os
import subprocess

from rig import Rig

SIZE = (1280, 720)
SECONDS = 4


def measure(rig: Rig, what: str, *options: str) -> None:
    rig.start("--look", "chroma", *options)
    gaps = rig.frame_gaps(SECONDS)[1:-1]
    print(f"{what:32}{len(gaps) / sum(gaps):5.1f} fps, longest gap {max(gaps) * 1000:.0f} ms")


def main() -> None:
    with Rig(SIZE) as rig:
        pipe = rig.folder / "frames"
        os.mkfifo(pipe)
        for what, *options in [
            ("nothing going out",),
            ("--record", "--record", "gig.jsonl"),
            ("-o gig.mp4", "-o", "gig.mp4"),
        ]:
            measure(rig, what, *options)
            rig.stop()
        with subprocess.Popen(["cat", pipe], stdout=subprocess.DEVNULL):
            measure(rig, "a pipe that is read", "-o", "frames")
            rig.stop()
        reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
        measure(rig, "a pipe whose reader has stalled", "-o", "frames")
        os.close(reader)


if __name__ == "__main__":
    main()

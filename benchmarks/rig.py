"""A show that fills a private X server, and ways to watch it."""

import contextlib
import re
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "e2e"))

from desktop import Desktop
from program import Player, osc_message

__all__ = ["FULL_HD", "SMALL", "Rig", "osc_message"]

SMALL = (640, 360)
FULL_HD = (1920, 1080)
POLL_SECONDS = 0.001
GIVE_UP_SECONDS = 20
BUSY_SHARE = 0.15  # of a core


class Rig:
    def __init__(self, size: tuple[int, int], cache: Path | None = None) -> None:
        """With no `cache` for compiled shaders, it has an empty one of its own."""
        self.size = size
        self.temporary = tempfile.TemporaryDirectory()
        self.folder = Path(self.temporary.name)
        self.cache = cache or self.folder / "cache"
        self.desktop = Desktop(self.folder, size)
        self.env = {
            **self.desktop.env,
            "MESA_SHADER_CACHE_DIR": str(self.cache),
            "XDG_CONFIG_HOME": str(self.folder / "config"),
            "XDG_STATE_HOME": str(self.folder / "state"),
        }
        self.player: Player | None = None
        width, height = size
        self.middle = self.desktop.pixels[height // 2, width // 2]
        # Enough of the halo to change in every frame, and too little to be caught half drawn.
        self.band = self.desktop.pixels[height // 2 : height // 2 + 4, width // 6 :][:, :500, 2]

    def __enter__(self) -> "Rig":
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.stop()
        finally:
            self.desktop.close()
            self.temporary.cleanup()

    def save(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def launch(self, *args: str) -> float:
        """Returns at the first picture, with the seconds that it took."""
        options = ["--size", "{}x{}".format(*self.size), "--set", "/output/fade_in_sec=0", *args]
        began = time.monotonic()
        self.player = Player(self.folder, *options, env=self.env)
        if self.time_until(self.middle.any) is None:
            raise RuntimeError(f"no picture came:\n{self.player.log}")
        return time.monotonic() - began

    def start(self, *args: str) -> float:
        """As `launch`, but returns when the other looks are compiled too."""
        first_picture = self.launch(*args)
        self.wait_for_compiling()
        return first_picture

    def stop(self) -> None:
        if self.player:
            self.player.stop()
            self.player = None
            self.time_until(lambda: not self.middle.any())

    def wait_for_compiling(self) -> None:
        """Until the shader cache has stopped growing, and the loader does no more than poll."""
        is_busy = True
        while is_busy:
            files, seconds = len(list(self.cache.rglob("*"))), self.processor_time("loader")
            time.sleep(1)
            is_busy = len(list(self.cache.rglob("*"))) > files
            is_busy |= self.processor_time("loader") - seconds > BUSY_SHARE

    def processor_time(self, *threads: str) -> float:
        """In seconds, of the renderer's threads whose names begin so, or else of them all."""
        total = 0
        for task in Path(f"/proc/{self.player.pid}/task").iterdir():
            with contextlib.suppress(OSError):  # it has just ended
                if (task / "comm").read_text().startswith(threads or ""):
                    total += int((task / "schedstat").read_text().split()[0])
        return total / 1e9

    def time_until(self, condition: Callable[[], bool]) -> float | None:
        began = time.monotonic()
        while not condition():
            if self.player and self.player.process.poll() is not None:
                raise RuntimeError(f"the show has ended:\n{self.player.log}")
            if time.monotonic() > began + GIVE_UP_SECONDS:
                return None
            time.sleep(POLL_SECONDS)
        return time.monotonic() - began

    def frame_gaps(
        self,
        seconds: float,
        after: Callable[[], bool] = lambda: True,
        meanwhile: Callable[[float], None] = lambda _: None,
    ) -> list[float]:
        """The times between new pictures, from now until `seconds` past the moment of `after`."""
        times = [time.monotonic()]
        last = self.band.copy()
        end = times[0] + GIVE_UP_SECONDS
        now = times[0]
        while now < end:
            time.sleep(POLL_SECONDS)
            now = time.monotonic()
            if not np.array_equal(last, self.band):
                last = self.band.copy()
                times.append(now)
            if after():
                end = min(end, now + seconds)
            meanwhile(now - times[0])
        return [later - earlier for earlier, later in pairwise([*times, now])]

    def frame_rate(
        self, seconds: float, meanwhile: Callable[[float], None] = lambda _: None
    ) -> float:
        gaps = self.frame_gaps(seconds, meanwhile=meanwhile)[1:-1]  # whole frames only
        return len(gaps) / sum(gaps)

    def memory(self) -> str:
        """Resident, with the driver's libraries and its textures."""
        status = Path(f"/proc/{self.player.pid}/status").read_text()
        kilobytes = int(re.search(r"VmRSS:\s+(\d+)", status)[1])
        return f"{kilobytes / 1024:.0f} MB"

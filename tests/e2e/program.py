"""Runs the real program: its commands, its offline pictures, and a live show over a real socket."""

import contextlib
import os
import re
import signal
import socket
import struct
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("HALATION", ROOT / "build" / "halation")).resolve()
# Only ever reached when something is wrong: tests wait for conditions, not for time.
DEADLINE = 60
RESTART = "; starting it again"


def run(*args, cwd=None, status=0):
    """Runs a command, checks its exit status, and gives stdout as bytes and stderr as text."""
    done = subprocess.run(
        [BINARY, *map(str, args)], cwd=cwd, capture_output=True, timeout=300, check=False
    )
    done.stderr = done.stderr.decode(errors="replace")
    assert done.returncode == status, done.stderr
    return done


def set_options(settings):
    return [part for item in (settings or {}).items() for part in ("--set", "{}={}".format(*item))]


def render(*args, size=(480, 270), settings=None, cwd=None):
    """Frames as an array of [frame, row from the top, column, RGB]."""
    width, height = size
    options = ["--size", f"{width}x{height}", *set_options(settings), *args]
    raw = run("render", "-o", "-", *options, cwd=cwd).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, height, width, 4)[..., :3]


def wait_for(condition, what="the condition"):
    """The first true value that `condition` gives."""
    end = time.monotonic() + DEADLINE
    while not (value := condition()):
        assert time.monotonic() < end, f"gave up waiting for {what}"
        time.sleep(0.01)
    return value


def osc_string(text):
    data = text if isinstance(text, bytes) else text.encode()
    return data + b"\0" * (4 - len(data) % 4)


def osc_message(address, *args):
    tags, data = ",", b""
    for arg in args:
        if isinstance(arg, bool):
            tags += "T" if arg else "F"
        elif isinstance(arg, (str, bytes)):
            tags, data = tags + "s", data + osc_string(arg)
        else:
            tag = "i" if isinstance(arg, int) else "f"
            tags, data = tags + tag, data + struct.pack(">" + tag, arg)
    return osc_string(address) + osc_string(tags) + data


def osc_bundle(*packets, at=None):
    """`at` is a Unix time; without it, the bundle is for now."""
    timetag = 1 if at is None else int((at + 2208988800) * 2**32) % 2**64
    sized = (struct.pack(">i", len(packet)) + packet for packet in packets)
    return b"#bundle\0" + struct.pack(">Q", timetag) + b"".join(sized)


def osc_parse(packet):
    def take_string(data):
        end = data.index(b"\0")
        return data[:end].decode(), data[end + 4 - end % 4 :]

    address, rest = take_string(packet)
    tags, rest = take_string(rest)
    args = []
    for tag in tags[1:]:
        if tag == "s":
            value, rest = take_string(rest)
        else:
            value, rest = struct.unpack(">" + tag, rest[:4])[0], rest[4:]
        args.append(value)
    return address, args


class Player:
    """A running show in `folder`, on a free loopback port, with no UDP feedback unless asked."""

    def __init__(self, folder, *args, env=None):
        self.folder = Path(folder)
        self.lines = []
        self.snapshots = 0
        self.restarts, self.status = 0, 0  # what the test expects of it
        self.process = subprocess.Popen(
            [BINARY, "--port", "0", "--reply-port", "0", *map(str, args)],
            cwd=folder,
            env={**os.environ, **(env or {})},
            stderr=subprocess.PIPE,
            text=True,
        )
        self.reader = threading.Thread(target=lambda: self.lines.extend(self.process.stderr))
        self.reader.start()
        ports = self.wait_for_line(r"UDP port (\d+) and TCP port (\d+)")
        self.port, self.tcp_port = map(int, ports.groups())
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.connect(("127.0.0.1", self.port))
        self.socket.settimeout(DEADLINE)

    @property
    def log(self):
        return "".join(self.lines)

    @property
    def children(self):
        pid = self.process.pid
        return list(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))

    @property
    def pid(self):
        """The renderer's. `process` is its supervisor, unless there is none."""
        return self.find_thread("control")

    def find_thread(self, name):
        """The process that has a thread of that name, once there is one."""

        def find():
            for pid in (self.process.pid, *self.children):
                with contextlib.suppress(OSError):  # it has just ended
                    if f"{name}\n" in (
                        n.read_text() for n in Path(f"/proc/{pid}").glob("task/*/comm")
                    ):
                        return pid
            return None

        return wait_for(find, "a renderer")

    def wait_for_restarts(self, count=1):
        """Until there have been so many more, and the last renderer is listening."""
        self.restarts += count
        wait_for(lambda: self.log.count(RESTART) >= self.restarts, "a restart")
        return self.pid

    def kill(self, number=signal.SIGKILL):
        """Sends the renderer a signal that is its end, and waits for the next."""
        os.kill(self.find_thread("projector"), number)  # a death before that is a failed start
        self.wait_for_restarts()

    def wait_for_line(self, pattern):
        def found():
            is_running = self.reader.is_alive()
            match = re.search(pattern, self.log)
            assert match or is_running, f"it ended without {pattern!r}:\n{self.log}"
            return match

        return wait_for(found, pattern)

    def send(self, address, *args):
        self.socket.send(osc_message(address, *args))

    def get(self, address):
        """The value, or a list if there is not exactly one. All sent before has been applied."""
        self.send("/get", address)
        answered, args = osc_parse(self.socket.recv(65536))
        assert answered == address.lower()
        return args[0] if len(args) == 1 else args

    def snapshot(self):
        """The picture now, as an array of [row from the top, column, RGB]."""
        self.snapshots += 1
        path = self.folder / "snapshots" / f"{self.port}-{self.snapshots}.png"
        self.send("/snapshot", path.stem)
        wait_for(path.exists, path)
        with Image.open(path) as image:
            return np.asarray(image.convert("RGB"))

    def stop(self):
        """Ends it as SIGTERM does, and checks that it left cleanly and hid no crash."""
        self.process.terminate()
        try:
            status = self.process.wait(DEADLINE)
        finally:
            self.process.kill()
            self.reader.join()
            self.process.stderr.close()
            self.socket.close()
        assert status == self.status, self.log
        assert self.log.count(RESTART) == self.restarts, self.log

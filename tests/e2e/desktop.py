"""A private X server whose pixels can be read as they change, and the show's window on it."""

import mmap
import os
import struct
import subprocess
from pathlib import Path

import numpy as np
from program import DEADLINE, wait_for
from Xlib.display import Display
from Xlib.Xatom import RESOURCE_MANAGER, STRING


def preload(name, folder):
    """The environment in which the program runs with one of the C files here preloaded."""
    shim, source = Path(folder) / f"{name}.so", Path(__file__).with_name(name)
    subprocess.run(["cc", "-shared", "-fPIC", "-o", shim, source, "-ldl"], check=True)
    asan = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    return {"LD_PRELOAD": str(shim), "ASAN_OPTIONS": asan}


class Desktop:
    """With no window manager, a window opens at the top left and has no frame."""

    def __init__(self, folder, size, managed=False):
        width, height = size
        screen = ["-screen", "0", f"{width}x{height}x24"]
        self.start_server(folder, "Xvfb", "-nocursor", *screen, "-fbdir", folder)
        with (Path(folder) / "Xvfb_screen0").open("rb") as file:
            dump = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        header = struct.unpack_from(">25I", dump)  # of an XWD file, with its colour map after it
        pixels = np.frombuffer(dump, np.uint8, width * height * 4, header[0] + 12 * header[19])
        # Live, as [row from the top, column, RGB].
        self.pixels = pixels.reshape(height, width, 4)[..., 2::-1]
        if managed:
            self.start_window_manager(Path(folder))

    def start_server(self, folder, *command):
        server = subprocess.Popen(
            [*command, "-displayfd", "1", "-nolisten", "tcp", "-noreset"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.processes = [server]
        with server.stdout:
            self.env = {
                "DISPLAY": f":{int(server.stdout.readline())}",
                "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/no-bus",
            }
        self.display = Display(self.env["DISPLAY"])

    def start_window_manager(self, folder):
        ready = folder / "managed"
        self.processes.append(
            subprocess.Popen(
                ["openbox", "--sm-disable", "--startup", f"touch '{ready}'"],
                env={**os.environ, **self.env, "XDG_CACHE_HOME": str(folder)},
                stderr=subprocess.DEVNULL,
            )
        )
        wait_for(ready.exists, "the window manager")

    def set_resources(self, text):
        self.display.screen().root.change_property(RESOURCE_MANAGER, STRING, 8, text.encode())
        self.display.sync()

    def run(self, *command):
        """What an X client prints, which is nothing if it fails."""
        return subprocess.run(
            list(map(str, command)),
            env={**os.environ, **self.env},
            capture_output=True,
            text=True,
            timeout=DEADLINE,
            check=False,
        ).stdout.strip()

    def close(self):
        self.display.close()
        for process in reversed(self.processes):
            process.terminate()
            process.wait(DEADLINE)


class Window:
    """The show's window, once it has the keyboard."""

    def __init__(self, desktop):
        self.desktop = desktop
        self.id = wait_for(self.find, "a window")

    def find(self):
        focused = self.desktop.run("xdotool", "getwindowfocus")
        return "Halation" in self.desktop.run("xdotool", "getwindowname", focused) and focused

    @property
    def title(self):
        return self.desktop.run("xdotool", "getwindowname", self.id)

    @property
    def place(self):
        """Left, top, width and height, without the frame."""
        display = self.desktop.display
        window = display.create_resource_object("window", int(self.id))
        corner, size = display.screen().root.translate_coords(window, 0, 0), window.get_geometry()
        return corner.x, corner.y, size.width, size.height

    def picture(self):
        left, top, width, height = self.place
        return self.desktop.pixels[top : top + height, left : left + width].copy()

    def do(self, action, *args):
        """One of xdotool's window commands, such as windowsize."""
        self.desktop.run("xdotool", action, self.id, *args)

    def press(self, *keys):
        self.desktop.run("xdotool", "key", *keys)

    def point(self, x, y):
        self.desktop.run("xdotool", "mousemove", "--window", self.id, "--", x, y)

"""An X server with several outputs, which xrandr plugs and unplugs: Xorg with its dummy driver."""

import ctypes
from pathlib import Path

import numpy as np
from desktop import Desktop
from Xlib import X

LAPTOP, PROJECTOR, SPARE = "DUMMY0", "DUMMY1", "DUMMY2"
MODES = ("800x600", "640x480", "400x300")
CONFIG = """
Section "ServerFlags"
    Option "AutoAddDevices" "false"
    Option "AutoAddGPU" "false"
EndSection
Section "Device"
    Identifier "dummy"
    Driver "dummy"
    VideoRam 16000
EndSection
Section "Screen"
    Identifier "screen"
    Device "dummy"
    DefaultDepth 24
EndSection
"""


class CursorImage(ctypes.Structure):
    _fields_ = (
        ("place", ctypes.c_short * 2),
        ("size", ctypes.c_ushort * 2),
        ("hot_spot", ctypes.c_ushort * 2),
        ("serial", ctypes.c_ulong),
        ("pixels", ctypes.POINTER(ctypes.c_ulong)),
    )


class Rack(Desktop):
    def __init__(self, folder):
        config = Path(folder) / "xorg.conf"
        config.write_text(CONFIG)
        options = ["-config", config, "-logfile", config.with_suffix(".log")]
        self.start_server(folder, "/usr/lib/xorg/Xorg", "-sharevts", "-novtswitch", *options)
        for mode in MODES[1:]:
            width, height = map(int, mode.split("x"))
            timing = [width, width + 8, width + 16, 800, height, height + 1, height + 2, 500]
            self.run("xrandr", "--newmode", f"{mode}_60", 24, *timing)
            for output in (PROJECTOR, SPARE):
                self.run("xrandr", "--addmode", output, f"{mode}_60")
        self.run("xrandr", "--output", LAPTOP, "--mode", MODES[0], "--primary")
        self.start_window_manager(Path(folder))

    def plug(self, output, *options, mode=MODES[1], left=800):
        place = ["--mode", f"{mode}_60", "--pos", f"{left}x0"]
        self.run("xrandr", "--output", output, *place, *options)
        self.run("xrandr", "--query")  # the driver calls it connected only at the next probe

    def unplug(self, output):
        self.run("xrandr", "--output", output, "--off")

    def restore(self):
        """The laptop alone."""
        self.run("xrandr", "--output", LAPTOP, "--mode", MODES[0], "--pos", "0x0", "--primary")
        self.unplug(PROJECTOR)
        self.unplug(SPARE)

    @property
    def pixels(self):
        root = self.display.screen().root
        size = root.get_geometry()
        image = root.get_image(0, 0, size.width, size.height, X.ZPixmap, 0xFFFFFF)
        return np.frombuffer(image.data, np.uint8).reshape(size.height, size.width, 4)[..., 2::-1]

    def shows_cursor(self):
        x11, fixes = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXfixes.so.3")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        fixes.XFixesGetCursorImage.restype = ctypes.POINTER(CursorImage)
        server = ctypes.c_void_p(x11.XOpenDisplay(self.env["DISPLAY"].encode()))
        image = fixes.XFixesGetCursorImage(server).contents
        x11.XCloseDisplay(server)
        return any(image.pixels[: image.size[0] * image.size[1]])

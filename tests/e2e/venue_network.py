"""A laptop and its guests, each in a network namespace that leads nowhere else."""

import contextlib
import ctypes
import os
import subprocess

from program import wait_for

CLONE_NEWNET = 0x40000000
LAPTOP = "192.0.2.1"
libc = ctypes.CDLL(None, use_errno=True)


def check(status):
    if status != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def open_current():
    return os.open("/proc/thread-self/ns/net", os.O_RDONLY)


@contextlib.contextmanager
def returning():
    home = open_current()
    try:
        yield
    finally:
        status = libc.setns(home, CLONE_NEWNET)
        os.close(home)
    check(status)


class Machine:
    def __init__(self, address):
        self.address = address
        with returning():
            check(libc.unshare(CLONE_NEWNET))
            self.namespace = open_current()
        self.ip("link set lo up")

    @contextlib.contextmanager
    def inside(self):
        """Sockets and processes that are made in here stay on this machine."""
        with returning():
            check(libc.setns(self.namespace, CLONE_NEWNET))
            yield

    def ip(self, command):
        with self.inside():
            subprocess.run(["ip", *command.split()], check=True)

    def has_carrier(self):
        with self.inside():
            return b"state UP" in subprocess.check_output(["ip", "link", "show", "wifi"])


class Venue:
    def __init__(self):
        self.laptop = Machine(LAPTOP)
        self.machines = [self.laptop]
        self.laptop.ip("link add wifi address 02:00:00:00:00:01 type bridge")
        self.laptop.ip(f"address add {LAPTOP}/24 dev wifi")
        self.laptop.ip("link set wifi up")

    def guest(self, number):
        guest = Machine(f"192.0.2.{number}")
        self.machines.append(guest)
        port = f"port{len(self.machines)}"
        there = f"/proc/{os.getpid()}/fd/{guest.namespace}"
        self.laptop.ip(f"link add {port} type veth peer name wifi netns {there}")
        self.laptop.ip(f"link set {port} master wifi up")
        guest.ip(f"address add {guest.address}/24 dev wifi")
        guest.ip("link set wifi up")
        wait_for(lambda: guest.has_carrier() and self.laptop.has_carrier() and self.forwards(port))
        return guest

    def forwards(self, port):
        with self.laptop.inside():
            return b"state forwarding" in subprocess.check_output(
                ["ip", "-d", "link", "show", port]
            )

    def close(self):
        for machine in self.machines:
            os.close(machine.namespace)

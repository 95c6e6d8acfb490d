"""Controllers that listen as well as send."""

import contextlib
import queue
import socket
import struct
import threading
import time

from program import DEADLINE, osc_message, osc_parse, wait_for

END, ESCAPE = b"\xc0", b"\xdb"
SO_RCVBUFFORCE = 33


def udp_socket(host, port=0):
    made = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    made.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8 << 20)
    with contextlib.suppress(PermissionError):
        made.setsockopt(socket.SOL_SOCKET, SO_RCVBUFFORCE, 8 << 20)
    made.bind((host, port))
    made.settimeout(DEADLINE)
    return made


class Tablet:
    """Hears at one port and sends from another. With `echo_after`, it sends back all it hears."""

    def __init__(self, host, reply_port, echo_after=None):
        self.ear, self.mouth = udp_socket(host, reply_port), udp_socket(host)
        self.ear.settimeout(0.05)
        self.echo_after = echo_after
        self.heard, self.echoed = [], []
        self.due = queue.SimpleQueue()
        self.is_open = True
        self.threads = [threading.Thread(target=run) for run in (self.listen, self.echo)]
        for thread in self.threads:
            thread.start()

    def listen(self):
        while self.is_open:
            with contextlib.suppress(TimeoutError):
                packet = self.ear.recv(65536)
                self.heard.append(osc_parse(packet))
                if self.echo_after:
                    self.due.put((time.monotonic() + self.echo_after, packet))
        self.due.put(None)

    def echo(self):
        for when, packet in iter(self.due.get, None):
            time.sleep(max(when - time.monotonic(), 0))
            with contextlib.suppress(ConnectionRefusedError):  # the show has ended
                self.mouth.send(packet)
            self.echoed.append(osc_parse(packet))

    def appear(self, show):
        self.mouth.connect(("127.0.0.1", show.port))
        self.send("/ping")

    def send(self, address, *args):
        self.mouth.send(osc_message(address, *args))

    def values(self, address):
        return [args for heard, args in self.heard if heard == address]

    def wait_to_show(self, address, *args):
        wait_for(lambda: self.values(address)[-1:] == [list(args)], f"{address} {args}")

    def close(self):
        self.is_open = False
        for thread in self.threads:
            thread.join()
        self.ear.close()
        self.mouth.close()


class Connection:
    """OSC over TCP. `framing` is "length" or "slip"."""

    def __init__(self, address, framing="length"):
        self.socket = socket.create_connection(address, DEADLINE)
        self.reader = self.socket.makefile("rb")
        self.framing = framing

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.reader.close()
        self.socket.close()

    def frame(self, packet):
        if self.framing == "length":
            return struct.pack(">I", len(packet)) + packet
        return END + packet.replace(ESCAPE, b"\xdb\xdd").replace(END, b"\xdb\xdc") + END

    def send(self, address, *args):
        self.socket.sendall(self.frame(osc_message(address, *args)))

    def receive(self):
        if self.framing == "length":
            return osc_parse(self.reader.read(struct.unpack(">I", self.reader.read(4))[0]))
        assert self.reader.read(1) == END
        packet = b""
        while (byte := self.reader.read(1)) != END:
            assert byte, "the connection ended"
            packet += byte
        return osc_parse(packet.replace(b"\xdb\xdc", END).replace(b"\xdb\xdd", ESCAPE))

    def read_until(self, address, *args):
        """All that came before that message."""
        before, end = [], time.monotonic() + DEADLINE
        while (message := self.receive()) != (address, list(args)):
            assert time.monotonic() < end, f"gave up waiting for {address} {args}"
            before.append(message)
        return before

    def read_to_end(self):
        """The bytes that come until the show hangs up."""
        data, end = b"", time.monotonic() + DEADLINE
        with contextlib.suppress(ConnectionResetError):
            while more := self.reader.read1():
                assert time.monotonic() < end, "the connection stayed open"
                data += more
        return data

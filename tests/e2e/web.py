"""HTTP and WebSocket clients for a running show."""

import asyncio
import contextlib
import http.client
import json

import websockets
from program import DEADLINE, osc_message, osc_parse

BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}


def request(player, target, headers=None, method="GET", address="127.0.0.1"):
    """The response, with its content as `body`."""
    connection = http.client.HTTPConnection(address, player.port, timeout=DEADLINE)
    try:
        connection.request(method, target, headers=headers or {})
        response = connection.getresponse()
        response.body = response.read()
        return response
    finally:
        connection.close()


def query(player, target):
    response = request(player, target)
    assert (response.status, response.headers["Content-Type"]) == (200, "application/json")
    return json.loads(response.body)


class Stream:
    """A WebSocket that reads only while it is asked to, and is otherwise stalled."""

    def __init__(self, player, host=None, address="127.0.0.1", **options):
        async def connect():
            return await websockets.connect(
                f"ws://{host or address}:{player.port}/",
                host=address,
                ping_interval=None,
                open_timeout=None,
                close_timeout=0,
                max_queue=1,
                **options,
            )

        self.loop = asyncio.new_event_loop()
        try:
            self.socket = self.run(connect())
        except BaseException:
            self.loop.close()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.run(self.socket.close())
        self.loop.close()

    def run(self, coroutine):
        return self.loop.run_until_complete(asyncio.wait_for(coroutine, DEADLINE))

    def transmit(self, message):
        self.run(self.socket.send(message))

    def send(self, address, *args):
        self.transmit(osc_message(address, *args))

    def command(self, name, data=None):
        self.transmit(json.dumps({"COMMAND": name, "DATA": data}))

    def receive(self):
        """The next frame, passing over notices that the addresses have changed."""
        while isinstance(frame := self.next_frame(), str) and "PATH_CHANGED" in frame:
            pass
        return frame

    def next_frame(self):
        return self.run(self.socket.recv())

    def value(self):
        return osc_parse(self.receive())

    def wait_for_end(self):
        with contextlib.suppress(websockets.ConnectionClosed):
            while True:
                self.next_frame()

    def flush(self):
        """Returns once all that was sent has been taken. Nothing else may be on its way."""
        self.command("PING")
        assert json.loads(self.receive()) == {"COMMAND": "PONG"}

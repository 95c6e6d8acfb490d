"""A terminal that takes no more text holds nothing up."""

import fcntl
import os
import re
import socket
import subprocess
import termios

import pytest
from probe import SMALL
from program import BINARY, DEADLINE, osc_message, osc_parse


def read_port(reader):
    text = b""
    while not (found := re.search(rb"UDP port (\d+) ", text)):
        text += os.read(reader, 4096)
    return int(found[1])


@pytest.mark.parametrize("make", [os.openpty, os.pipe])
def test_the_show_answers_while_its_errors_are_not_read(make):
    reader, writer = make()
    command = [BINARY, "--port", "0", "--reply-port", "0", *SMALL]
    with (
        subprocess.Popen(command, stderr=writer) as process,
        socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender,
    ):
        try:
            sender.settimeout(DEADLINE)
            sender.connect(("127.0.0.1", read_port(reader)))
            if os.isatty(writer):
                termios.tcflow(writer, termios.TCOOFF)  # as Ctrl-S does
            else:
                fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, 4096)
            for number in range(19):
                sender.send(osc_message(f"/{'long' * 60}/{number}"))
            sender.send(osc_message("/get", "/status/error"))
            assert "/18;" in osc_parse(sender.recv(65536))[1][0]
            assert os.get_blocking(writer), "the shell shares this descriptor"
            process.terminate()
            assert process.wait(DEADLINE) == 0
        finally:
            process.kill()
            os.close(reader)
            os.close(writer)

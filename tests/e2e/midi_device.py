"""A MIDI controller on a JACK server: sends each line of hex on standard input, until it ends."""

import ctypes
import ctypes.util
import sys

UNIX_JACK = 3


def main(name):
    rtmidi = ctypes.CDLL(ctypes.util.find_library("rtmidi"))
    rtmidi.rtmidi_out_create.restype = ctypes.c_void_p
    output = ctypes.c_void_p(rtmidi.rtmidi_out_create(UNIX_JACK, name.encode()))
    rtmidi.rtmidi_open_virtual_port(output, b"out")
    for line in sys.stdin:
        message = bytes.fromhex(line)
        rtmidi.rtmidi_out_send_message(output, message, len(message))
    rtmidi.rtmidi_out_free(output)


if __name__ == "__main__":
    main(sys.argv[1])

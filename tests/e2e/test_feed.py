"""The picture going out while playing: -o on play."""

import os
import select
import signal
import socket
import subprocess
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from desktop import Desktop
from probe import play_probe, write_probe
from program import BINARY, DEADLINE, run, wait_for
from video import decode, frames_of, streams

SIZE = (64, 36)
STEADY = ("--set", "/output/fade_in_sec=0")


def read_frame(descriptor, size=SIZE):
    data, length = b"", size[0] * size[1] * 4
    while len(data) < length:
        assert select.select([descriptor], [], [], DEADLINE)[0]
        part = os.read(descriptor, length - len(data))
        assert part, "the frames ended"
        data += part
    return frames_of(data, size)[0]


def read_until(descriptor, colour, size=SIZE):
    wait_for(lambda: read_frame(descriptor, size)[-1, -1].tolist() == colour, colour)


def ffmpeg_of(player):
    tasks = Path(f"/proc/{player.pid}").glob("task/*/children")
    return int("".join(path.read_text() for path in tasks))


def wait_for_video(name):
    """Until the first whole second is in the file."""
    wait_for(lambda: Path(name).exists() and b"mdat" in Path(name).read_bytes(), name)


def test_a_still_picture_goes_to_standard_output_at_a_steady_rate():
    ramp = "void main() { frag_color = vec4(uv, wall_opacity, 1.0) * 0.6; }"
    Path("shaders/ramp.frag").write_text(ramp)
    show = ["--look", "ramp", "--size", "64x36", "--transparent"]
    drawn = frames_of(run("render", *show, "-o", "-").stdout, SIZE)[0]
    live = [BINARY, "--port", "0", "--reply-port", "0", "--fps", "20", *show, *STEADY, "-o", "-"]
    began = time.monotonic()
    with subprocess.Popen(live, stdout=subprocess.PIPE) as process:
        try:
            count = 0
            for _ in range(10):
                count += 1
                while not np.array_equal(read_frame(process.stdout.fileno()), drawn):
                    count += 1
                    assert count < 20 * DEADLINE
            assert count <= (time.monotonic() - began) * 20 + 2
        finally:
            process.terminate()
        assert len(process.stdout.read()) % drawn.size == 0
    assert process.returncode == 0
    assert drawn[18, 32, 3] == 153


def test_a_reader_may_come_late_stall_leave_and_come_again(play):
    os.mkfifo("frames")
    Path("shaders/dawn.frag").write_text(
        "uniform float level = 0.2; // [0, 1] Green\n"
        "void main() { frag_color = vec4(uv.x < 0.5 ? sin(time) : 0.0, level, 0.0, 1.0); }"
    )
    player = play("--look", "dawn", "-o", "frames")
    player.wait_for_line("nobody is reading")
    size = (320, 180)
    reader = os.open("frames", os.O_RDONLY)
    read_until(reader, [0, 51, 0, 255], size)
    wait_for(lambda: read_frame(reader, size).size and player.get("/status/error") == "")

    wait_for(lambda: "too slow, and frames are dropped" in player.get("/status/error"))
    player.send("/dawn/level", 0.4)
    assert player.snapshot()[-1, -1, 1] == 102, "the projector goes on"
    read_until(reader, [0, 102, 0, 255], size)

    os.close(reader)
    wait_for(lambda: "no frames are going out" in player.get("/status/error"))
    player.send("/dawn/level", 0.2)
    reader = os.open("frames", os.O_RDONLY)
    read_until(reader, [0, 51, 0, 255], size)
    os.close(reader)


def test_a_window_of_any_size_is_fitted_into_frames_of_one(play, show_folder):
    Path("shaders/ramp.frag").write_text("void main() { frag_color = vec4(uv, 1.0, 1.0); }")
    os.mkfifo("frames")
    with closing(Desktop(show_folder, (400, 400), managed=True)) as desktop:
        show = ["--look", "ramp", *STEADY, "--fullscreen", "-o", "frames"]
        player = play(*show, env=desktop.env)
        reader = os.open("frames", os.O_RDONLY)

        def fitted():
            frame = read_frame(reader, (320, 180))
            return [frame] if frame[90, :, 2].sum() == 180 * 255 else None

        (frame,) = wait_for(fitted, "a square picture")
        os.close(reader)
        player.stop()
    assert not frame[:, :70, :3].any()
    assert abs(frame[[0, -1], [70, 249]] - [[0, 255, 255, 255], [255, 0, 255, 255]]).max() <= 2


def test_a_film_outlives_a_crash_and_the_restart_makes_another(play):
    player = play_probe(play, *STEADY, "-o", "gig.mp4")
    player.snapshot()
    wait_for(lambda: Path("gig.mp4").read_bytes().count(b"mdat") > 1, "two seconds of film")
    ffmpeg = ffmpeg_of(player)
    os.kill(ffmpeg, signal.SIGKILL)
    player.wait_for_line("no frames are going out: ffmpeg was stopped")
    cut = Path("gig.mp4").read_bytes()
    player.kill()
    wait_for_video("gig-2.mp4")
    assert Path("gig.mp4").read_bytes() == cut
    assert streams("gig.mp4")[0]["r_frame_rate"] == "30/1"
    frames = decode("gig.mp4")
    assert len(frames) >= 30
    assert abs(frames[-1] - [0, 128, 0, 255]).max() <= 3


@pytest.mark.parametrize("name", ["gig.webm", "gig.mov"])
def test_a_film_has_alpha_and_is_finished_when_the_show_stops(play, name):
    Path("shaders/veil.frag").write_text("void main() { frag_color = vec4(0.4, 0.2, 0.0, 0.4); }")
    player = play("--look", "veil", "--size", "64x36", "--transparent", *STEADY, "-o", name)
    for _ in range(3):
        player.snapshot()
    player.stop()
    assert decode(f"snapshots/{player.port}-3.png")[0, 0, 0].tolist() == [255, 128, 0, 102]
    assert f"Saved {name}" in player.log
    assert abs(decode(name)[-1] - [255, 128, 0, 102]).max() <= 3


def test_a_stream_is_tried_again_and_its_key_is_never_shown(play):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        url = f"tcp://127.0.0.1:{server.getsockname()[1]}/secret"
        player = play_probe(play, *STEADY, "-o", url)
        player.wait_for_line("no frames are going out: ffmpeg failed.*refused")
        server.listen()
        server.settimeout(DEADLINE)
        connection, _ = server.accept()
        with connection:
            Path("heard.ts").write_bytes(connection.recv(188 * 40, socket.MSG_WAITALL))
    assert streams("heard.ts")[0]["width"] == 64
    assert "secret" not in player.log
    assert " @ " not in player.log


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("-o x.gif", 2, "while playing, OUT is"),
        ("-o x.mp4 --transparent", 2, "MP4 has no alpha"),
        ("-o x.mp4", 1, "MP4 needs ffmpeg"),
        ("--record shaders", 1, "shaders is there, and is not a plain file"),
    ],
)
def test_what_cannot_go_out_is_refused_at_the_start(monkeypatch, arguments, status, message):
    monkeypatch.setenv("PATH", "shaders")
    write_probe()
    assert message in run("--port", 0, "--reply-port", 0, *arguments.split(), status=status).stderr
    assert not list(Path().glob("x.*"))

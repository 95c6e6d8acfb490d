"""What render writes: videos, loops, ranges and alpha; and what a failed render leaves."""

import os
import pty
import re
import resource
import signal
import subprocess
import wave
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from picture import psnr, script
from PIL import Image
from program import BINARY, DEADLINE, render, run, wait_for
from video import decode, frames_of, sound_of, streams

BARS = """
const vec3 COLOURS[8] = vec3[](vec3(0), vec3(1), vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1),
                               vec3(0.9, 0.2, 0.6), vec3(0.1, 0.5, 0.4), vec3(0.04));
void main() { frag_color = vec4(COLOURS[int(uv.x * 4.0) + 4 * int(uv.y * 2.0)], 1.0); }
"""
# Premultiplied: one colour, ever more of it.
VEIL = """
void main() { frag_color = vec4(0.8, 0.4, 0.2, 1.0 + wall_opacity) * floor(uv.x * 4.0) / 3.0; }
"""
# The lowest bits of the time, so that any error in it shows.
CLOCK = """
uniform float spin = 1.0; // [0, 9] A rate
uniform float spin_phase;
vec3 low_bits(float x) { return vec3(uvec3(floatBitsToUint(x)) >> uvec3(0, 8, 16) & 255u) / 255.0; }
void main() { frag_color = vec4(low_bits(uv.x < 0.5 ? time : spin_phase), 1.0); }
"""
NOISE = "void main() { frag_color = vec4(fract(sin(uv.xyx * 999.0 + time) * 9999.0 * uv.yxx), 1); }"
SIZE = (128, 64)
NO_LIMIT = ("--set", "/output/flash_limit=0")


@pytest.fixture(autouse=True)
def _looks(show_folder):
    for name, code in {"bars": BARS, "veil": VEIL, "clock": CLOCK, "noise": NOISE}.items():
        Path(f"shaders/{name}.frag").write_text(code)


def options(look, *args, size=SIZE):
    return ["render", "--look", look, "--size", "{}x{}".format(*size), *map(str, args)]


def raw(look, *args, size=SIZE):
    return frames_of(run(*options(look, *args, size=size), "-o", "-").stdout, size)


def middles(frames):
    return frames[:, 16::32, 16::32]


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def drafts():
    return list(Path().rglob(".halation-*"))


@pytest.mark.parametrize(
    ("name", "codec"),
    [("-y.MP4", "h264"), ("pipe:1.webm", "vp9"), ("a 'b' 100%d.mov", "prores"), ("é,;.gif", "gif")],
)
def test_a_video_decodes_to_the_colours_drawn_whatever_its_name_or_size(name, codec):
    odd = (127, 63)
    said = run(*options("bars", "--seconds", 0.1, size=odd), f"--output={name}").stderr
    (stream,) = streams(name)
    frames = decode(name)
    assert stream["codec_name"] == codec
    assert frames.shape[1:3] == ((64, 128) if codec == "h264" else (63, 127))
    assert ("128x64" in said) == (codec == "h264")
    assert (len(frames), stream["r_frame_rate"]) == ((5, "50/1") if codec == "gif" else (6, "60/1"))
    drawn = raw("bars", size=odd)
    assert abs(middles(frames) - middles(drawn)).max() <= 2
    assert abs(frames[0, -1, -1] - drawn[0, -1, -1]).max() <= 3
    if codec != "gif":
        tags = [stream[f"color_{tag}"] for tag in ("space", "primaries", "transfer", "range")]
        assert tags == ["bt709", "bt709", "iec61966-2-1", "tv"]
    assert not drafts()


@pytest.mark.parametrize("name", ["x.mp4", "x.webm", "x.mov"])
def test_the_sound_starts_from_at_and_is_as_long_as_the_picture(name):
    time = np.arange(12000) / 8000
    tone = np.sin(time * 2 * np.pi * 440) * ((time >= 1.2) & (time < 1.3)) * 20000
    with wave.open("concat:-i.wav", "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(tone.astype("<i2").tobytes())
    span = ["--at", 1, "--seconds", 1, "--fps", 5]
    run(*options("bars", *span, "--audio", "concat:-i.wav"), "-o", name)
    sound = sound_of(name)
    loud = np.flatnonzero(abs(sound) > 0.3) / 8000
    assert [loud[0], loud[-1]] == pytest.approx([0.2, 0.3], abs=0.005)
    assert len(sound) / 8000 == pytest.approx(1, abs=0.03)
    assert len(decode(name)) == 5


@pytest.mark.parametrize("name", ["-", "x.png", "x.mov", "x.webm"])
def test_a_transparent_picture_has_straight_alpha(name):
    done = run(*options("veil", "--transparent"), "-o", name)
    picture = frames_of(done.stdout, SIZE) if name == "-" else decode(name)
    steps = middles(picture)[0, 0]
    assert abs(steps[:, 3] - [0, 85, 170, 255]).max() <= 1
    assert abs(steps[1:, :3] - [204, 102, 51]).max() <= 3


@pytest.mark.parametrize(("name", "least"), [("x.mov", 42), ("x.webm", 33)])
def test_a_transparent_video_over_the_paper_is_the_opaque_picture(name, least):
    size, paper = (320, 180), np.array([0xFA, 0xF7, 0xFF])
    run(*options("blur", "--transparent", size=size), "-o", name)
    colour, alpha = np.split(decode(name)[0], [3], axis=2)
    layered = paper + (colour - paper) * alpha / 255
    assert psnr(layered, render(size=size)[0]) > least
    assert alpha[0, 0] == 0


def test_an_opaque_picture_has_no_alpha_whatever_the_shader_says():
    assert middles(raw("veil"))[0, 0, 1].tolist() == [68, 34, 17, 255]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("-o x.mp4 --transparent", 2, "MP4 has no alpha"),
        ("-o x.gif --set /output/transparent=1", 2, "GIF has no alpha"),
        ("-o x.mov --seconds 1 --script script.jsonl", 1, "turns transparent at 0.05 s"),
        ("-o tcp://127.0.0.1:1/x.mp4", 2, "is for playing"),
        ("-o x.mp4 --loop --set /cycle/on=0", 2, "not cycling"),
        ("-o x.mp4 --loop --at 3", 2, "--loop needs --seconds"),
        ("-o folder.mp4", 1, "not a plain file"),
    ],
)
def test_what_cannot_be_written_is_refused(arguments, status, message):
    script((0.05, "/output/transparent", 1))
    Path("folder.mp4").mkdir()
    before = files()
    assert message in run(*options("bars", *arguments.split()), status=status).stderr
    assert files() == before


def test_a_missing_ffmpeg_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "shaders")
    assert "MP4 needs ffmpeg: install it" in run(*options("bars"), "-o", "x.mp4", status=1).stderr
    assert not drafts()


def child_of(process):
    return int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text())


def fill_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))


@pytest.mark.parametrize(
    ("out", "mishap", "message"),
    [
        ("x.mp4", "bad line", "script.jsonl:1: unknown address"),
        ("x%d.png", "bad line", "script.jsonl:1: unknown address"),
        ("x.mp4", "full disk", "File too large"),
        ("x.gif", "full disk", "File too large"),
        ("x%d.png", "full disk", "File too large"),
        ("x.mp4", signal.SIGINT, "interrupted"),
        ("x%d.png", signal.SIGTERM, "interrupted"),
        ("x.mp4", "ffmpeg dies", "ffmpeg was stopped"),
        ("x.mp4", "ffmpeg hangs", "interrupted"),
    ],
)
def test_a_failed_render_leaves_nothing_and_replaces_nothing(out, mishap, message):
    cues = script((0.1, "/wrod" if mishap == "bad line" else "/word", "x"))
    Path(out.replace("%d", "0")).write_text("last night's")
    before = files()
    is_full = mishap == "full disk"
    with subprocess.Popen(
        [BINARY, *options("noise", *cues, "--seconds", 0.05 if is_full else 9999, "-o", out)],
        env={**os.environ, "MESA_SHADER_CACHE_DISABLE": "true"} if is_full else None,
        preexec_fn=fill_disk if is_full else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        if mishap not in ("bad line", "full disk"):
            wait_for(lambda: list(Path().glob(".halation-*/*.part")), "a draft")
        if mishap == "ffmpeg dies":
            os.kill(child_of(process), signal.SIGKILL)
        elif mishap == "ffmpeg hangs":
            os.kill(child_of(process), signal.SIGSTOP)
            process.terminate()
        elif isinstance(mishap, signal.Signals):
            process.send_signal(mishap)
        assert message in process.communicate(timeout=DEADLINE)[1]
    assert process.returncode < 0 if message == "interrupted" else process.returncode == 1
    assert files() == before
    assert not drafts()


def test_a_terminal_gets_a_bar_with_the_time_left_and_a_pipe_does_not():
    arguments = options("bars", "--seconds", 0.1, "-o", "x%d.png")
    ours, theirs = pty.openpty()
    subprocess.run([BINARY, *arguments], stderr=theirs, check=True)
    assert re.search(rb"\r\[#+\] 100%  6/6  0:00:00 left\x1b\[K\r\n$", os.read(ours, 4096))
    os.close(ours)
    os.close(theirs)
    assert run(*arguments).stderr == ""


@pytest.mark.parametrize(("fps", "cuts"), [(60, [0, 0.133, 0.3]), (29.97, [0, 0.25, 0.4])])
def test_ranges_join_up_exactly_and_so_do_their_numbers(fps, cuts):
    cues = script((0.05, "/glide/clock/spin", 7), (0.1, "/clock/spin", 3))
    common = [*cues, *NO_LIMIT, "--fps", fps]
    whole = raw("clock", *common, "--seconds", cuts[-1])
    for start, end in pairwise(cuts):
        part = ["--at", start, "--seconds", end - start, "--first-number", round(start * fps)]
        run(*options("clock", *common, *part), "-o", "x%02d.png")
    names = sorted(Path().glob("*.png"))
    assert [path.name for path in names] == [f"x{n:02}.png" for n in range(len(whole))]
    assert np.array_equal([np.asarray(Image.open(name)) for name in names], whole)
    assert len(np.unique(whole, axis=0)) > len(whole) / 2


def test_ranges_join_up_long_after_the_start_of_a_modulated_rate():
    wobble = ["--set", "/mod/1/target=/clock/spin", "--set", "/mod/1/depth=0.3", *NO_LIMIT]
    early = raw("clock", *wobble, "--fps", 1, "--at", 599, "--seconds", 10)
    assert np.array_equal(raw("clock", *wobble, "--fps", 1, "--at", 607, "--seconds", 2), early[8:])


def test_a_sequence_is_numbered_from_0_wherever_it_starts():
    run(*options("bars", "--at", 1, "--seconds", 0.03), "-o", "%d/x.png")
    assert sorted(map(str, Path().glob("*/*.png"))) == ["0/x.png", "1/x.png"]


def changes(frames):
    """From each frame to the next, and last from the end to the start."""
    return abs(np.roll(frames, -1, axis=0).astype(int) - frames).mean(axis=(1, 2, 3))


def test_a_loop_is_one_cycle_of_the_words_with_no_seam():
    settings = {"/words": "I,WWW", "/blur/hold_ms": 300, "/blur/hold_scale": 1}
    show = {"size": (96, 54), "settings": {**settings, "/blur/morph_sec": 0.5}}
    loop = render("--loop", "--fps", 10, **show).astype(int)
    # Two words and six palettes: the first comes round again after three laps of 1.6 seconds.
    plain = render("--at", 4.7, "--seconds", 1.7, "--fps", 10, **show)
    assert len(loop) == 16
    assert abs(loop[[-1, 0]] - plain[:2]).max() <= 1, "the seam is two frames of the plain show"
    assert abs(loop[:11] - plain[1:12]).max() <= 1
    assert abs(loop[-1] - plain[-1]).mean() > 3, "a plain cut would jump"
    assert changes(loop).max() < 1.5 * changes(plain)[:-1].max()


def test_a_loop_of_a_given_length_closes_even_what_never_repeats():
    Path("shaders/dawn.frag").write_text("void main() { frag_color = vec4(time / 4.0); }")
    greys = raw("dawn", "--loop", "--seconds", 2, "--fps", 20, *NO_LIMIT)[:, 0, 0, 0]
    assert len(greys) == 40
    assert greys[0] - greys[-1] == pytest.approx(greys[1] - greys[0], abs=1)
    assert abs(np.diff(greys)).max() < np.ptp(greys) / 6

"""Reads videos back with ffmpeg, as a player would: by the file's own tags."""

import json
import subprocess

import numpy as np


def tool(*args):
    return subprocess.run([*map(str, args)], capture_output=True, check=True, timeout=300).stdout


def streams(path):
    found = tool("ffprobe", "-of", "json", "-show_streams", f"file:{path}")
    return json.loads(found)["streams"]


def decode(path):
    """Frames as an array of [frame, row from the top, column, RGBA]."""
    stream = streams(path)[0]
    # Only libvpx reads WebM's alpha.
    decoder = ["-c:v", "libvpx-vp9"] if stream["codec_name"] == "vp9" else []
    exact = ["-sws_flags", "bicubic+accurate_rnd+full_chroma_int", "-vsync", "passthrough"]
    as_raw = ["-f", "rawvideo", "-pix_fmt", "rgba", "-"]
    raw = tool("ffmpeg", "-nostdin", *decoder, "-i", f"file:{path}", *exact, *as_raw)
    return frames_of(raw, (stream["width"], stream["height"]))


def frames_of(raw, size):
    return np.frombuffer(raw, np.uint8).reshape(-1, size[1], size[0], 4).astype(int)


def sound_of(path):
    """Mono samples from -1 to 1, 8000 a second."""
    as_raw = ["-ac", 1, "-ar", 8000, "-f", "f32le", "-"]
    return np.frombuffer(tool("ffmpeg", "-nostdin", "-i", f"file:{path}", *as_raw), np.float32)

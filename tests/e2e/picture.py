"""Ways to set up and measure rendered pictures."""

import json
from pathlib import Path

import numpy as np
from program import render


def script(*cues):
    """The options that play (time, address, args...) cues."""
    lines = (json.dumps({"at": at, "address": to, "args": args}) for at, to, *args in cues)
    Path("script.jsonl").write_text("\n".join(lines))
    return ["--script", "script.jsonl"]


def still(look, settings, *args, size=(480, 270)):
    """One frame with the cycle off, as floats."""
    settings = {"/cycle/on": 0, **settings}
    return render("--look", look, *args, size=size, settings=settings)[0].astype(float)


def shrink(picture, factor):
    height, width = picture.shape[0] // factor, picture.shape[1] // factor
    return picture.reshape(height, factor, width, factor, -1).mean(axis=(1, 3))


def psnr(a, b):
    return 10 * np.log10(255**2 / np.mean((a - b) ** 2))


def centroid(weights):
    """(x, y) in pixels from the top left."""
    rows, columns = np.indices(weights.shape)
    return np.array([(columns * weights).sum(), (rows * weights).sum()]) / weights.sum()


def runs(flags):
    """The slices over which `flags` is true."""
    edges = np.flatnonzero(np.diff(np.concatenate([[0], flags, [0]])))
    return [slice(start, end) for start, end in edges.reshape(-1, 2)]

"""What must hold for all the shipped looks: no seams, proper alpha, and no flashing."""

import random
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from flash_counter import flashing_area
from picture import script
from program import ROOT, render, run, set_options

LOOKS = ["blur", "chroma", "shafts", "tubes"]
HELD = {"/cycle/on": 0, "/crossfade_sec": 0}
# Each look, on a dark wall and a pale one where it has both, with that wall's colour.
WALLS = [
    ("blur", "ultraviolet", "faf7ff"),
    ("blur", "ember", "000000"),
    ("chroma", "peach_steel", "1c2133"),
    ("chroma", "blush_sky", "f7e6eb"),
    ("shafts", "chapel", "07030a"),
    ("shafts", "eclipse", "050208"),
    ("tubes", "motel", "0b080e"),
]


def copy_without_regions(folder):
    shutil.copytree(ROOT / "shaders", folder)
    for path in Path(folder).rglob("*.frag"):
        path.write_text(re.sub(r"once vec4 region\b", "once vec4 unused", path.read_text()))


@pytest.mark.parametrize("size", [(600, 120), (97, 161)], ids=["strip", "tall"])
def test_regions_leave_no_seam_at_small_and_odd_sizes(size):
    dice = random.Random(size[0])
    cues = []
    for n in range(32):
        scale = 1 if n % 8 == 0 else dice.uniform(0.25, 1)
        word = dice.choice(["hello", "monkey", "I", "jump all night long"])
        cues += [(n, "/look", LOOKS[n // 8]), (n, "/output/scale", scale), (n, "/word", word)]
    options = [*script(*cues), "--at", 0.9, "--fps", 1, "--seconds", 32]
    copy_without_regions("whole")
    quick, whole = (
        render(*options, *folder, size=size, settings=HELD).astype(int)
        for folder in ([], ["--shaders", "whole"])
    )
    assert np.abs(quick - whole).max() < 24


def on_each_wall(*args, settings=None):
    """One RGBA frame for each of WALLS."""
    cues = []
    for n, (look, palette, _) in enumerate(WALLS):
        cues += [(3 * n, "/look", look), (3 * n, f"/{look}/palette", palette)]
    # The texture of a wall leaves with it, so these walls have none.
    plain = {
        "/chroma/{mottle,sheen,wall_drift,grain}": 0,
        "/chroma/vignette": 1,
        "/tubes/relief": 0,
    }
    options = set_options({**HELD, "/word": "on", "/*/face/size": 0.2, **plain, **(settings or {})})
    options += [*script(*cues), "--at", 2.5, "--fps", 1, "--seconds", 3 * len(WALLS), *args]
    raw = run("render", "-o", "-", "--size", "320x180", *options).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, 180, 320, 4)[::3].astype(float)


def test_a_transparent_picture_over_its_wall_is_the_opaque_one():
    pairs = zip(WALLS, on_each_wall(), on_each_wall("--transparent"), strict=True)
    for (look, palette, wall), opaque, clear in pairs:
        alpha = clear[..., 3:] / 255
        layered = clear[..., :3] * alpha + np.array([*bytes.fromhex(wall)]) * (1 - alpha)
        error = np.abs(layered - opaque[..., :3])
        assert error.mean() < 2, palette
        assert error.max() < 24, palette
        assert alpha.max() > 0.94, palette
        if look != "shafts":  # whose beams cross the whole picture
            assert not alpha[:, np.r_[:20, -20:0]].any(), palette
        assert alpha.mean() < 0.2, palette


def test_colour_never_exceeds_alpha():
    """A render mends that on its way out, so an effect shows the excess from inside."""
    Path("shaders/excess.frag").write_text(
        "uniform sampler2D picture;\n"
        "void main() { vec4 c = texture(picture, uv); frag_color = vec4(c.rgb - c.a, 1.0); }"
    )
    settings = {"/fx/1/shader": "excess", "/disperse/amount": 0.3}
    frames = on_each_wall("--transparent", settings=settings)
    assert frames[..., 3].min() == 255
    assert frames[..., :3].max() <= 1


@pytest.mark.parametrize("look", LOOKS)
def test_a_burst_on_every_beat_is_no_flash_hazard(look):
    """Long enough to take in a change of word, and with the limiter there to say if it steps in."""
    options = ["--look", look, *set_options({"/disperse/every": 1, "/tempo/bpm": 150})]
    done = run("render", "-o", "-", "--size", "96x54", "--fps", 30, "--seconds", 5, *options)
    assert done.stderr == ""
    frames = np.frombuffer(done.stdout, np.uint8).reshape(-1, 54, 96, 4)[..., :3]
    assert flashing_area(frames, 30) < 0.2

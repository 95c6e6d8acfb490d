"""The shipped patches and examples really run."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from picture import script, still
from program import ROOT, render, run, wait_for

EXAMPLES = ROOT / "examples"
ON_BLACK = ["embers", "floor", "listen", "neon", "prism"]
SHADERS = ["blur", "chroma", "shafts", "tubes", "kaleidoscope.frag", "slices.frag", "trails"]
PATCHES = sorted(path.stem for path in (ROOT / "patches").glob("*.json"))


def test_every_shipped_file_checks_without_a_warning():
    files = [
        *(ROOT / "patches" / f"{name}.json" for name in PATCHES),
        *(ROOT / "shaders" / name for name in SHADERS),
        *(EXAMPLES / name for name in ("drop.jsonl", "tour.txt", "shaders/sunset")),
    ]
    assert run("check", *files).stderr.splitlines() == [f"{file}: ok" for file in files]


@pytest.mark.parametrize("name", ON_BLACK)
def test_the_projector_patches_are_bright_words_on_black(name):
    picture = render(name)[0]
    assert picture[:10, 200:280].mean() < 8
    assert (picture.max(axis=2) > 200).mean() > 0.02


@pytest.mark.parametrize("look", ["blur", "chroma"])
def test_each_look_has_four_palettes_on_black(look):
    names = {"blur": "neon ember glacier aurora", "chroma": "prism sodium laser abyss"}[look]
    cues = [(n, f"/{look}/palette", name) for n, name in enumerate(names.split())]
    options = ["--look", look, "--reduced-motion", *script(*cues), "--fps", 1, "--seconds", 4]
    frames = render(*options, settings={"/word": ""})
    assert frames.shape[0] == 4
    assert not frames.any()


def test_no_shipped_patch_sets_off_the_flash_limiter():
    cues = script(*((3 * n, "/patch/load", name) for n, name in enumerate(PATCHES)))
    timing = ["--fps", 15, "--seconds", 3 * len(PATCHES)]
    assert run("render", "-o", "-", "--size", "64x36", *cues, *timing).stderr == ""


def test_the_floor_patch_pumps_on_the_beat():
    frames = render("floor", "--at", 0.4, "--fps", 20, "--seconds", 1.3, size=(160, 90))
    rises = np.diff(frames.mean(axis=(1, 2, 3)))
    assert list(np.flatnonzero(rises > 1)) == [1, 11, 21]


def test_the_example_script_ends_on_its_last_word():
    played = render("--script", EXAMPLES / "drop.jsonl", "--at", 4.5)[0].max(axis=2) > 215
    wanted = render("floor", "--at", 4.5, settings={"/word": "drop"})[0].max(axis=2) > 215
    assert (played & wanted).sum() > 0.8 * (played | wanted).sum()


def test_the_example_look_answers_its_own_uniforms():
    folder = ("--shaders", EXAMPLES / "shaders")
    plain = still("sunset", {}, *folder)
    assert np.abs(plain - still("sunset", {"/sunset/stripes": 20}, *folder)).max() > 100
    assert plain[0, 0] == pytest.approx((0x14, 0x04, 0x2C), abs=8)


def test_each_step_of_the_lesson_draws_the_word():
    page = (ROOT / "docs" / "looks.md").read_text()
    flat, rippled, description, source, picture = re.findall(
        r"```(?:glsl|json) \S+\n(.*?)```", page, re.S
    )
    files = {"flat.frag": flat, "rippled.frag": rippled, "mine/look.json": description}
    files |= {"mine/source.frag": source, "mine/picture.frag": picture}
    Path("shaders/mine").mkdir()
    for name, text in files.items():
        Path("shaders", name).write_text(text)
    for look in ("flat", "rippled", "mine"):
        assert 0.02 < (still(look, {"/word": "make"})[..., 0] > 200).mean() < 0.2
    assert np.abs(still("mine", {}) - still("mine", {"/mine/wave": 0.08})).max() > 200


def test_the_example_performance_plays_through(play):
    player = play()
    subprocess.run([EXAMPLES / "perform.sh", str(player.port), "0"], check=True)
    wait_for(lambda: player.get("/word") == "thank you")
    assert player.get("/status/patch") == "floor"
    assert player.get("/status/error") == ""

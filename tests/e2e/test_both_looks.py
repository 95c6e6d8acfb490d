"""What must hold for the picture of blur and of chroma."""

import json

import numpy as np
import pytest
from picture import psnr, script, shrink, still
from program import render, run

pytestmark = pytest.mark.parametrize("look", ["blur", "chroma"])
TINY = (160, 90)
DAYS = 3 * 24 * 3600
# Everything at once: part way through a slow dissolve, dispersed, and under a moving pointer.
BUSY = {
    "/cycle/on": 0,
    "/blur/morph_sec": 8,
    "/disperse/amount": 0.3,
    "/pointer": "0.2,0.4",
    "/pointer/lag": 1,
    "/chroma/light": 0.3,
    "/chroma/dof": 1.5,
}


@pytest.mark.parametrize("at", [0, 1.36])
def test_the_picture_is_the_same_at_720p_and_4k(look, at):
    def scaled(factor):
        settings = {f"/{look}/grain": 0, "/cycle/on": 1}
        return shrink(still(look, settings, "--at", at, size=(640 * factor, 360 * factor)), factor)

    assert psnr(scaled(2), scaled(6)) >= 36


@pytest.mark.parametrize(("width", "height"), [(1280, 360), (640, 720)], ids=["wide", "tall"])
def test_the_same_letters_have_the_same_glow_in_any_shape_of_picture(look, width, height):
    def middle(width, height):
        settings = {f"/{look}/grain": 0, "/chroma/wall": "0,0,0", "/chroma/{shimmer,spectral}": 0}
        settings |= {"/word": "on", f"/{look}/face/size": 0.4 * 360 / height}
        settings[f"/{look}/face/baseline"] = 0.5 + 40 / height
        left, top = (width - 640) // 2, (height - 360) // 2
        return still(look, settings, size=(width, height))[top : top + 360, left : left + 640]

    assert psnr(middle(640, 360), middle(width, height)) >= 36


def test_the_grain_has_no_structure(look):
    def picture(grain):
        settings = {"/word": "", f"/{look}/grain": grain}
        settings |= {"/blur/paper": "0.5,0.5,0.5", "/chroma/wall": "0.5,0.5,0.5"}
        return still(look, settings, "--at", 1234.5, size=(1024, 640))[..., 1]

    grain = picture(0.4) - picture(0)
    assert grain.std() > 3
    power = np.abs(np.fft.rfft2(grain - grain.mean())) ** 2
    # In white noise the strongest of N frequencies is about ln N, here 13, times the mean.
    assert power.max() < 20 * power.mean()
    likeness = np.fft.irfft2(power).ravel()
    assert np.abs(likeness[1:]).max() < 0.01 * likeness[0]


def test_only_chromas_grain_moves(look):
    settings = {"/word": "", f"/{look}/grain": 0.5, "/blur/paper": "0.5,0.5,0.5"}
    frames = render("--look", look, "--seconds", 2 / 60, settings=settings).astype(float)
    change = (frames[1] - frames[0]).std()
    assert change > 3 if look == "chroma" else change == 0


def test_the_frame_rate_makes_no_difference(look):
    cues = script((0.13, "/pointer", 0.2, 0.6), (0.31, "/word", "drop"), (0.52, "/disperse"))
    slow, fast = (
        render("--look", look, *cues, "--fps", fps, "--seconds", 1, size=TINY) for fps in (10, 60)
    )
    assert np.array_equal(slow, fast[::6])


@pytest.mark.parametrize("at", [DAYS, 7100 - 0.25], ids=["after days", "as time wraps"])
def test_motion_stays_smooth(look, at):
    settings = {"/cycle/on": 0, f"/{look}/grain": 0, "/blur/breathe": 0.8, "/blur/breathe_rate": 3}
    frames = render("--look", look, "--at", at, "--seconds", 0.5, size=TINY, settings=settings)
    steps = np.abs(np.diff(frames.astype(float), axis=0)).mean(axis=(1, 2, 3))
    assert steps.min() > 0
    assert np.abs(np.diff(steps)).max() < 0.35 * steps.max()


def parameters(look):
    rows = json.loads(run("params", "--json").stdout)
    return [r for r in rows if r["address"].startswith(f"/{look}/") and r["kind"] == "patch"]


def other_values(row):
    """Values to try, as lists of arguments: for numbers, each end of the range."""
    if row["type"] == "text":
        return [["Noto Serif"]]
    if row["type"] in ("choice", "texts"):
        return [["neon" if row["address"].startswith("/blur") else "prism"]]
    if row["type"] == "color":
        return [[0.1, 0.9, 0.1]]
    return [[row[end]] * np.size(row["default"]) for end in ("max", "min")]


def dead_parameters(look, rows, settings, opening, setting_up=lambda address: []):
    """Plays a show twice. In one, each odd frame tries a value, which the next frame undoes."""
    trials = [(row["address"], value) for row in rows for value in other_values(row)]
    plain, changes = list(opening), []
    for n, (address, value) in enumerate(trials):
        at = 3.6 + 2 * n / 1000
        plain += [(at, *cue) for cue in setting_up(address)]
        changes += [(at + 0.001, address, *value), (at + 0.0015, "/reset", address)]
    options = ["--look", look, "--at", 3.6, "--fps", 1000, "--seconds", len(trials) / 500]
    options += ["--set", "/output/flash_limit=0"]  # trials this quick are flashes
    before, after = (
        render(*options, *script(*cues), size=TINY, settings=settings).astype(int)
        for cues in (plain, plain + changes)
    )
    difference = np.abs(after - before).max(axis=(1, 2, 3))
    assert not difference[::2].any()
    alive = {
        address for (address, _), most in zip(trials, difference[1::2], strict=True) if most > 1
    }
    return {row["address"] for row in rows} - alive


def needs_its_own_show(row):
    """Those that act over time, or that the busy state below depends on."""
    timed = ("_rate", "_sec", "/hold_ms", "/hold_scale", "/palette", "/palette_cycle", "/font")
    return row["address"].endswith(timed) or row["address"] in BUSY


def test_every_parameter_changes_the_picture(look):
    rows = [r for r in parameters(look) if not needs_its_own_show(r)]
    rows = [r for r in rows if "/palettes/" not in r["address"]]
    assert len(rows) > 50
    opening = [(3.2, "/pointer", 1, 0.6)] + [(0, "/word", "monkey")] * (look == "blur")
    assert dead_parameters(look, rows, BUSY, opening) == set()


def test_every_palette_field_changes_the_picture(look):
    def choose(address):
        return [(f"/{look}/palette", address.split("/")[3])]

    rows = [r for r in parameters(look) if "/palettes/" in r["address"]]
    assert len(rows) >= 60
    assert dead_parameters(look, rows, {"/output/reduced_motion": 1}, [], choose) == set()


def test_the_other_parameters_change_a_running_show(look):
    def show(settings):
        cues = script((0, "/pointer", 0.4, 0.5), (0.2, "/disperse"))
        options = ["--look", look, *cues, "--at", 0.3, "--fps", 6, "--seconds", 1.5]
        return render(*options, size=TINY, settings={"/words": "boom,poof", **settings}).astype(int)

    base = show({})
    for row in filter(needs_its_own_show, parameters(look)):
        shows = (show({row["address"]: ",".join(map(str, v))}) for v in other_values(row))
        assert any(np.abs(other - base).max() > 1 for other in shows), row["address"]

"""The pictures of the neon sign and of the beams."""

import json

import numpy as np
import pytest
from picture import centroid, psnr, runs, script, shrink, still
from program import render, run

TINY = (160, 90)
both = pytest.mark.parametrize("look", ["shafts", "tubes"])


def film(look, settings, *cues, at=0, fps=10, seconds=1, size=TINY):
    timing = ["--at", at, "--fps", fps, "--seconds", seconds]
    settings = {"/cycle/on": 0, **settings}
    frames = render(
        "--look", look, *(script(*cues) if cues else []), *timing, size=size, settings=settings
    )
    return frames.astype(float)


@pytest.mark.parametrize(("word", "first"), [("oooo", 0), ("םםםם", 3)], ids=["latin", "hebrew"])
def test_tubes_strike_one_by_one_in_reading_order(word, first):
    settings = {"/word": "", "/tubes/{frame,stutter}": 0}
    frames = film("tubes", settings, (0.1, "/word", word), fps=20, seconds=1.5, size=(320, 180))
    hot = frames.min(axis=3) > 170
    letters = runs(hot[-1].any(axis=0))
    struck = [hot[:, :, letter].any(axis=(1, 2)).argmax() for letter in letters]
    assert len(set(struck)) == 4
    assert struck == sorted(struck, reverse=first > 0)


def test_the_frame_surrounds_the_word_and_its_light_goes_round_once_a_bar():
    frames = film("tubes", {"/tubes/hum": 0}, fps=2, seconds=2.5, size=(320, 180))
    red, green, blue = frames[0].transpose(2, 0, 1)
    border = np.argwhere((blue > 200) & (green > red + 40))
    letters = np.argwhere((red > 200) & (red > green + 60))
    assert (border.min(axis=0) < letters.min(axis=0) - 5).all()
    assert (border.max(axis=0) > letters.max(axis=0) + 5).all()
    assert np.abs(frames[1] - frames[0]).max() > 40
    assert np.abs(frames[4] - frames[0]).max() <= 1


def test_beams_fall_away_from_the_pointer():
    cues = [(n * 3, "/pointer", *at) for n, at in enumerate([(0.1, 0.5), (0.9, 0.5), (0.5, 0.05)])]
    frames = film("shafts", {}, *cues, at=1, fps=1, seconds=7)[::3]
    left, right, below = (centroid(frame.mean(axis=2)) / TINY for frame in frames)
    assert left[0] > 0.55
    assert right[0] < 0.45
    assert below[1] < 0.42


def test_a_backlight_turns_bright_letters_into_silhouettes():
    through, behind = film("shafts", {}, (0.5, "/shafts/backlight", 1), fps=1, seconds=2)
    letters = through.min(axis=2) > 225
    assert letters.mean() > 0.03
    assert behind[letters].mean() < 30
    assert np.percentile(behind.max(axis=2), 97) > 180


@both
def test_a_disperse_brightens_it_and_no_word_fades_it_to_the_wall(look):
    cues = [(0.05, "/disperse/amount", 1), (0.95, "/disperse/amount", 0), (2, "/word", "")]
    frames = film(look, {f"/{look}/wall": "0,0,0"}, *cues, seconds=3.6)
    light = frames.mean(axis=(1, 2, 3))
    assert light[9] > 1.3 * light[0]
    assert -np.diff(light[20:]).min() < 0.3 * light[20]
    assert not frames[-1].any()


@both
def test_it_is_the_same_picture_at_any_size(look):
    small, large = (still(look, {"/*/grain": 0}, size=(480 * n, 270 * n)) for n in (1, 3))
    assert psnr(small, shrink(large, 3)) > 32


@both
def test_it_moves_smoothly_as_time_and_the_beat_wrap(look):
    # At this tempo, beat 4096 falls at 7100 s.
    settings = {"/tempo/bpm": 4096 * 60 / 7100, "/*/grain": 0}
    frames = film(look, settings, at=7099.5, fps=10)
    steps = np.abs(np.diff(frames, axis=0)).mean(axis=(1, 2, 3))
    assert 0.5 * steps.max() < steps.min()


@both
def test_every_number_changes_the_picture(look):
    """Each odd frame tries the far end of one range, part way through a change of word."""
    rows = [
        row
        for row in json.loads(run("params", "--json").stdout)
        if row["address"].rpartition("/")[0] == f"/{look}" and row["type"] == "float"
        if not row["address"].endswith(("_rate", "_sec", "_ms", "/bass", "/dof_reach"))
    ]
    cues = [(0, "/word", "strike"), (5, "/pointer", 0.3, 0.4), (0, "/disperse/amount", 0.3)]
    settings = {f"/{look}/morph_sec": 8, "/output/flash_limit": 0}
    dead = {row["address"] for row in rows}
    for at in (0.1, 5.6):
        trials = []
        for n, row in enumerate(rows):
            far_end = max(row["min"], row["max"], key=lambda end: abs(end - row["default"]))
            trials += [(at + (2 * n + 0.5) / 1000, row["address"], far_end)]
            trials += [(at + (2 * n + 1.5) / 1000, "/reset", row["address"])]
        frames = film(look, settings, *cues, *trials, at=at, fps=1000, seconds=len(rows) / 500)
        changes = np.abs(frames[1::2] - frames[::2]).max(axis=(1, 2, 3))
        dead -= {row["address"] for row, most in zip(rows, changes, strict=True) if most > 3}
    assert len(rows) > 12
    assert not dead

"""The claims of the blur look, measured in its pixels."""

import numpy as np
import pytest
from picture import centroid, runs, script, still
from program import render

# A grey ramp and pure green ink, so that a pixel tells its glow and its ink apart.
PLAIN = {
    "/blur/stop_0": "0,0,0",
    "/blur/stop_1": "0.22,0.22,0.22",
    "/blur/stop_2": "0.46,0.46,0.46",
    "/blur/stop_3": "0.72,0.72,0.72",
    "/blur/paper": "1,1,1",
    "/blur/ink": "0,1,0",
    "/blur/ink_opacity": 1,
    "/blur/{ink_tint,ink_edge,grain,breathe,drift,paper_tint}": 0,
}


def ink(picture):
    return (picture[..., 1] - picture[..., 0]) / 255


def glow(picture):
    """Where there is no ink."""
    return 1 - picture[..., 0] / 255


def dissolve(before, after, **more):
    """41 frames, from the start of a dissolve to its end."""
    options = [*script((0, "/word", after)), "--fps", 50, "--seconds", 0.82]
    return render(*options, settings={**PLAIN, "/word": before, **more}).astype(float)


def halfway(amounts):
    """The frame, with its fraction, at which a rising or falling amount is half done."""
    done = np.maximum.accumulate((amounts - amounts[0]) / (amounts[-1] - amounts[0]))
    return np.interp(0.5, done, np.arange(len(done)))


def letter_times(frames, whole):
    letters = runs(ink(whole).max(axis=0) > 0.5)
    return [halfway(ink(frames)[:, :, letter].sum(axis=(1, 2))) for letter in letters]


def test_letters_leave_and_arrive_from_left_to_right():
    leaving, arriving = dissolve("hello", ""), dissolve("", "hello")
    for times in letter_times(leaving, leaving[0]), letter_times(arriving, arriving[-1]):
        assert len(times) == 5
        assert np.all(np.diff(times) > 0.3)


def test_hebrew_dissolves_from_right_to_left():
    frames = dissolve("שלום", "")
    times = letter_times(frames, frames[0])
    assert len(times) == 4
    assert np.all(np.diff(times) < 0)


def test_no_spread_takes_all_letters_together():
    frames = dissolve("hello", "", **{"/blur/letter_spread": 0})
    assert np.ptp(letter_times(frames, frames[0])) < 2.5


def halo_and_ink_times(frames):
    beside_the_word = ink(frames).max(axis=0) < 0.01
    halo = glow(frames)[:, beside_the_word].sum(axis=1)
    return halfway(halo), halfway(ink(frames).sum(axis=(1, 2)))


def test_the_halo_arrives_before_its_letters():
    halo, letters = halo_and_ink_times(dissolve("", "hello"))
    assert halo < letters - 4


def test_the_halo_lingers_after_its_letters():
    halo, letters = halo_and_ink_times(dissolve("hello", ""))
    assert halo > letters + 4


def test_the_middle_of_a_dissolve_is_almost_pure_glow():
    frames = dissolve("hello", "pookie")
    inked = ink(frames).sum(axis=(1, 2))
    middle = inked.argmin()
    assert 17 <= middle <= 23
    assert inked[middle] < 0.15 * inked[0]
    assert glow(frames[middle]).sum() > 0.9 * glow(frames[0]).sum()


def test_light_falls_to_the_lower_right():
    cast = still("blur", {**PLAIN, "/word": "o"}, size=(1102, 620))
    level = still("blur", {**PLAIN, "/word": "o", "/blur/cast_?": 0}, size=(1102, 620))
    outside = ink(level) < 0.01
    right, down = centroid(glow(cast) * outside) - centroid(glow(level) * outside)
    assert down > 1
    assert right / down == pytest.approx(0.38 / 0.92, abs=0.15)


def test_the_halo_is_wider_at_the_ends_of_the_word():
    def reaches(dof):
        picture = still("blur", {**PLAIN, "/word": "lllllllll", "/blur/dof": dof})
        letters = runs(ink(picture).max(axis=0) > 0.5)
        return [(glow(picture[:, letters[i].start + 3]) > 0.08).sum() for i in (0, 4, 8)]

    left, middle, right = reaches(2.5)
    assert min(left, right) > 1.1 * middle
    left, middle, right = reaches(1)
    assert max(left, right) <= middle


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"/word": "I"},
        {"/blur/dof": 4, "/blur/dof_reach": 2},
        {"/blur/spacing_?": 6},
        {"/blur/spacing_?": 6, "/blur/spacing_1": 1, "/word": "I"},
    ],
    ids=str,
)
def test_the_halo_falls_away_with_no_ghosts_or_seams(settings):
    picture = still("blur", {**PLAIN, "/word": "lHl", **settings}, size=(1102, 620))
    letters = runs(ink(picture).max(axis=0) > 0.01)
    across = glow(picture[290:330]).mean(axis=0) * 255
    for outward in across[letters[-1].stop + 1 :], across[: letters[0].start - 1][::-1]:
        assert outward[0] > 50
        assert np.max(outward - np.minimum.accumulate(outward)) < 0.6
        assert np.abs(np.diff(outward[8:], 2)).max() < 1.5


def test_the_far_halo_has_no_bands():
    # Averaged over a few pixels, a dithered slope passes between the 8-bit steps.
    picture = still("blur", {**PLAIN, "/blur/dof": 1}, size=(1920, 1080))
    slope = picture[:, 900:1020, 0].mean(axis=1)[:300]
    faint = slope[(slope > 250) & (slope < 254.5)]
    assert len(faint) > 40
    assert np.mean(np.abs(faint - np.round(faint)) > 0.15) > 0.5


def test_the_ramp_runs_through_its_stops_to_the_paper():
    picture = still("blur", {"/blur/grain": 0}).reshape(-1, 3)
    for color in (0xFF, 0x3B, 0xD4), (0xFF, 0xCF, 0x4D), (0xFA, 0xF7, 0xFF):
        assert (np.abs(picture - color).max(axis=1) < 6).sum() > 100
    darkest = picture[picture.sum(axis=1).argmin()]
    assert darkest[2] > darkest[0] + 40 > 70, "the letters are violet ink, not black"


def test_the_pointer_bends_only_the_letters_near_it():
    rest = ink(still("blur", {**PLAIN, "/word": "monkey"}))
    bent = ink(still("blur", {**PLAIN, "/word": "monkey", "/pointer": "0.25,0.5"}))
    moved = np.abs(bent - rest)
    assert moved[:, :200].sum() > 300
    assert moved[:, 320:].max() < 0.05


def test_a_moving_pointer_drags_the_letters_along():
    def ink_centre(drag):
        settings = {**PLAIN, "/pointer": "0.1,0.5", "/pointer/lag": 0.3, "/blur/warp_drag": drag}
        return centroid(ink(still("blur", settings, *script((0, "/pointer", 1, 0.5)), "--at", 0.2)))

    right, down = ink_centre(1) - ink_centre(0)
    assert right > 2
    assert abs(down) < 0.3 * right


def test_a_disperse_melts_the_letters_into_a_swelling_halo_and_back():
    options = [*script((0, "/disperse")), "--fps", 25, "--seconds", 0.64]
    frames = render(*options, settings={**PLAIN, "/cycle/on": 0}).astype(float)
    rest, peak, after = frames[0], frames[6], frames[-1]
    assert ink(peak).sum() < 0.02 * ink(rest).sum()
    assert glow(peak).sum() > 1.3 * glow(rest).sum()
    assert np.array_equal(after, rest)

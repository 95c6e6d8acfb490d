"""The pictures of trails, slices and kaleidoscope."""

from pathlib import Path

import numpy as np
import pytest
from picture import script
from program import run, set_options

SPOT = """
uniform float on = 1.0; // [0, 1] Whether the spot shows
uniform float paper = 0.0; // [0, 1] The wall's grey
void main()
{
    float spot = on * step(abs(uv.x - 0.55), 0.05) * step(abs(uv.y - 0.5), 0.2);
    frag_color = mix(vec4(vec3(paper * wall_opacity), 0.0), vec4(1.0 - paper, 0.5, 0.0, 1.0), spot);
}
"""


def film(effect, settings, *args, fps=10, seconds=1):
    """RGBA frames of an upright bar, right of the middle, through an effect."""
    Path("shaders/spot.frag").write_text(SPOT)
    options = ["--look", "spot", *set_options({"/fx/1/shader": effect, **settings}), *args]
    options += ["--size", "160x90", "--fps", fps, "--seconds", seconds]
    raw = run("render", "-o", "-", *options).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, 90, 160, 4).astype(float)


def test_trails_are_the_same_at_any_frame_rate():
    slow, fast = (film("trails", {}, fps=fps, seconds=1.05)[fps] for fps in (20, 60))
    assert fast[:, 98:, :3].max() > 100
    assert np.abs(slow - fast).mean() < 0.15 * fast[..., :3].mean()


@pytest.mark.parametrize("wall", ["dark", "pale", "none"])
def test_a_trail_blows_downwind_and_then_leaves_nothing(wall):
    settings = {"/fx/1/zoom": 0, "/fx/1/wind": "-0.5,0", "/fx/1/seconds": 0.3}
    settings |= {"/spot/paper": int(wall == "pale"), "/output/transparent": int(wall == "none")}
    frames = film("trails", settings, *script((1, "/spot/on", 0)), seconds=4)
    changed = np.abs(frames - frames[0, 0, 0]).max(axis=3)
    assert changed[9, 45, 72] > 40
    assert not changed[9, :, 100:].any()
    assert changed[11].max() > 40
    assert not changed[-1].any()


def test_slices_tear_on_each_beat_and_mend_between():
    frames = film("slices", {}, "--transparent", fps=4, seconds=1.25)
    whole = film("none", {}, "--transparent", fps=1)[0]
    torn = np.abs(frames - whole).max(axis=(1, 2, 3)) > 100
    assert list(torn) == [True, False, True, False, True]
    assert np.array_equal(frames[1], whole)
    assert not np.array_equal(frames[0], frames[2])
    # Strips only slide, so each row keeps as much of the bar as it had.
    assert frames[0, ..., 3].sum(axis=1) == pytest.approx(whole[..., 3].sum(axis=1), abs=8)


def test_a_kaleidoscope_is_mirrored_and_keeps_alpha():
    settings = {"/fx/1/mirrors": 4, "/fx/1/wander": 0}
    alpha = film("kaleidoscope", settings, "--transparent", fps=1)[0, :, 35:125, 3]
    assert 0.02 < (alpha > 128).mean() < 0.6
    assert alpha[0, 0] == 0
    for mirrored in (alpha[::-1], alpha[:, ::-1], alpha.T):
        assert np.abs(alpha - mirrored).mean() < 0.5

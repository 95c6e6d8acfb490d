"""The output stage: where the picture lies, how bright it may be, and the test card."""

import random
from pathlib import Path

import numpy as np
import pytest
from picture import script
from program import render

SIZE = (128, 64)
CORNERS = ("bottom_left", "bottom_right", "top_right", "top_left")
# Red and green are the place, and blue is the width that it was drawn at.
PLACES = "void main() { frag_color = vec4(uv, resolution.x / 255.0, 1.0); }"


def draw(settings, shader=PLACES, *args, size=SIZE):
    Path("shaders/probe.frag").write_text(shader)
    return render("--look", "probe", *args, size=size, settings=settings).astype(int).squeeze()


def test_turns_and_flips_move_whole_pixels():
    wide, tall = draw({}), draw({}, size=SIZE[::-1])
    for turns in range(4):
        expected = np.rot90(tall if turns % 2 else wide, -turns)
        flip_x, flip_y = turns in (1, 2), turns in (2, 3)
        settings = {"rotate": 90 * turns, "flip_x": int(flip_x), "flip_y": int(flip_y)}
        picture = draw({f"/output/{name}": value for name, value in settings.items()})
        assert np.array_equal(picture, expected[:: 1 - 2 * flip_y, :: 1 - 2 * flip_x])


def test_a_rectangle_holds_the_picture_drawn_at_its_size():
    picture = draw({"/output/rect": "10 6 50 20"})
    assert np.array_equal(picture[6:26, 10:60], draw({}, size=(50, 20)))
    picture[6:26, 10:60] = 0
    assert not picture.any()
    assert np.array_equal(draw({"/output/rect": "28 0 0 0"})[:, 28:], draw({}, size=(100, 64)))
    assert not draw({"/output/rect": "500 500 0 0"}).any()


def homography(corners):
    """From a place on the output to a place in the picture."""
    rows = []
    for (x, y), (u, v) in zip(corners, [(0, 0), (1, 0), (1, 1), (0, 1)], strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y, -u], [0, 0, 0, x, y, 1, -v * x, -v * y, -v]]
    return np.linalg.svd(np.array(rows))[2][-1].reshape(3, 3)


def test_a_corner_pin_is_a_true_perspective():
    dice = random.Random(4)
    pins = [
        [(abs(x - dice.uniform(0, 0.24)), abs(y - dice.uniform(0, 0.24))) for x, y in square]
        for square in [[(0, 0), (1, 0), (1, 1), (0, 1)], [(1, 0), (0, 0), (0, 1), (1, 1)]] * 3
    ]
    cues = [
        (frame, f"/output/corner/{name}", *place)
        for frame, pin in enumerate(pins)
        for name, place in zip(CORNERS, pin, strict=True)
    ]
    pictures = draw({}, PLACES, *script(*cues), "--fps", 1, "--seconds", len(pins))
    rows, columns = np.indices(SIZE[::-1]) + 0.5
    places = np.stack([columns / SIZE[0], 1 - rows / SIZE[1], np.ones_like(rows)], -1)
    for pin, picture in zip(pins, pictures, strict=True):
        mapped = places @ homography(pin).T
        uv = mapped[..., :2] / mapped[..., 2:]
        from_middle = np.abs(uv - 0.5).max(-1)
        assert np.abs(picture[..., :2] - uv * 255)[from_middle < 0.48].max() < 2
        assert not picture[from_middle > 0.52].any()
        assert ((picture[..., 2] > 20) & (picture[..., 2] < 108)).sum() > 50, "smooth edges"


def test_a_dented_pin_stays_within_its_corners():
    picture = draw({"/output/corner/top_right": "0.3 0.3"})
    assert picture[60, 4].any()
    assert not picture[:28, 72:].any()


@pytest.mark.parametrize(
    "color", ["vec4(1e30)", "vec4(1.0 / disperse)", "vec4(9.0, 9.0, 9.0, -4.0)"]
)
def test_level_cap_and_blackout_hold_whatever_a_shader_does(color):
    cues = (1, "/output/brightness", 0.5), (2, "/master/level", 0.5), (3, "/master/blackout", 1)
    shader = f"void main() {{ frag_color = {color}; }}"
    frames = draw({}, shader, *script(*cues), "--fps", 1, "--seconds", 4)
    assert [(frame.min(), frame.max()) for frame in frames] == [(n, n) for n in (255, 128, 64, 0)]


def test_the_test_card_shows_its_edges_and_its_top_left_and_yields_to_a_blackout():
    cues = (1, "/master/blackout", 1)
    options = (*script(cues), "--fps", 1, "--seconds", 2)
    card, black = draw({"/output/test_card": 1}, PLACES, *options, size=(320, 180))
    assert (card[[0, -1]] == 255).all()
    assert (card[:, [0, -1]] == 255).all()
    assert [tuple(card[y, x]) == (255, 0, 0) for y in (5, -6) for x in (5, -6)] == [1, 0, 0, 0]
    assert not black.any()

"""The claims of the chroma look, measured in its pixels."""

import numpy as np
import pytest
from picture import centroid, script, still
from program import render

CLEAN = {"/chroma/grain": 0}
CARD = (1102, 620)


def letters(settings=None, *args, size=(480, 270)):
    """How much of each pixel the crisp word covers."""
    bare = {**CLEAN, "/chroma/bloom": 0, "/chroma/wall": "0,0,0", "/chroma/light": 0}
    picture = still("chroma", {**(settings or {}), **bare}, *args, size=size)[..., 0]
    return picture / picture.max()


def likeness(colors, tint):
    """The cosine between each colour's hue and the tint's."""
    hues = colors - colors.mean(axis=-1, keepdims=True)
    hue = np.subtract(tint, np.mean(tint))
    return hues @ hue / (np.linalg.norm(hues, axis=-1) * np.linalg.norm(hue) + 1e-9)


def vivid(colors):
    return np.ptp(colors, axis=-1) > 40


@pytest.mark.parametrize("settings", [{}, {"/disperse/amount": 1}], ids=str)
def test_the_letters_are_not_flat_white(settings):
    picture = still("chroma", {**CLEAN, **settings}, size=CARD)
    bright = picture[picture.max(axis=2) >= 200]
    assert len(bright) > 50_000
    assert np.mean(bright.min(axis=1) >= 245) < 0.05


def test_the_letters_have_a_crisp_edge():
    covered = letters(size=CARD)
    edges = (covered[:, :-2] < 0.02) & (covered[:, 2:] > 0.98)

    def step_at_edges(settings):
        brightness = still("chroma", {**CLEAN, **settings}, size=CARD).mean(axis=2)
        return np.median((brightness[:, 2:] - brightness[:, :-2])[edges])

    assert step_at_edges({}) > 4 * step_at_edges({"/chroma/core": 0})


def test_warm_cool_and_fringe_each_show_round_the_letters():
    tints = {"warm": (1, 0, 0), "cool": (0, 0, 1), "fringe": (0, 1, 0)}
    settings = {f"/chroma/{name}": "{},{},{}".format(*tint) for name, tint in tints.items()}
    picture = still("chroma", {**CLEAN, **settings, "/word": "o", "/chroma/wall": "0,0,0"})
    middle = centroid(letters({"/word": "o"}))
    warm, fringe, cool = (centroid(picture[..., channel]) - middle for channel in range(3))
    along = (warm - cool) / np.linalg.norm(warm - cool)
    assert warm @ along > 3
    assert cool @ along < -3
    assert abs(np.cross(along, fringe - (warm + cool) / 2)) > 1.5


@pytest.mark.parametrize(
    ("index", "warm", "cool"),
    [
        (0, (1, 0.66, 0.5), (0.42, 0.6, 0.95)),
        (2, (0.78, 0.95, 0.2), (0.55, 0.3, 1)),
        (4, (1, 0.44, 0.5), (0.34, 0.72, 1)),
        (5, (1, 0.55, 0.42), (0.24, 0.36, 0.95)),
    ],
)
def test_halos_and_shadows_carry_the_palettes_own_colours(index, warm, cool):
    word = {"/word/index": index}
    halo = still("chroma", {**CLEAN, **word}, size=CARD)[letters(word, size=CARD) < 0.02]
    halo = halo[vivid(halo)]
    assert (likeness(halo, warm) > 0.9).sum() > 1500
    assert (likeness(halo, cool) > 0.9).sum() > 1500
    if index >= 4:
        assert (likeness(halo, (0, 1, 0)) > 0.5).sum() == 0, "no muddy green"


def test_on_a_light_wall_the_letters_are_pressed_to_a_tenth():
    word = {"/word/index": 4}
    picture = still("chroma", {**CLEAN, **word})
    wall = picture[40:60, 200:280].mean()
    assert picture[letters(word) > 0.99].mean() / wall == pytest.approx(0.1, abs=0.04)


def test_the_wall_eases_from_dark_to_light():
    options = ["--look", "chroma", *script((0, "/word/next")), "--seconds", 0.6]
    frames = render(*options, size=(160, 90), settings={"/word/index": 3})
    wall = frames[:, :15].mean(axis=(1, 2, 3))
    assert wall[-1] - wall[0] > 150
    assert np.abs(np.diff(wall)).max() < 0.2 * (wall[-1] - wall[0])


def test_the_wall_is_a_lit_surface():
    wall = still("chroma", {**CLEAN, "/word": ""}).mean(axis=2)
    assert wall[100:170, 200:280].mean() > 1.15 * wall[-20:, :20].mean()
    flat = still("chroma", {**CLEAN, "/word": "", "/chroma/mottle": 0}).mean(axis=2)
    assert (wall - flat).std() > 1


def test_neither_the_pointer_nor_time_moves_the_word():
    rest = letters()
    swept = script((0, "/pointer", 0.2, 0.5), (0.2, "/pointer", 0.7, 0.5))
    assert np.abs(letters(None, *swept, "--at", 0.25) - rest).max() < 0.01


def test_the_split_wanders_by_itself_and_not_with_the_pointer():
    def split(settings, at):
        pure = {"/chroma/warm": "1,0,0", "/chroma/cool": "0,0,1", "/chroma/wall": "0,0,0"}
        pure["/chroma/fringe"] = "0,1,0"
        picture = still("chroma", {**CLEAN, **pure, **settings}, "--at", at)
        return centroid(picture[..., 0]) - centroid(picture[..., 2])

    assert np.linalg.norm(split({}, 0) - split({}, 0.5)) > 3
    no_pool = {"/pointer": "0.9,0.1", "/chroma/pool_{bloom,spectral,ripple}": 0}
    assert np.array_equal(split(no_pool, 0.5), split({}, 0.5))


def test_the_pointer_opens_a_pool_of_light_that_settles_when_it_leaves():
    rest = still("chroma", CLEAN, "--at", 2)
    lifted = (still("chroma", {**CLEAN, "/pointer": "0.25,0.5"}, "--at", 2) - rest).mean(axis=2)
    assert lifted[90:180, 80:160].mean() > 10
    assert np.abs(lifted[:, 360:]).mean() < 0.2
    left = script((0, "/pointer", 0.25, 0.5), (0.5, "/pointer/on", 0))
    assert np.array_equal(still("chroma", CLEAN, *left, "--at", 2), rest)


def test_a_disperse_melts_the_core_and_spreads_the_light():
    covered = letters()
    rest, peak = (still("chroma", {**CLEAN, "/disperse/amount": n}).mean(axis=2) for n in (0, 1))
    assert np.abs(np.diff(peak)).max() < 0.4 * np.abs(np.diff(rest)).max()
    assert peak[covered < 0.02].mean() > 1.15 * rest[covered < 0.02].mean()

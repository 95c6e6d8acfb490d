"""The flash limiter, judged by a counter that is written apart from it."""

import random
from pathlib import Path

import numpy as np
import pytest
from desktop import Desktop, Window
from flash_counter import flashing_area, is_hazard
from picture import script
from PIL import Image
from program import render, run, wait_for

FPS = 30
# Two colours in turn, in a box at the bottom left. `drift` makes travelling bars of them.
STROBE = """uniform vec3 on = vec3(1.0);
uniform vec3 off = vec3(0.0);
uniform vec2 box = vec2(1.0);  // [0, 1]
uniform float hz = 7.5;        // [0, 30]
uniform float duty = 0.5;      // [0, 1]
uniform float drift = 0.0;     // [0, 10]
uniform bool smoothly = false;
void main()
{
    float phase = fract(time * hz + uv.x * drift + 0.01);
    float lit = smoothly ? 0.5 + 0.5 * sin(6.283 * phase) : float(phase < duty);
    frag_color = vec4(mix(off, on, all(lessThan(uv, box)) ? lit : 0.0), 1.0);
}"""


@pytest.fixture(autouse=True)
def strobe():
    Path("shaders/strobe.frag").write_text(STROBE)


def both(*args, seconds=2.5, size=(96, 54), settings=None):
    """The frames without the limiter, and with it as by default."""
    options = ("--fps", FPS, "--seconds", seconds, *args)
    return [
        render(*options, size=size, settings={**(settings or {}), **limit})
        for limit in ({"/output/flash_limit": 0}, {})
    ]


def strobing(**values):
    return both("--look", "strobe", settings={f"/strobe/{k}": v for k, v in values.items()})


def test_the_counter_knows_wcag():
    def flashes(on, off, frames_each, side=90):
        frames = np.full((FPS * 2, 90, 90, 3), off, np.uint8)
        frames[np.arange(FPS * 2) // frames_each % 2 == 0, :side, :side] = on
        return flashing_area(frames, FPS)

    assert flashes(255, 0, 4) == 1
    assert flashes(255, 0, 5) == 0, "three a second"
    assert flashes(255, 0, 4, side=15) == 0.25
    assert (flashes(90, 0, 4), flashes(88, 0, 4)) == (1, 0), "a tenth of white's light"
    assert flashes(255, 235, 4) == 0, "both are brighter than 0.8"
    assert flashes((200, 0, 0), (0, 110, 0), 4) == 1, "red, with no change of luminance"


@pytest.mark.parametrize(
    "values",
    [
        {"hz": 15},
        {"hz": 3.5, "smoothly": 1},
        {"box": "0.19 0.19"},
        {"on": "#c80000", "off": "#006e00"},
        {"hz": 5, "drift": 4},
    ],
    ids=str,
)
def test_a_strobing_shader_is_held_to_three_flashes(values):
    source, limited = strobing(**values)
    assert is_hazard(source, FPS)
    assert not is_hazard(limited, FPS)


@pytest.mark.parametrize(
    "values", [{"hz": 3}, {"box": "0.14 0.14"}, {"on": "#555555"}, {"off": "#ebebeb"}], ids=str
)
def test_under_the_threshold_no_pixel_changes(values):
    source, limited = strobing(**values)
    assert source.std(axis=0).max() > 5
    assert np.array_equal(source, limited)


def test_random_strobes_are_held():
    dice = random.Random(6)
    makers = {
        "on": lambda: f"#{dice.randrange(1 << 24):06x}",
        "off": lambda: dice.choice(["#000000", "#ffffff", "#ff0000"]),
        "hz": lambda: dice.uniform(2, 15),
        "duty": lambda: dice.uniform(0.15, 0.85),
        "drift": lambda: dice.choice([0, 0, 1, 6]),
        "smoothly": lambda: dice.randrange(2),
    }
    times = np.cumsum([dice.uniform(0.3, 1.5) for _ in range(10)])
    cues = [(at, f"/strobe/{name}", make()) for at in times for name, make in makers.items()]
    source, limited = both("--look", "strobe", *script(*cues), seconds=10, size=(48, 27))
    assert is_hazard(source, FPS)
    assert not is_hazard(limited, FPS)


@pytest.mark.parametrize(
    ("look", "address", "values"),
    [
        ("chroma", "/word", ["WOW", "i", "MMM", "o"]),
        ("chroma", "/chroma/light", [0, 1]),
        ("blur", "/master/blackout", [0, 1]),
    ],
)
def test_a_control_hammered_on_sixteenths_is_held(look, address, values):
    cues = [(step / 8, address, values[step % len(values)]) for step in range(20)]
    source, limited = both("--look", look, *script(*cues), size=(160, 90))
    assert is_hazard(source, FPS)
    assert not is_hazard(limited, FPS)
    is_black = source.max(axis=(1, 2, 3)) == 0
    assert is_black.any() == (address == "/master/blackout")
    assert not limited[is_black].any()


def test_it_softens_lets_go_and_never_delays_a_blackout():
    cues = (2, "/master/blackout", 1), (2.1, "/master/blackout", 0), (2.5, "/strobe/duty", 1)
    source, limited = both("--look", "strobe", *script(*cues), seconds=4)
    grey = limited[..., 0].mean(axis=(1, 2))
    assert np.array_equal(limited[:13], source[:13]), "three flashes pass"
    assert 80 < grey[48:60].min() < grey[48:60].max() < 170, "a shimmer round the mean"
    assert not limited[60:63].any()
    assert np.array_equal(limited[-10:], source[-10:])


def test_an_led_wall_is_judged_by_its_own_area():
    settings = {"/output/rect": "0 0 24 12"}
    _, limited = both("--look", "strobe", size=(192, 108), settings=settings)
    assert limited[:, :12, :24].any()
    assert not is_hazard(limited[:, :12, :24], FPS)


def test_a_transparent_picture_is_held_over_bright_footage_too():
    Path("shaders/ink.frag").write_text(
        "void main() { frag_color = vec4(0.0, 0.0, 0.0, wall_opacity);"
        " frag_color.a += step(0.5, fract(time * 7.5 + 0.01)); }"
    )
    options = ("--look", "ink", "--transparent", "--fps", FPS, "--seconds", 2)

    def over_white(limit):
        run(
            "render",
            *options,
            "--size",
            "96x54",
            "--set",
            f"/output/flash_limit={limit}",
            "-o",
            "%02d.png",
        )
        alphas = [np.asarray(Image.open(path))[..., 3:] for path in sorted(Path().glob("??.png"))]
        return 255 - np.repeat(alphas, 3, axis=-1)

    assert is_hazard(over_white(0), FPS)
    assert not is_hazard(over_white(1), FPS)


def test_render_says_so_once():
    log = run("render", "-o", "-", "--look", "strobe", "--size", "16x16", "--seconds", 1).stderr
    assert log.count("flash limiter is softening the picture, at 0.5 s") == len(log.splitlines())
    assert log


def test_in_a_window_it_softens_the_right_way_up_and_tells_the_operator(play, tmp_path):
    desktop = Desktop(tmp_path, (400, 300), managed=True)
    try:
        Path("shaders/strobe.frag").write_text(
            "uniform bool on = true;\nvoid main() { frag_color = vec4(uv.y < 0.5 && on); }"
        )
        player = play("--look", "strobe", "--size", "64x64", "--fps", 60, env=desktop.env)
        window = Window(desktop)
        shades = [0]

        def is_grey():
            player.send("/strobe/on", len(shades) % 2)
            picture = window.picture()
            shades.append(picture[-4, 32, 0])
            is_limiting = player.get("/status/flash_limiting")
            assert not (is_limiting and picture[4, 32].any())
            return is_limiting and 30 < shades[-1] < 225

        wait_for(is_grey, "a softened picture")
        player.wait_for_line("flash limiter is softening")
        player.send("/strobe/on", 1)
        wait_for(lambda: not player.get("/status/flash_limiting"), "it to let go")
        wait_for(lambda: window.picture()[-4, 32, 0] == 255, "the plain picture")
        player.stop()
    finally:
        desktop.close()

"""The program on a driver that forgives less than Mesa's software one; see strict_driver.c."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from desktop import Desktop, Window, preload
from picture import script
from program import render, wait_for

ISF = """/*{"ISFVSN": "2",
"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}, {"NAME": "wave", "TYPE": "audio"}],
"PASSES": [{"TARGET": "held", "PERSISTENT": true, "FLOAT": true, "WIDTH": "$WIDTH/2"}, {}]}*/
void main()
{
    gl_FragColor = mix(IMG_THIS_PIXEL(inputImage), IMG_THIS_PIXEL(held), 0.3);
    gl_FragColor.r += 0.1 * IMG_THIS_PIXEL(wave).r;
}"""
SHADERTOY = """void mainImage(out vec4 color, in vec2 place)
{
    color = vec4(place / iResolution.xy, sin(iTime), 1.0) + texture(iChannel0, place);
}"""
# Red above, and clear below, where a backdrop shows.
HALF = "void main() { frag_color = uv.y > 0.5 ? vec4(1.0, 0.0, 0.0, 1.0) : vec4(0.0); }"
BLUE = "void main() { frag_color = vec4(0.0, 0.0, 1.0, 1.0); }"
ENDLESS_ON_RUBBISH = """void main()
{
    float sum = 0.0;
    for (int i = 0; i < int(1e9 * texture(word, vec2(0.0)).r); i++)
        sum += sin(sin(sin(sum + uv.x)) + sin(sin(sum + uv.y)));
    frag_color = vec4(0.0, 1.0, sum, 1.0);
}"""


@pytest.fixture
def strict(show_folder):
    Path("glsl").mkdir()
    return {**preload("strict_driver.c", show_folder), "MESA_GL_VERSION_OVERRIDE": "3.3FC"}


@pytest.fixture
def desktop(tmp_path_factory):
    made = Desktop(tmp_path_factory.mktemp("x"), (400, 300), managed=True)
    yield made
    made.close()


def test_a_show_is_the_same_picture_and_all_its_glsl_is_standard(strict, monkeypatch):
    Path("shaders/echo.fs").write_text(ISF)
    Path("shaders/toy.frag").write_text(SHADERTOY)
    cues = script(
        (0, "/fx/1/shader", "trails"),
        (0, "/fx/2/shader", "echo"),
        (0, "/fx/2/mix", 0.5),
        (0.5, "/backdrop/shader", "toy"),
        (0.5, "/look", "chroma"),
        (1, "/master/level", 0.5),
        (1, "/output/scale", 0.5),
        (1.5, "/output/test_card", True),
    )
    options = ["--fps", 4, "--seconds", 2, *cues]
    forgiven = render(*options, size=(66, 38))
    for name, value in strict.items():
        monkeypatch.setenv(name, value)
    assert np.array_equal(render(*options, size=(66, 38)), forgiven)
    monkeypatch.delenv("LD_PRELOAD")
    shaders = list(Path("glsl").iterdir())
    assert any("isf_FragNormCoord" in path.read_text() for path in shaders)
    subprocess.run(["glslangValidator", "--quiet", *shaders], check=True)


def test_a_cards_window_is_only_copied_to(strict, desktop, play):
    Path("shaders/half.frag").write_text(HALF)
    Path("shaders/blue.frag").write_text(BLUE)
    settings = ["--set", "/backdrop/shader=blue", "--set", "/output/fade_in_sec=0"]
    player = play("--look", "half", *settings, "-o", "feed.mp4", env={**strict, **desktop.env})
    window = Window(desktop)

    def is_shown(shape):
        picture = window.picture()
        corners = picture[0, 0].tolist(), picture[-1, -1].tolist()
        return picture.shape == shape and corners == ([255, 0, 0], [0, 0, 255])

    wait_for(lambda: is_shown((180, 320, 3)), "the picture")
    window.do("windowsize", 200, 100)
    wait_for(lambda: is_shown((100, 200, 3)), "the picture at its new size")
    assert np.array_equal(player.snapshot(), window.picture())


def test_a_shader_is_not_tried_on_rubbish(strict, play):
    Path("shaders/loop.frag").write_text(ENDLESS_ON_RUBBISH)
    player = play("--look", "loop", "--set", "/output/fade_in_sec=0", env=strict)
    wait_for(lambda: "too slow" in player.log or player.snapshot()[0, 0, 1] == 255, "a verdict")
    assert "too slow" not in player.log

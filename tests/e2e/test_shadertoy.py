"""Shaders pasted from Shadertoy."""

from pathlib import Path

import numpy as np
import pytest
from picture import still
from program import run

MAIN = "void mainImage(out vec4 O, in vec2 U)"


def test_a_pasted_shader_runs_with_the_word_on_its_first_channel():
    Path("shaders/My Toy.glsl").write_text(f"""
        uniform vec3 iResolution; // as the site's list of inputs has it
        #if 0
        vec4 unused = texture(iChannel1, vec2(0));
        #endif
        {MAIN} {{
            vec2 uv = U / iResolution.xy;
            for (float i; i < 2.; i++) O.g += uv.y / 2.;
            O.r = texture(iChannel0, uv).r;
            O.b = uv.x < .5 ? iTime / 4. : iMouse.x / iResolution.x;
        }}""")
    Path("shaders/mask.frag").write_text("void main() { frag_color = texture(word, uv); }")
    settings = {"/word": "Fig", "/pointer": "0.25,0.5"}
    toy, mask = (still(look, settings, "--at", 3, size=(64, 36)) for look in ("my_toy", "mask"))
    assert mask.max() == 255
    assert np.array_equal(toy[..., 0], mask[..., 0])
    assert toy[[0, -1], 0, 1] == pytest.approx([255, 0], abs=5)
    assert toy[0, [0, -1], 2] == pytest.approx([191, 64], abs=2)


def test_one_that_needs_more_says_what():
    cases = {
        "buffer": (f"{MAIN} {{\n O = texture(iChannel2, U); }}", "2: this shader needs iChannel2"),
        "cube": (f"{MAIN} {{ O = texture(iChannel0, U.xyx); }}", "needs a cubemap"),
        "common": (f"{MAIN} {{ O = shared_code(U); }}", "Common tab"),
        "tabs": (f"{MAIN} {{}}\n{MAIN} {{}}", "needs Shadertoy's buffers"),
        "sound": ("\nvec2 mainSound(int s, float t) { return vec2(t); }", "2: mainSound is"),
    }
    for name, (code, _) in cases.items():
        Path(f"shaders/{name}.frag").write_text(code)
    told = run("check", "shaders", status=1).stderr.splitlines()
    for name, (_, message) in cases.items():
        assert message in next(line for line in told if f"shaders/{name}.frag:" in line)

"""ISF files: each feature of the format, loose habits, errors, and large collections."""

import json
import wave
from pathlib import Path

import numpy as np
import pytest
from picture import script
from PIL import Image
from program import run, set_options, wait_for

IMAGE = {"NAME": "inputImage", "TYPE": "image"}


def save(name, main, inputs=(), before="", **header):
    """`main` is the body of main(), which is on line 3."""
    path = Path("shaders", name)
    path.parent.mkdir(exist_ok=True)
    header = json.dumps({"ISFVSN": "2", "INPUTS": inputs, **header})
    path.write_text(f"/*{header}*/\n{before}\nvoid main() {{ {main} }}\n")


def value(name, kind, **more):
    return {"NAME": name, "TYPE": kind, **more}


def frames(*cues, args=()):
    """A frame for each second, as [frame, row from the top, column, straight RGBA] from 0 to 1."""
    settings = {"/output/flash_limit": 0, "/output/transparent": 1, "/crossfade_sec": 0}
    options = ["--size", "32x16", "--fps", 1, "--seconds", int(cues[-1][0]) + 1, *script(*cues)]
    raw = run("render", "-o", "-", *set_options(settings), *options, *args).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, 16, 32, 4) / 255


def near(wanted):
    return pytest.approx(np.array(wanted, float), abs=0.02)


def test_inputs_become_addresses_and_reach_the_shader():
    inputs = [
        value("Level", "float", MIN=0, MAX=2, LABEL="How much"),
        value("mode", "long", VALUES=[10, 20, 40], LABELS=["Low", "Very high", "Low"], DEFAULT=20),
        value("count", "long", MIN=1, MAX=5, DEFAULT=2),
        value("on", "bool", DEFAULT=1),
        value("at", "point2D", DEFAULT=[0.25, 0.5]),
        value("tint", "color", DEFAULT=[0, 0.5, 1, 1]),
        value("hit", "event"),
        value("bypass", "float", DEFAULT=3),
    ]
    main = """gl_FragColor = gl_FragCoord.x < 1.0 ? vec4(Level / 2., float(mode) / 40., hit, 1)
        : gl_FragCoord.x < 2.0 ? vec4(at / RENDERSIZE, float(count) / 5., 1) : tint * float(on);"""
    save("pack/Côte d'Azur (2).FS", main, inputs)
    rows = json.loads(run("params", "--json").stdout)
    found = {
        row["address"].split("/", 2)[2]: (row["type"], row["default"], row["max"])
        for row in rows
        if row["address"].startswith("/cote_d_azur_2/")
    }
    assert list(found.items())[-8:] == [
        ("level", ("float", 1, 2)),
        ("mode", ("choice", "very_high", None)),
        ("count", ("int", 2, 5)),
        ("on", ("bool", True, 1)),
        ("at", ("vec2", [0.25, 0.5], 1)),
        ("tint", ("color", [0, 0.5, 1], 1)),
        ("hit", ("trigger", None, None)),
        ("bypass_2", ("float", 3, 6)),
    ]
    seen = frames(
        (0, "/look", "cote_d_azur_2"),
        (0.5, "/cote_d_azur_2/hit"),
        (1, "/cote_d_azur_2/mode", "Low"),
        (2, "/cote_d_azur_2/mode", 2),
        (2, "/cote_d_azur_2/level", 2),
    )[:, 0, :3, :3]
    assert seen[0] == near([(0.5, 0.5, 0), (0.25, 0.5, 0.4), (0, 0.5, 1)])
    assert seen[1:, 0] == near([(0.5, 0.25, 1), (1, 1, 0)])


@pytest.mark.parametrize("suffix", ["png", "jpg"])
def test_images_are_upright_and_alpha_stays_straight_through_filters(suffix):
    card = np.zeros((16, 32, 4), np.uint8)
    card[:8], card[8:] = (200, 40, 40, 255), (40, 40, 200, 128 if suffix == "png" else 255)
    image = Image.fromarray(card)
    (image if suffix == "png" else image.convert("RGB")).save(
        f"shaders/a card.{suffix}", quality=100, subsampling=0
    )
    imported = {"card": {"PATH": f"a card.{suffix}"}}
    save("card.fs", "gl_FragColor = IMG_PIXEL(card, gl_FragCoord.xy);", IMPORTED=imported)
    invert = "vec4 c = IMG_THIS_PIXEL(inputImage); gl_FragColor = vec4(1. - c.rgb, c.a);"
    save("invert.fs", invert, [IMAGE])
    save("flip.fs", "gl_FragColor = IMG_NORM_PIXEL(inputImage, at);", [IMAGE], "varying vec2 at;")
    Path("shaders/flip.vs").write_text(
        "varying vec2 at; void main() { isf_vertShaderInit(); at = 1.0 - isf_FragNormCoord; }"
    )
    seen = frames((0, "/look", "card"), (1, "/fx/1/shader", "invert"), (2, "/fx/2/shader", "flip"))
    inverted = np.abs(card / 255 - (1, 1, 1, 0))
    assert seen == near([card / 255, inverted, inverted[::-1]])


def test_buffers_have_their_sizes_depth_and_lifetimes():
    passes = [
        {"TARGET": "sum", "PERSISTENT": True, "FLOAT": True, "WIDTH": 1, "HEIGHT": "1"},
        {"TARGET": "brief", "WIDTH": "floor($WIDTH * $share)", "HEIGHT": "max(2, $HEIGHT/64)"},
        {"TARGET": "shown", "persistent": 1},
    ]
    main = """if (PASSINDEX == 0) gl_FragColor = IMG_THIS_PIXEL(sum) + vec4(100, 1. / share, 0, 0);
        else if (PASSINDEX == 1) gl_FragColor = IMG_THIS_PIXEL(brief) + 0.25;
        else if (gl_FragCoord.x < 1.) gl_FragColor = vec4(IMG_THIS_PIXEL(sum).rg / vec2(500, 10),
                                                          IMG_THIS_PIXEL(brief).r, 1);
        else if (gl_FragCoord.x < 2.) gl_FragColor = vec4(IMG_SIZE(brief) / 32., 0, 1);
        else gl_FragColor = vec4(vec3(TIME, TIMEDELTA, FRAMEINDEX) / 4., 1);"""
    save("a.fs", main, [value("share", "float", DEFAULT=0.5)], PASSES=passes)
    seen = frames((1, "/look", "a"), (2, "/a/share", 0), (3, "/a/share", 0.25))[1:, 0, :3, :3]
    # The division by zero is forgotten, and only the persistent buffer adds up.
    assert seen[:, 0] == near([(0.2, 0.2, 0.25), (0.4, 0, 0.25), (0.6, 0.4, 0.25)])
    assert seen[:, 1, :2] * 32 == pytest.approx(np.array([(16, 2), (1, 2), (8, 2)]), abs=0.1)
    assert seen[:, 2] * 4 == near([(0, 0, 0), (1, 1, 1), (2, 1, 2)])


def test_the_pass_index_is_no_constant_but_a_pass_reads_only_its_own_buffers():
    count = 20  # more than a pass can read
    main = "gl_FragColor = vec4(1); " + "".join(
        f"if (PASSINDEX == {n + 1}) gl_FragColor.r = IMG_THIS_PIXEL(b{n}).r - cuts[PASSINDEX - 1];"
        for n in range(count)
    )
    cuts = f"float cuts[{count}] = float[]({', '.join(['0.04'] * count)});"
    save("a.fs", main, before=cuts, PASSES=[*({"TARGET": f"b{n}"} for n in range(count)), {}])
    assert frames((0, "/look", "a"))[0, 0, 0] == near((0.21, 1, 1, 1))


def test_a_transition_and_a_backdrop():
    save("Text.fs", "gl_FragColor = vec4(1, 0, 0, 1);")
    save("Blur.fs", "gl_FragColor = vec4(0, 0, 1, 0.5);")
    ends = [value("startImage", "image"), value("endImage", "image"), value("progress", "float")]
    main = """gl_FragColor = isf_FragNormCoord.x < progress ? IMG_THIS_PIXEL(endImage)
        : IMG_THIS_PIXEL(startImage);"""
    save("wipe.fs", main, ends)
    cues = [(0, "/look", "text_2"), (1, "/transition/shader", "wipe"), (1, "/crossfade_sec", 4)]
    seen = frames(*cues, (1, "/look", "blur_2"), (3, "/backdrop/shader", "text_2"))[2:, 0]
    assert seen[0, [7, 8]] == near([(0, 0, 1, 0.5), (1, 0, 0, 1)])
    assert seen[1, [15, 16]] == near([(0.5, 0, 0.5, 1), (1, 0, 0, 1)])


def test_audio_inputs_show_the_wave_and_the_spectrum():
    with wave.open("tone.wav", "wb") as sound:
        sound.setparams((1, 2, 48000, 0, "NONE", ""))
        tone = np.sin(2 * np.pi * 7200 * np.arange(72000) / 48000)
        sound.writeframes((tone * 8000).astype("<i2").tobytes())
    inputs = [value("bins", "audioFFT", MAX=32), value("samples", "audio")]
    main = """gl_FragColor = vec4(IMG_THIS_PIXEL(bins).r, IMG_PIXEL(samples, gl_FragCoord.xy).r,
        IMG_SIZE(bins).x / 64., 1);"""
    save("scope.fs", main, inputs)
    cues = (0, "/look", "scope"), (2, "/look", "scope")
    silent, loud, ended = frames(*cues, args=["--audio", "tone.wav"])[:, 0]
    assert silent == near([(0, 0.5, 0.5, 1)] * 32) == ended
    assert np.flatnonzero(loud[:, 0] > 0.5).tolist() == [7200 * 32 // 22050]
    assert np.ptp(loud[:, 1]) > 0.4
    assert np.abs(np.fft.rfft(loud[:, 1] - 0.5)).argmax() == round(7200 / 44100 * 32)


def test_old_and_loose_files_run():
    header = """// A note first.
    /*{"INPUTS": [{"NAME": "filter", "TYPE": "float", "DEFAULT": "0.5", "MAX": 0.25},
      {"NAME": "unused", "TYPE": "cube"}, {},], // with a trailing comma
      "PERSISTENT_BUFFERS": ["kept"], "PASSES": [{"TARGET": "kept"}]}*/
    #version 120
    #extension GL_OES_standard_derivatives : enable
    precision mediump float;
    uniform float TIME; // Ren\xe9's
    float round(float x) { return 0.25; }
    void main() {
        float sample, half = pow(-filter, 3.0), total;
        for (int i; i < 2; i++) total += filter / 2.0;
        vec4 frag_color = vec4(total + sample, texture2D(kept, vv_FragNormCoord).g + round(1.),
                               -half * _kept_imgRect.w / 16.0, 1.0);
        gl_FragColor = frag_color;
    }"""
    Path("shaders/old.fs").write_bytes(header.replace("\n", "\r\n").encode("latin-1"))
    seen = frames((0, "/look", "old"), (1, "/look", "old"))[:, 0, 0]
    assert seen == near([(0.5, 0.25, 0.125, 1), (0.5, 0.5, 0.125, 1)])


def test_errors_name_the_authors_line():
    save("code.fs", "nope;", before="/* a comment */ #define TWO \\\n 2")
    save("vertex.fs", "")
    Path("shaders/vertex.vs").write_text("void main() {\n  isf_vertShaderInit();\n  nope;\n}")
    Path("shaders/json.fs").write_text('/*{\n  "INPUTS": []\n  "PASSES": []\n}*/')
    Path("shaders/bare.fs").write_text("void main() {}")
    save("size.fs", "", PASSES=[{"TARGET": "a", "WIDTH": "$WIDTH / $nope"}])
    save("deep.fs", "", PASSES=[{"TARGET": "a", "HEIGHT": "(" * 40}])
    save("passes.fs", "", PASSES=[{}] * 63)
    save("header.fs", "", DESCRIPTION="x" * 300_000)
    Image.new("L", (4097, 1)).save("shaders/wide.png")
    Path("shaders/torn.png").write_bytes(Path("shaders/wide.png").read_bytes()[:20])
    for name in ("lost", "wide", "torn"):
        save(f"{name}.fs", "IMG_SIZE(it);", IMPORTED={"it": {"PATH": f"{name}.png"}})
    told = run("check", "shaders", status=1).stderr
    for line in [
        "code.fs:4: `nope' undeclared",
        "vertex.vs:3: `nope' undeclared",
        "json.fs:3:3: a comma or colon is missing",
        "bare.fs:1: an ISF file starts with a comment",
        'size.fs:1: the WIDTH of a: there is no input "nope"',
        "deep.fs:1: the HEIGHT of a: nested deeper than the limit",
        "passes.fs:1: a shader is limited to 62 passes",
        "header.fs:1: the header is over the limit",
        'lost.fs:1: cannot find the file "lost.png"',
        "wide.fs:1: wide.png: it is 4097x1",
        "torn.fs:1: torn.png: the PNG is damaged",
    ]:
        assert f"shaders/{line}" in told


def test_a_large_collection_is_compiled_and_declared_only_as_it_is_used(play):
    level = [value("level", "float", DEFAULT=1)]
    for i in range(40):
        save(f"pack/Green {i}.fs", "gl_FragColor = vec4(0, level, 0, 1);", level)
    save("pack/broken.fs", "nope;", [IMAGE])
    Path("patches/p.json").write_text('{"look": "green_7", "green_7": {"level": 0.4}}')
    show = play("p", "--set", "/output/fade_in_sec=0", "--set", "/green_8/level=0")

    def wait_for_color(color):
        wait_for(lambda: np.allclose(show.snapshot()[0, 0], color, atol=2), color)

    wait_for_color((0, 102, 0))
    assert show.get("/green_9/level") == 1
    show.send("/get", "/green_1*/level")
    show.wait_for_line("matches no parameter")

    save("pack/Green 7.fs", "gl_FragColor = vec4(level, 0, 0, 1);", level)
    wait_for_color((102, 0, 0))
    save("pack/late.fs", "gl_FragColor = IMG_THIS_PIXEL(inputImage).bgra;", [IMAGE])
    wait_for(lambda: show.send("/fx/1/shader", "late") or show.get("/fx/1/shader") == "late")
    wait_for_color((0, 0, 102))
    assert "nope" not in show.log
    assert "green_8" not in show.log

    show.send("/fx/2/shader", "broken")
    show.wait_for_line(r"broken\.fs:3: .*nope")
    wait_for_color((0, 0, 102))
    show.send("/fx/2/shader", "none")
    wait_for(lambda: "nope" not in show.get("/status/error"))

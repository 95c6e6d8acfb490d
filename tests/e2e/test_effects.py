"""The effect chain, the backdrop and transitions, with shaders in Halation's own format."""

import json
import zlib
from pathlib import Path

import numpy as np
import pytest
from picture import script
from program import render, run, wait_for

READS = "uniform sampler2D picture;\n"
SHADERS = {
    "flat.frag": "uniform vec3 tint = vec3(0.2, 0.4, 0.0);\n"
    "void main() { frag_color = vec4(tint, 1.0); }",
    "add.frag": READS + "uniform float amount = 0.2; // [0, 1]\n"
    "void main() { frag_color = texture(picture, uv) + vec4(amount, 0.0, 0.0, 0.0); }",
    "swap.frag": READS + "void main() { frag_color = texture(picture, uv).bgra; }",
    "fade/look.json": '{"passes": [{"shader": "held.frag", "persistent": true}]}',
    "fade/held.frag": READS + "uniform sampler2D held;\n"
    "void main() { frag_color = max(texture(picture, uv), texture(held, uv) * exp(-delta_time)); }",
    "wipe.frag": "uniform sampler2D picture_from;\nuniform sampler2D picture_to;\n"
    "void main() { frag_color = uv.x < progress ? texture(picture_to, uv)"
    " : texture(picture_from, uv); }",
    "half.frag": "void main() { frag_color = uv.x < 0.5 ? vec4(0.0, 0.0, 0.4, 0.5)"
    " : vec4(wall_opacity, 0.0, 0.0, 0.0); }",
}


def save(name, text):
    path = Path("shaders", name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)


@pytest.fixture(autouse=True)
def shaders(show_folder):
    for name, text in SHADERS.items():
        save(name, text)


def frames(*cues, seconds=None, fps=1, patch=()):
    """A frame a second by default, of the look `flat`, as rows of four pixels."""
    seconds = seconds or max(cue[0] for cue in cues) + 1
    options = ["--look", "flat", "--fps", fps, "--seconds", seconds, *script(*cues)]
    return render(*patch, *options, size=(16, 16), settings={"/output/flash_limit": 0})[:, 8, ::4]


def assert_colors(pixels, wanted):
    assert np.asarray(pixels) / 255 == pytest.approx(np.array(wanted), abs=0.01)


def test_effects_run_in_order_with_their_own_inputs_mix_and_bypass():
    steps = [
        ([("/fx/2/shader", "add")], (0.4, 0.4, 0)),
        ([("/fx/1/shader", "swap")], (0.2, 0.4, 0.2)),
        ([("/fx/8/shader", "add"), ("/fx/8/amount", 0.6)], (0.8, 0.4, 0.2)),
        ([("/fx/8/mix", 0.5)], (0.5, 0.4, 0.2)),
        ([("/fx/1/bypass", True)], (0.7, 0.4, 0)),
        ([("/fx/2/shader", ""), ("/fx/8/mix", 0)], (0.2, 0.4, 0)),
        ([("/fx/8/shader", "swap"), ("/fx/8/shader", "add"), ("/fx/8/mix", 1)], (0.4, 0.4, 0)),
        ([("/mod/1/target", "/fx/8/amount"), ("/mod/1/source", "level")], (0.4, 0.4, 0)),
        ([("/audio/level", 1)], (0.65, 0.4, 0)),
        ([("/fx/8/shader", "swap")], (0, 0.4, 0.2)),
    ]
    cues = [(at, *command) for at, (commands, _) in enumerate(steps) for command in commands]
    assert_colors(frames(*cues)[:, 0], [color for _, color in steps])


@pytest.mark.parametrize("fps", [4, 20])
def test_feedback_decays_by_time_stops_in_a_freeze_and_is_forgotten_in_a_bypass(fps):
    cues = [(0, "/fx/1/shader", "fade"), (0, "/flat/tint", 1, 1, 1), (0.01, "/flat/tint", 0, 0, 0)]
    cues += [(1, "/master/freeze", 1), (1.5, "/master/freeze", 0)]
    cues += [(2.1, "/fx/1/bypass", 1), (2.4, "/fx/1/bypass", 0)]
    red = frames(*cues, seconds=3, fps=fps)[:, 0, 0]
    assert_colors(red[[fps // 2, fps, fps * 5 // 4, 2 * fps]], np.exp([-0.5, -1, -1, -2]))
    assert red[-1] == 0


@pytest.mark.parametrize("depth", ["rgba16f", "rgba32f"])
def test_nan_and_infinity_do_not_stick_in_a_buffer(depth):
    passes = [{"shader": "sum.frag", "persistent": True, "format": depth}]
    save("sum/look.json", json.dumps({"passes": passes}))
    save(
        "sum/sum.frag",
        READS + "uniform sampler2D sum;\nuniform float divisor = 1.0;\n"
        "void main() { frag_color = texture(sum, uv) * texture(picture, uv).b"
        " + vec4(0.5 * divisor, 0.5, -0.5, 1.0) / divisor; }",
    )
    cues = [(0, "/fx/1/shader", "sum"), (1, "/fx/1/divisor", 0), (2, "/fx/1/divisor", 1e-6)]
    assert_colors(frames(*cues, (3, "/fx/1/divisor", 1))[-1, 0], (0.5, 0.5, 0))


def test_a_backdrop_replaces_the_wall_and_a_transition_the_cross_fade():
    cues = [(0, "/transition/shader", "wipe"), (0, "/crossfade_sec", 2), (0, "/look", "half")]
    cues += [(3, "/backdrop/shader", "flat"), (3, "/backdrop/tint", 0, 1, 0)]
    seen = frames(*cues, (4, "/backdrop/mix", 0.5), (5, "/backdrop/bypass", 1))[1:, ::3]
    wanted = [
        [(0, 0, 0.4), (0.2, 0.4, 0)],
        [(0, 0, 0.4), (1, 0, 0)],
        [(0, 0.5, 0.4), (0, 1, 0)],
        [(0, 0.25, 0.4), (0.5, 0.5, 0)],
        [(0, 0, 0.4), (1, 0, 0)],
    ]
    assert_colors(seen, wanted)


def test_a_copy_of_an_effect_has_its_inputs_listed_and_laid_out():
    assert "/fx/1/shader=more" in run("new", "more", "--from", "add").stderr
    filled = ["--set", "/fx/2/shader=more"]
    assert b"/fx/2/amount" in run("params", *filled).stdout
    run("layout", "-o", "out.tosc", *filled)
    assert b"/norm/fx/2/amount" in zlib.decompress(Path("out.tosc").read_bytes())


@pytest.mark.parametrize(
    ("arriving", "reds"),
    [("none", [0.6, 0.5, 0.4, 0.3, 0.2]), ("swap", [0.6, 0.4, 0.2, 0.1, 0.0])],
)
def test_an_effect_that_a_patch_takes_out_fades_away(arriving, reds):
    patch = {"look": "flat", "fx": {"1": {"shader": arriving}}}
    Path("patches/next.json").write_text(json.dumps({"version": 1, **patch}))
    start = [(0, "/fx/1/shader", "add"), (0, "/fx/1/amount", 0.4), (0, "/patch/fade", 8)]
    seen = frames(*start, (1, "/patch/load", "next"), seconds=6)
    assert_colors(seen[1:, 0, 0], reds)


def test_a_patch_holds_the_chain_and_one_with_a_missing_effect_changes_nothing(play):
    chain = {"1": {"amount": 0.6, "shader": "add", "mix": 0.5}, "3": {"shader": "swap"}}
    mod = {"1": {"target": "/fx/1/amount", "depth": 0}}
    patch = {"version": 1, "look": "flat", "fx": chain, "mod": mod}
    Path("patches/chain.json").write_text(json.dumps(patch))
    Path("patches/lost.json").write_text('{"look": "half", "fx": {"1": {"shader": "vanished"}}}')
    assert run("check", "chain").stderr == "chain: ok\n"

    show = play("chain", "--set", "/output/fade_in_sec=0")
    wait_for(lambda: np.allclose(show.snapshot()[0, 0], (0, 102, 128), atol=2))
    show.send("/patch/load", "lost")
    show.wait_for_line(r'lost\.json:1:\d+: /fx/1/shader: there is no "vanished"')
    show.send("/patch/save", "again")
    show.wait_for_line("Saved .*again")
    saved = json.loads(Path("patches/again.json").read_text())
    assert {key: saved[key] for key in patch} == patch

    show.send("/patch/load", "prism")
    assert show.get("/fx/1/shader") == "none"
    show.send("/patch/undo")
    assert show.get("/fx/1/amount") == pytest.approx(0.6)

    # An edit keeps what was set, and may even turn a look into an effect.
    save("add.frag", SHADERS["add.frag"].replace("vec4(amount, 0.0", "vec4(0.0, amount"))
    wait_for(lambda: np.allclose(show.snapshot()[0, 0], (0, 178, 51), atol=2))
    save("half.frag", SHADERS["swap.frag"])
    show.wait_for_line("Loaded the effect half")
    show.send("/fx/4/shader", "half")
    wait_for(lambda: np.allclose(show.snapshot()[0, 0], (51, 178, 0), atol=2))

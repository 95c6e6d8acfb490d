"""The commands that do not play: render, params, check and new."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from probe import SMALL, write_patch, write_probe
from program import render, run

TINY = (16, 16)


@pytest.fixture(autouse=True)
def _probe(show_folder):
    write_probe()


def write_script(*cues):
    lines = [
        json.dumps({"at": at, "address": address, "args": args}) for at, address, *args in cues
    ]
    Path("cues.jsonl").write_text("\n".join(lines))
    return "--script", "cues.jsonl"


def greens(*args):
    return render("--look", "probe", *args, size=TINY)[:, 0, 0, 1].tolist()


def test_png_and_raw_frames_are_the_same_picture_top_row_first():
    Path("shaders/ramp.frag").write_text("void main() { frag_color = vec4(uv, 0.0, 1.0); }")
    run("render", "--look", "ramp", *SMALL, "-o", "new folder/x.png")
    raw = render("--look", "ramp", size=(64, 36))[0]
    with Image.open("new folder/x.png") as image:
        assert np.array_equal(np.asarray(image.convert("RGB")), raw)
    assert raw[0, 0].tolist() == [2, 251, 0]


def test_a_sequence_has_a_numbered_file_for_each_frame():
    run("render", "--look", "probe", *SMALL, "--seconds", 0.1, "--fps", 30, "-o", "x%04d.png")
    assert sorted(map(str, Path().glob("*.png"))) == ["x0000.png", "x0001.png", "x0002.png"]


def test_a_script_plays_in_order_of_time_on_the_right_frames():
    script = write_script((0.3, "/probe/level", 1), (0.1, "/probe/level", 0.2))
    assert greens(*script, "--set", "probe/level=0", "--fps", 10, "--seconds", 0.4) == [
        *(0, 51, 51, 255)
    ]
    assert greens(*script, "--at", 0.2) == [51]


def test_a_glide_takes_a_few_frames_and_a_plain_value_none():
    script = write_script((0.01, "/glide/probe/level", 1), (0.1, "/probe/level", 0.2))
    seen = greens(*script, "--set", "/probe/level=0", "--fps", 50, "--seconds", 0.12)
    assert 0 == seen[0] < seen[1] < seen[2] < seen[3] < seen[4] == 255
    assert seen[5] == 51


def test_render_takes_a_patch_by_path_and_writes_no_other_file(show_folder):
    Path("elsewhere.json").write_text('{"look": "probe", "probe": {"level": 0.2}}')
    script = write_script((0, "/patch/save", "x"), (0, "/snapshot", "x"))
    before = set(show_folder.rglob("*"))
    frames = render("elsewhere.json", *script, "--set", "/patch/save=y", size=TINY)
    assert frames[0, 0, 0, 1] == 51
    assert set(show_folder.rglob("*")) == before


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--nonsense", 2, "--nonsense"),
        ("one two", 2, "usage: halation play"),
        ("--port 70000", 2, "--port must be from 0 to 65535"),
        ("render", 2, "usage: halation render"),
        ("render -o x.bmp", 2, "OUT is"),
        ("render -o x.png --seconds 1", 2, "x%04d.png"),
        ("render -o x.png --size 0x0", 2, "--size is WxH"),
        ("render -o x.png --fps nan", 2, "--fps must be"),
        ("render -o x.png --set /probe/levle=1", 2, "did you mean /probe/level"),
        ("render -o x.png --set /probe/level=loud", 2, "expected a number"),
        ("render -o x.png --look porbe", 1, 'did you mean "probe"'),
        ("render -o x.png nothing", 1, 'there is no "nothing"'),
        ("render -o x.png --script none.jsonl", 1, "none.jsonl:1: cannot read"),
        ("render -o x.png --audio none.wav", 1, "none.wav"),
        ("render -o shaders/probe.frag/x.png --look probe --size 16x16", 1, "cannot make"),
        ("check", 2, "usage: halation check"),
        ("new ../up", 1, "cannot be part of an OSC address"),
        ("new tempo", 1, "/tempo belongs to the engine"),
        ("new probe", 1, "is there already"),
        ("new blur", 1, "add --from blur"),
        ("render -o x.png --look sunset", 1, 'there is no "sunset", only blur, chroma, shafts'),
        ("new mine --from bulr", 1, 'did you mean "blur"'),
    ],
)
def test_a_failure_has_its_status_and_its_cause(arguments, status, message):
    done = run(*arguments.split(), status=status)
    assert message in done.stderr
    assert done.stdout == b""
    assert not Path("x.png").exists()


def test_params_lists_every_address_as_text_and_as_json():
    rows = {row["address"]: row for row in json.loads(run("params", "--json").stdout)}
    assert rows["/probe/gain"] == {
        **{"address": "/probe/gain", "type": "float", "default": 2, "min": -10, "max": 30},
        **{"help": "A wide range", "kind": "patch"},
    }
    assert [address for address, row in rows.items() if not row["help"]] == []
    assert [line.split()[0] for line in run("params").stdout.decode().splitlines()] == list(rows)


def test_params_lists_the_controls_of_an_effect_that_a_patch_or_a_setting_brings():
    for start in (["tunnel"], ["--set", "/fx/1/shader=trails"]):
        rows = json.loads(run("params", "--json", *start).stdout)
        kinds = {row["address"]: row["kind"] for row in rows}
        assert (kinds["/fx/1/spin"], kinds["/output/rect"]) == ("patch", "venue")


def test_check_names_the_file_and_line_of_each_error():
    files = {
        "a.json": ('{\n"probe": {"gain": []}}', "a.json:2:11: "),
        "b.frag": ("void main() {\n  frag_color = nothing;\n}", "b.frag:2: "),
        "c.jsonl": ('\n\n{"at": 9, "address": "/wrod"}', "c.jsonl:3: unknown address /wrod"),
        "d.txt": ("fine\n" + "x" * 300, "d.txt:2: "),
        "empty.jsonl": ("\n", "empty.jsonl:1: the script has no commands"),
        "list.jsonl": ('[\n{"at": 0, "address": "/disperse"}]', "list.jsonl:1: a script is one"),
        "e.json": ("", "e.json:1:1: the file is empty"),
    }
    for name, (text, _) in files.items():
        Path(name).write_text(text)
    lines = run("check", *files, "shaders/probe.frag", status=1).stderr.splitlines()
    starts = [start for _, start in files.values()] + ["shaders/probe.frag: ok"]
    assert [line[: len(start)] for line, start in zip(lines, starts, strict=True)] == starts


def test_check_passes_a_patch_with_a_warning():
    write_patch("night", {"wrod": "x"})
    assert "did you mean /word?" in run("check", "night").stderr


def test_new_writes_looks_that_draw():
    run("new", "Fresh")
    assert render("--look", "fresh", size=(64, 36)).max() > 200
    run("new", "mine", "--from", "blur")
    assert Path("shaders/mine/look.json").exists()
    assert np.array_equal(render("--look", "mine", size=(64, 36)), render(size=(64, 36)))

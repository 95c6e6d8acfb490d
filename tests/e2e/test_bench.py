"""What `halation bench` reports. Its timings are figures, and are never asserted on."""

import json

import pytest
from program import run

QUICK = ("bench", "--size", "160x90", "--fps", 5)
SCENES = ["cycle", "pointer_moving", "no_skipping", "double_size"]


def test_it_times_each_scene_and_counts_each_pass():
    result = json.loads(run(*QUICK, "--json").stdout)
    assert list(result["looks"]) == ["blur", "chroma", "shafts", "tubes"]
    blur = result["looks"]["blur"]
    assert list(blur["timings"]) == SCENES
    for timing in blur["timings"].values():
        in_copies = timing["mean_ms"] / timing["copy_ms"]
        assert timing["mean_copies"] == pytest.approx(in_copies, rel=0.05, abs=0.002)

    assert blur["flash_limiter"]["watching_copies"] > 0

    share = {name: row["share_of_frames"] for name, row in blur["passes"].items()}
    assert share["smoke"] == 0
    assert share["composite"] == 1
    assert 0.4 < share["level_1"] < 0.7, "the chain runs only while a word dissolves"


def test_it_prints_a_table_for_one_look(show_folder):
    (show_folder / "shaders" / "probe.frag").write_text("void main() { frag_color = vec4(time); }")
    lines = run(*QUICK, "--look", "probe").stdout.decode().splitlines()
    rows = [line.split()[0] for line in lines[2:]]
    assert rows == ["probe", *SCENES, "twice", "the", "pass", "probe"]

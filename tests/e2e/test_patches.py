"""Saving, loading and editing patches while the show plays."""

import json
import random
import re
import resource
from pathlib import Path

import numpy as np
import pytest
from probe import (
    SMALL,
    error_after,
    play_probe,
    save,
    wait_for_value,
    write_patch,
    write_probe,
    write_whole,
)
from program import render, run, wait_for


@pytest.fixture
def show(play):
    return play_probe(play)


def load(show, name):
    show.send("/patch/load", name)
    assert show.get("/status/patch") == name, show.get("/status/error")


def other_value(row, rng):
    """Arguments that differ from the default of a row of `halation params`."""
    address, kind = row["address"], row["type"]
    if kind == "bool":
        return [not row["default"]]
    if kind == "int":
        return [int(row["min"]) + 1 + (row["default"] == row["min"] + 1)]
    if kind == "choice":
        return [rng.choice([name for name in row["choices"] if name != row["default"]])]
    if kind == "texts":
        if address.endswith("/palette_cycle"):
            return ["jade", "molten"] if address.startswith("/blur/") else []
        return ["uno", 'd"os', "三"]
    if kind == "text":
        by_name = {"target": "/probe/level", "font": "Inter"}
        return [by_name.get(address.rsplit("/")[-1], "Füße \\ 🎉")]
    count = {"float": 1, "vec2": 2, "vec3": 3}.get(kind, 4)
    return [float(np.float32(rng.uniform(row["min"], row["max"]))) for _ in range(count)]


def test_every_setting_survives_save_reset_and_load(show):
    rng = random.Random(1)
    rows = [row for row in json.loads(run("params", "--json").stdout) if row["kind"] == "patch"]
    rows = [row for row in rows if row["type"] != "choice" or len(row["choices"]) > 1]
    wanted = {row["address"]: other_value(row, rng) for row in rows}
    wanted["/look"], wanted["/cycle/palette"] = ["chroma"], ["laser"]
    assert len(wanted) > 300
    for address, args in wanted.items():
        show.send(address, *args)
        assert show.get(address) == (args[0] if len(args) == 1 else args), address
    before = {address: show.get(address) for address in wanted}
    save(show)

    for address in wanted:
        show.send("/reset", address)
        show.get(address)
    assert sum(show.get(address) != before[address] for address in wanted) > len(wanted) - 10
    load(show, "saved")
    assert {address: show.get(address) for address in wanted} == before
    assert show.get("/status/error") == ""


def test_a_save_is_tidy_and_keeps_the_version_it_replaces(show):
    show.send("/probe/level", 0.1)
    show.send("/probe/tint", "#FF8000")
    show.send("/words", "a", "ü")
    show.send("/master/level", 0.5)
    show.send("/tempo/bpm", 90)
    save(show, "night")
    path, backup = Path("patches/night.json"), Path("patches/night.json.bak")
    first = path.read_text()
    assert first == (
        '{\n  "version": 1,\n  "look": "probe",\n  "words": ["a", "ü"],\n'
        '  "probe": {\n    "level": 0.1,\n    "tint": "#ff8000"\n  }\n}\n'
    )
    with path.open() as reader:
        show.send("/probe/level", 0.2)
        show.send("/patch/save", "")
        show.get("/status/patch")
        assert reader.read() == first, "the file was replaced, and not written over"
    assert save(show, "night")["probe"]["level"] == 0.2
    assert backup.read_text() == first, "saving the same again keeps the older version"
    assert sorted(Path("patches").iterdir()) == [path, backup]


def test_a_failed_save_is_reported_and_leaves_the_file(show):
    write_patch("night", {"word": "old"})
    Path("patches/night.json.bak").mkdir()
    assert "night.json was not saved" in error_after(show, "/patch/save", "night")
    assert json.loads(Path("patches/night.json").read_text()) == {"word": "old"}


def test_a_save_over_the_systems_file_limit_is_only_a_failed_save(show):
    show.send("/words", *["long" * 60] * 100)
    limits = resource.prlimit(show.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(show.pid, resource.RLIMIT_FSIZE, (20000, limits[1]))
    show.send("/patch/save", "night")
    show.wait_for_line("night.json was not saved")
    resource.prlimit(show.pid, resource.RLIMIT_FSIZE, limits)
    assert len(save(show)["words"]) == 100


def test_a_load_applies_wholly_or_not_at_all(show):
    show.send("/word", "stays")
    for rest, place_and_cause in [
        ('"probe": {"gain": "loud"}}', '2:11: /probe/gain: expected a number, not "loud"'),
        ('"look": "chorma"}', '2:1: /look: there is no "chorma"; did you mean "chroma"?'),
        ('"probe": {"gain": 1e999}}', "2:19: this number is too large"),
        ('"probe": {"gain": null}}', "2:11: /probe/gain: expected a number, text"),
        ('"a": 1 "b": 2}', "2:8: a comma or colon is missing"),
        ('"WORD": "again"}', '2:1: "WORD" is given twice'),
        ('"text": {"font": "C:\\users"}}', "2:21: write a backslash"),
        ('"version": 2}', "2:1: this patch is in format version 2"),
        ('"probe": {', "2:11: a closing } or ] is missing"),
    ]:
        write_whole("patches/bad.json", '{"word": "gone",\n' + rest)
        error = error_after(show, "/patch/load", "bad")
        assert error.startswith(f"patches/bad.json:{place_and_cause}")
    assert 'did you mean "bad"' in error_after(show, "/patch/load", "baad")
    assert [show.get(a) for a in ("/word", "/look", "/status/patch")] == ["stays", "probe", ""]


def test_a_load_resets_what_it_leaves_out_but_not_the_desk(show):
    desk = {"/master/level": 0.5, "/tempo/bpm": 90, "/pointer/on": 1, "/output/scale": 0.5}
    for address, value in {**desk, "/probe/gain": 9}.items():
        show.send(address, value)
    write_patch("night", {"look": "probe", "master": {"level": 0}, "probe": {"level": 7}})
    load(show, "night")
    assert {address: show.get(address) for address in desk} == desk
    assert [show.get("/probe/gain"), show.get("/probe/level")] == [2, 1]
    show.wait_for_line("/master/level is not part of a patch")
    show.wait_for_line("/probe/level runs from 0 to 1; using 1")


def test_patches_load_as_people_write_them(show):
    text = '\ufeff// tonight\r\n{"Look": "PROBE", /* ü */ "Probe": {"GAIN": 3,},\r\n"/text/x": 1}'
    write_whole("patches/Hand Made.JSON", text)
    show.send("/patch/load", "hand made")
    assert [show.get(a) for a in ("/look", "/probe/gain", "/text/x")] == ["probe", 3, 1]
    assert show.get("/status/error") == ""


def test_unknown_keys_are_reported_and_survive_a_save(show):
    unknown = {"myNotes": {"Set": [1, None]}, "//": "a remark", "": 0}
    write_patch("night", {"look": "probe", "probe": {"Gian": 3}, **unknown})
    load(show, "night")
    show.wait_for_line(r'night.json:1:29: unknown key "Gian"; did you mean /probe/gain\?')
    show.send("/probe/gain", 4)
    expected = {"version": 1, "look": "probe", "probe": {"gain": 4, "Gian": 3}, **unknown}
    assert save(show, "night") == expected

    write_patch("night", {"look": "probe", "probe": {"gain": 5}})
    wait_for_value(show, "/probe/gain", 5)
    assert save(show) == {"version": 1, "look": "probe", "probe": {"gain": 5}}


def test_an_edit_on_disk_applies_and_keeps_live_tweaks(show):
    write_patch("night", {"look": "probe", "probe": {"level": 0.25, "gain": 3, "spot": [0, 0]}})
    load(show, "night")
    show.send("/probe/level", 1)
    show.send("/text/x", 0)
    show.get("/text/x")

    write_whole("patches/night.json", '{"look": "probe",\n "probe": {"gain": }}')
    show.wait_for_line(r"night.json:2:\d+: ")
    assert show.get("/probe/gain") == 3
    write_patch("night", {"look": "probe", "probe": {"level": 0.25, "gain": 4}})
    wait_for_value(show, "/probe/gain", 4)
    assert [show.get(a) for a in ("/probe/level", "/text/x", "/probe/spot")] == [1, 0, [0.5, 0.5]]
    wait_for_value(show, "/status/error", "")


def test_undo_returns_to_the_state_before_the_load(show):
    assert "no patch has been loaded" in error_after(show, "/patch/undo")
    write_patch("one", {"look": "probe", "word": "one", "note": "kept"})
    write_patch("two", {"look": "probe", "word": "two"})
    load(show, "one")
    show.send("/probe/gain", 9)
    load(show, "two")
    for expected in (["one", "one", 9], ["two", "two", 2], ["one", "one", 9]):
        show.send("/patch/undo")
        assert [show.get(a) for a in ("/status/patch", "/word", "/probe/gain")] == expected
    assert save(show)["note"] == "kept"


def test_next_and_prev_walk_the_folder_or_the_set_list(show):
    def walk(*steps):
        for step in steps:
            show.send(f"/patch/{step}")
            yield show.get("/status/patch")

    for name in ("10", "2", "1"):
        write_patch(name, {"look": "probe"})
    assert list(walk("next", "next", "next", "next", "prev")) == ["1", "2", "10", "1", "10"]
    write_whole("patches/setlist.txt", "10\r\n\r\n2.json\r\nmissing\r\n10\r\n1\r\n")
    load(show, "2")
    assert list(walk("next", "next", "next", "next")) == ["2", "10", "1", "10"]
    show.wait_for_line('there is no "missing"')


def test_a_patch_adds_palettes(show):
    mine = {"palette": "mine", "palettes": {"mine": {"paper": "#0000ff"}}}
    write_patch("night", {"look": "probe", "blur": mine})
    load(show, "night")
    assert show.get("/blur/paper") == [0, 0, 1, 1]
    show.send("/blur/palettes/mine/ink", "#00ff00")
    saved = save(show)["blur"]["palettes"]["mine"]
    assert [saved["paper"], saved["ink"]] == ["#0000ff", "#00ff00"]

    write_patch("plain", {"look": "probe"})
    load(show, "plain")
    assert 'there is no "mine"' in error_after(show, "/blur/palette", "mine")
    write_patch("many", {"blur": {"palettes": {f"p{i}": {"ink": "#fff"} for i in range(257)}}})
    assert "up to 256 palettes" in error_after(show, "/patch/load", "many")


@pytest.mark.parametrize("look", ["blur", "chroma"])
def test_a_saved_patch_gives_the_same_picture(play, look):
    still = ("--reduced-motion", "--set", "/output/fade_in_sec=0", "--size", "160x90")
    show = play("--look", look, *still)
    show.send("/words", "one", "two", "three")
    show.send("/word/next")
    show.send("/text/tracking", 0.123456)
    show.send(f"/norm/{look}/grain", 1 / 3)
    save(show)
    again = render("saved", "--reduced-motion", size=(160, 90))[0]
    assert not np.array_equal(again, render("--look", look, "--reduced-motion", size=(160, 90))[0])
    wait_for(lambda: np.array_equal(show.snapshot(), again), "the same picture")


def wait_for_reload(show, count):
    wait_for(lambda: show.log.count("Loaded the look probe") >= count, "the reload")


def test_settings_wait_for_a_look_that_is_broken_now(play):
    write_whole("shaders/probe.frag", "uniform float level = ;")
    write_patch("night", {"probe": {"level": 0.25, "gain": 3, "later": 1}})
    show = play("night", *SMALL)
    assert save(show, "night")["probe"] == {"level": 0.25, "gain": 3, "later": 1}

    write_probe()
    wait_for_reload(show, 1)
    assert show.get("/probe/gain") == 3
    show.send("/probe/level", 1)
    show.get("/probe/level")
    write_patch("night", {"word": "edit", "probe": {"level": 0.25, "gain": 3, "later": 1}})
    wait_for_value(show, "/word", "edit")
    assert save(show)["probe"] == {"level": 1, "gain": 3, "later": 1}


def test_a_uniform_that_is_reloaded_away_keeps_its_value(show):
    show.send("/probe/gain", 9)
    show.send("/probe/spot", 0, 1)
    show.get("/probe/spot")
    write_probe(gain=None, spot=None)
    wait_for_reload(show, 1)
    assert save(show)["probe"] == {"gain": 9, "spot": [0, 1]}

    write_probe(spot="uniform float spot = 0.5; // [0, 1] Now a single number")
    show.wait_for_line("/probe/spot: expected 1 number, not 2; its old value is dropped")
    assert show.get("/probe/gain") == 9
    assert save(show)["probe"] == {"gain": 9}


def test_a_repeated_word_comes_back_at_its_own_place(show):
    show.send("/words", "la", "one", "la", "two")
    show.send("/word/index", 2)
    assert save(show)["cycle"]["place"] == 2
    show.send("/word/index", 0)
    assert "place" not in save(show, "first")["cycle"]
    load(show, "saved")
    show.send("/word/next")
    assert show.get("/word") == "two"


def test_a_patch_that_cannot_be_played_is_refused_by_name(show):
    show.send("/word", "stays")
    write_patch("future", {"version": 2, "word": "gone", "layers": []})
    assert re.match(r"patches/future\.json:.*version 2", error_after(show, "/patch/load", "future"))
    write_patch("lent", {"version": 1, "word": "gone", "look": "borrowed", "borrowed": {"a": 1}})
    assert re.match(r'patches/lent\.json:.*no "borrowed"', error_after(show, "/patch/load", "lent"))
    assert [show.get(a) for a in ("/word", "/look", "/status/patch")] == ["stays", "probe", ""]

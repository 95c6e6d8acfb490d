"""Looks are edited while the show runs. Their pictures are flat colours, which say which is on."""

import json
import os
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from program import render, wait_for

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
PROBE = Path("shaders/probe.frag")
ONE_FILE_LOOK = """uniform float level = 0.5; // [0, 1] How green it is
void main() { frag_color = vec4(0.0, level, 0.0, 1.0); }
"""


def flat(color):
    return f"void main() {{ frag_color = vec4(vec3{color} / 255.0, 1.0); }}\n"


def save(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8", newline="")


def save_folder_look(folder, shader, **manifest):
    save(f"{folder}/main.frag", shader)
    save(f"{folder}/look.json", json.dumps({"passes": [{"shader": "main.frag"}], **manifest}))


def color_of(player):
    return tuple(player.snapshot()[-1, 0])


def wait_for_color(player, color):
    wait_for(lambda: color_of(player) == color, f"the colour {color}")


def wait_for_error(player, pattern):
    def found():
        error = player.get("/status/error")
        return re.fullmatch(pattern, error) and [error]

    return wait_for(found, f"the error {pattern!r}")[0]


@pytest.fixture
def start(play):
    at_once = ["--set", "/output/fade_in_sec=0", "--set", "/crossfade_sec=0"]
    return lambda look="probe": play("--look", look, *at_once)


def test_one_line_declares_a_parameter(start):
    save(PROBE, ONE_FILE_LOOK)
    player = start()
    assert player.get("/probe/level") == 0.5
    player.send("/probe/level", 0.2)
    assert color_of(player) == (0, 51, 0)


def save_by_rename(path, text):
    save("shaders/sedXyZ", text)
    os.replace("shaders/sedXyZ", path)


def save_like_vim(path, text):
    backup = path.rename(f"{path}~")
    save(path, text)
    backup.unlink()


def save_keeping_the_date(path, text):
    before = path.stat()
    save(path, text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def save_as_a_new_link(path, text):
    target = Path(f"elsewhere/{abs(hash(text))}.frag").resolve()
    save(target, text)
    path.unlink()
    path.symlink_to(target)


def save_behind_the_link(path, text):
    save_by_rename(path.resolve(), text)


def save_in_a_new_folder(path, text):
    save(Path("fresh") / path.name, text)
    path.parent.rename("stale")
    Path("fresh").rename(path.parent)
    shutil.rmtree("stale")


def test_every_way_of_saving_is_seen(start):
    save(PROBE, flat(RED))
    player = start()
    ways = [save, save_by_rename, save_like_vim, save_keeping_the_date, save_as_a_new_link]
    ways += [save_behind_the_link, save_in_a_new_folder]
    for number, way in enumerate(ways):
        for color in ((100 + number, 0, 0), (0, 100 + number, 0)):  # of equal length
            way(PROBE, flat(color))
            wait_for_color(player, color)


def test_the_last_of_a_burst_of_saves_wins(start):
    save(PROBE, flat(RED))
    player = start()
    for last in (120, 140, 160):
        for red in range(last - 19, last + 1):
            save(PROBE, flat((red, 0, 0)))
        wait_for_color(player, (last, 0, 0))


def test_many_reloads_under_a_moving_picture(start):
    """Mesa crashes here if the compiling thread deletes the old programs."""
    shader = "void main() {{ frag_color = vec4({}.0 / 255.0, fract(time * 3.0), 0.0, 1.0); }}"
    save(PROBE, shader.format(0))
    player = start()
    for red in range(1, 11):
        wait_for(lambda red=red: color_of(player)[0] == red - 1)
        save(PROBE, shader.format(red))


def test_includes_and_the_manifest_reload(start):
    save("shaders/lib/shared.glsl", "const float SHARED = 0.0;\n")
    save("shaders/probe/own.glsl", '#include "lib/shared.glsl"\nconst float OWN = 0.0;\n')
    shader = """#include "own.glsl"
        uniform float blue = 0.0;
        void main() { frag_color = vec4(OWN, SHARED, blue, 1.0); }"""
    save_folder_look("shaders/probe", shader)
    player = start()
    assert color_of(player) == (0, 0, 0)
    save("shaders/probe/own.glsl", '#include "lib/shared.glsl"\nconst float OWN = 1.0;\n')
    wait_for_color(player, RED)
    save("shaders/lib/shared.glsl", "const float SHARED = 1.0;\n")
    wait_for_color(player, (255, 255, 0))
    save_folder_look("shaders/probe", shader, defaults={"blue": 1})
    wait_for_color(player, WHITE)
    save("shaders/probe/lib/shared.glsl", "const float SHARED = 0.0;\n")  # a nearer one appears
    wait_for_color(player, (255, 0, 255))


def test_looks_appear_in_a_folder_that_was_not_there(start):
    Path("shaders").rmdir()
    player = start("blur")
    save(PROBE, flat(RED))
    player.wait_for_line("Loaded the look probe")
    player.send("/look", "probe")
    wait_for_color(player, RED)

    Path("shaders/second").mkdir()
    save_folder_look("shaders/second", flat(GREEN))
    player.wait_for_line("Loaded the look second")
    player.send("/look", "second")
    wait_for_color(player, GREEN)

    player.send("/look", "blur")
    save("shaders/blur.frag", flat(BLUE))  # hides the shipped one
    wait_for_color(player, BLUE)


def test_a_new_uniform_answers_while_values_and_time_carry_on(start):
    shader = """uniform float level = 0.5;
        uniform float other = {}; {}
        void main() {{ frag_color = vec4(step(0.5, time), level, {}, 1.0); }}"""
    save(PROBE, shader.format(0.1, "", 0.0))
    player = start()
    player.send("/probe/level", 0.2)
    wait_for_color(player, (255, 51, 0))

    save(PROBE, shader.format(0.25, "\nuniform float blue = 4; // [0, 10]\n", "blue / 10.0"))
    player.wait_for_line("Loaded the look probe")
    assert color_of(player) == (255, 51, 102)
    assert player.get("/probe/other") == 0.25
    player.send("/probe/blue", 20)
    assert color_of(player) == (255, 51, 255)


def test_a_fault_keeps_the_picture_and_is_told_once(start):
    main, part, manifest = (Path("shaders/probe", n) for n in ("main.frag", "a.glsl", "look.json"))
    save_folder_look("shaders/probe", '#include "a.glsl"\n' + flat(GREEN))
    save(part, "const float A = 1.0;\n")
    player = start()
    good = player.snapshot()
    faults = [
        (main, "// one\n\nvoid main() { frag_color = nope; }", r"main\.frag:3: .*nope.*"),
        (part, "/* one\ntwo */\n\nfloat f() { return oops; }", r"a\.glsl:4: .*oops.*"),
        (part, "\nuniform float level = 7; // [0, 1]", r"a\.glsl:2: .*outside its range"),
        (main, "float f() { return 1.0; }", r"main\.frag:1: .*main.*"),
        (main, "", r"main\.frag:1: the file is empty"),
        (part, None, r'main\.frag:1: cannot find the file "a\.glsl"'),
        (main, None, r'look\.json:1:\d+: cannot find the file "main\.frag"'),
        (manifest, '{\n  "passes": [}', r"look\.json:2:\d+: .*"),
        (manifest, None, r"look\.json:1: cannot read the file.*"),
    ]
    for path, broken, message in faults:
        mended, earlier = path.read_text(), len(player.log)
        if broken is None:
            path.unlink()
        else:
            save(path, broken)
        error = wait_for_error(player, "shaders/probe/" + message)
        assert np.array_equal(player.snapshot(), good)
        save(path, mended)
        wait_for_error(player, "")
        player.wait_for_line(f"(?s)^.{{{earlier}}}.*{re.escape(error)}.*Loaded the look probe")
        assert player.log[earlier:].count(error) == 1


def test_a_broken_include_of_two_looks_is_told_once(play):
    save("shaders/lib/shared.glsl", "uniform what is this;\n")
    for name in ("one", "two"):
        save(f"shaders/{name}.frag", '#include "lib/shared.glsl"\n' + flat(RED))
    player = play()
    assert player.log.count("shared.glsl:1: ") == 1


def test_errors_are_in_the_picture_only_with_the_overlay(start):
    save(PROBE, flat(GREEN))
    player = start()
    player.send("/output/overlay", 1)
    assert (player.snapshot() == GREEN).all()
    save(PROBE, "void main() { nope; }")
    wait_for_error(player, ".*nope.*")
    picture = player.snapshot()
    assert (picture[:120] == GREEN).all()
    assert (picture[..., 2] > 200).sum() > 50  # white letters
    assert (picture[..., 1] < 40).sum() > 2000  # on a dark band

    player.send("/output/overlay", 0)
    assert (player.snapshot() == GREEN).all()


def test_a_look_that_is_broken_at_the_start_plays_once_mended(start):
    save(PROBE, "void main() { nope; }")
    save("shaders/unread.frag", "uniform mat4 turn;")
    player = start()
    player.wait_for_line(r"probe\.frag:1: .*nope")
    player.wait_for_line(r"unread\.frag:1: .*mat4")
    save(PROBE, flat(RED))
    wait_for_color(player, RED)
    save("shaders/unread.frag", flat(BLUE))
    wait_for_error(player, "")
    player.send("/look", "unread")
    wait_for_color(player, BLUE)
    assert player.log.count("mat4") == player.log.count("nope") == 1


def test_a_name_of_the_engine_is_refused_until_the_file_is_renamed(start):
    save(PROBE, flat(GREEN))
    player = start()
    for name in ("master", "Word", "norm"):
        save(f"shaders/{name}.frag", ONE_FILE_LOOK)
        wait_for_error(
            player, rf'shaders/{name}\.frag:1: a look cannot be named "{name.lower()}".*'
        )
        Path(f"shaders/{name}.frag").rename(f"shaders/my_{name}.frag")
        wait_for_error(player, "")
    assert player.get("/master/level") == 1


def test_a_deleted_look_is_an_error_only_while_it_is_chosen(start):
    save(PROBE, flat(GREEN))
    player = start()
    wait_for_color(player, GREEN)
    PROBE.unlink()
    wait_for_error(player, r"shaders/probe\.frag:1: cannot read the file.*")
    assert color_of(player) == GREEN
    player.send("/look", "blur")
    wait_for_error(player, "")


def test_a_shader_from_a_windows_editor_loads():
    save(PROBE, "\ufeff#version 330 core\r\n" + ONE_FILE_LOOK.replace("\n", "\r\n"))
    assert (render("--look", "probe", settings={"/probe/level": 1}) == GREEN).all()


ENDLESS = """void main() {
    float x = uv.x;
    while (x < 2.0 + time) x = sin(x) * cos(x + uv.y) + sin(x * 3.0);
    frag_color = vec4(x);
}
"""
# Slow enough to need the trial's larger draws, and fit to play.
HEAVY = """uniform float step = 0.01; // [0.001, 1]
void main() {
    float x = 0.0;
    for (float t = 0.0; t < 1.0; t += step) x += sin(t * uv.x);
    frag_color = vec4(0.0, 0.0, x + 1.0, 1.0);
}
"""


def test_a_shader_that_is_far_too_slow_is_refused(play):
    save(PROBE, flat(GREEN))
    player = play("--look", "probe", "--size", "1280x720", "--set", "/output/fade_in_sec=0")
    wait_for_color(player, GREEN)
    save(PROBE, ENDLESS)
    wait_for_error(
        player, r"shaders/probe\.frag:1: far too slow: about \d+ s a frame at 1280x720.*"
    )
    assert color_of(player) == GREEN
    save(PROBE, HEAVY)
    wait_for_color(player, BLUE)
    assert player.get("/status/error") == ""


def test_the_slow_pass_of_a_look_is_named(play):
    save("shaders/two/first.frag", ENDLESS)
    save("shaders/two/main.frag", flat(RED))
    passes = [{"name": "first", "shader": "first.frag"}, {"shader": "main.frag"}]
    save("shaders/two/look.json", json.dumps({"passes": passes}))
    play().wait_for_line(r"two/first\.frag:1: far too slow")

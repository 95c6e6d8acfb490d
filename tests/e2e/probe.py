"""A tiny look with one uniform of each kind, whose picture is the flat colour (0, level, 0)."""

import json
import os
from pathlib import Path

from program import wait_for

UNIFORMS = {
    "level": "uniform float level = 0.5; // [0, 1] How green it is",
    "gain": "uniform float gain = 2.0; // [-10, 30] A wide range",
    "tint": "uniform vec3 tint = vec3(1.0, 1.0, 1.0); // A colour",
    "spot": "uniform vec2 spot = vec2(0.5, 0.5); // [0, 1] A place",
}
MAIN = "void main() { frag_color = vec4(0.0, level, 0.0, 1.0); }"
SMALL = ("--size", "64x36")


def write_whole(path, text):
    """So that the program never reads half of it."""
    draft = Path(path).with_name(".draft")
    draft.write_text(text, newline="")
    draft.replace(path)


def write_probe(name="probe", **changed):
    """`gain=None` leaves that uniform out, and `gain="..."` declares it otherwise."""
    lines = filter(None, {**UNIFORMS, **changed}.values())
    write_whole(f"shaders/{name}.frag", "\n".join([*lines, MAIN, ""]))


def write_patch(name, settings):
    write_whole(f"patches/{name}.json", json.dumps(settings))


def play_probe(play, *args, env=None):
    write_probe()
    return play("--look", "probe", *SMALL, *args, env=env)


def save(player, name="saved"):
    """Saves the show, and gives the file's JSON."""
    player.send("/patch/save", name)
    assert player.get("/status/patch") == name
    return json.loads(Path(f"patches/{name}.json").read_text())


def error_after(player, address, *args):
    player.send(address, *args)
    return player.get("/status/error")


def wait_for_value(player, address, value):
    wait_for(lambda: player.get(address) == value, f"{address} to be {value}")


def autosave(port, age=""):
    return Path(os.environ["XDG_STATE_HOME"], "halation", f"autosave-{port}{age}.json")


def wait_until_handed_over(player):
    """The autosave is written after the handover."""
    mark = os.urandom(4).hex()
    player.send("/word/cue", mark)
    path = autosave(player.port)
    wait_for(lambda: path.exists() and mark in path.read_text(), "the autosave")

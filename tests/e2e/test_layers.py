"""The source keeps its layers: a folder and its subfolders include no higher layer."""

import re

from program import ROOT

LAYERS = ["base", "param", "look", "text", "show", "render", "control", "app"]


def upward_includes(layer, code):
    """A relative path, or a folder that is no layer, counts as upward too."""
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    found = re.findall(r'^\s*#\s*include\s*([<"])(([^/>"]*)[^>"]*)', code, re.MULTILINE)
    return [
        path
        for quote, path, folder in found
        if (quote == '"' or folder in LAYERS) and (folder not in allowed or ".." in path)
    ]


def faults_in(source):
    return {
        (str(path.relative_to(source)), include)
        for path in source.rglob("*.[ch]")
        for include in upward_includes(path.relative_to(source).parts[0], path.read_text())
    }


def test_no_include_points_up():
    assert {path.name for path in (ROOT / "src").iterdir()} == set(LAYERS)
    assert faults_in(ROOT / "src") == set()


def test_an_upward_include_would_be_seen(tmp_path):
    fine = ["base/file.h", "look/look.h", "look/foreign/isf.h"]
    upward = ["show/show.h", "render/gl/target.h", "base/../render/shot.h", "../../app/options.h"]
    lines = [f'#include "{name}"' for name in fine + upward]
    lines += ["#include <lo/lo.h>", "  # include <app/live/gig.h>"]
    files = ["look/a.c", "look/foreign/b.h"]
    (tmp_path / "look/foreign").mkdir(parents=True)
    for name in files:
        (tmp_path / name).write_text("\n".join(lines))
    assert faults_in(tmp_path) == {(f, i) for f in files for i in [*upward, "app/live/gig.h"]}

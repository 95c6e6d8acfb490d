"""The source keeps its layers: a folder includes only itself and those below it."""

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


def test_no_include_points_up():
    sources = [path.relative_to(ROOT / "src") for path in (ROOT / "src").rglob("*.[ch]")]
    assert {path.parts[0] for path in sources} == set(LAYERS)
    for path in sources:
        assert upward_includes(path.parts[0], (ROOT / "src" / path).read_text()) == [], path


def test_an_upward_include_would_be_seen():
    code = """
        #include "base/file.h"
        #include "look/look.h"
        #include <lo/lo.h>
        #include "show/show.h"
        #include <app/gig.h>
        #include "base/../render/target.h"
    """
    assert upward_includes("look", code) == ["show/show.h", "app/gig.h", "base/../render/target.h"]

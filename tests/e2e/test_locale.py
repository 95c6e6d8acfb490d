"""Text follows the user's language in the same way with a window and without."""

from pathlib import Path

import numpy as np
from program import render

MASK = "void main() { frag_color = vec4(vec3(texture(word, uv).r), 1.0); }"
# Romanian writes this letter with a comma below, where Turkish has a cedilla.
SETTINGS = {"/look": "mask", "/text/font": "Noto Sans", "/word": "\u015f", "/output/fade_in_sec": 0}


def test_a_render_sets_a_word_in_the_language_of_the_locale(show_folder, monkeypatch):
    Path("shaders/mask.frag").write_text(MASK)
    (show_folder / "ro_RO.utf8").symlink_to("/usr/lib/locale/C.utf8")
    monkeypatch.setenv("LOCPATH", str(show_folder))
    pictures = []
    for locale in ("C", "ro_RO.utf8"):
        monkeypatch.setenv("LC_ALL", locale)
        pictures.append(render(size=(96, 54), settings=SETTINGS))
    assert not np.array_equal(*pictures)

"""Word lists and fonts from files, and the world's scripts, through the whole program."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from probe import SMALL, error_after, play_probe
from program import render, run

MASK = "void main() { frag_color = vec4(texture(word, uv).rrr, 1.0); }"


@pytest.fixture(autouse=True)
def _mask_look(show_folder):
    Path("shaders/mask.frag").write_text(MASK)


def masks(*states):
    """The picture after each of some settings, and all that the program said."""
    cues = [
        json.dumps({"at": second, "address": address, "args": value})
        for second, state in enumerate(states)
        for address, value in state.items()
    ]
    Path("cues.jsonl").write_text("\n".join(cues))
    options = ["--look", "mask", "--reduced-motion", "--size", "240x80", "--script", "cues.jsonl"]
    done = run("render", "-o", "-", "--fps", 1, "--seconds", len(states), *options)
    return np.frombuffer(done.stdout, np.uint8).reshape(-1, 80, 240, 4)[..., 0], done.stderr


def test_a_list_of_ten_thousand_lines_loads_by_name(play):
    Path("patches/Line Up.txt").write_text("".join(f"act {i}\n" for i in range(10000)))
    show = play_probe(play)
    show.send("/words/load", "line up")
    show.send("/word/index", 9999)
    assert show.get("/word") == "act 9999"
    assert "too long for a packet" in error_after(show, "/get", "/words")


def test_a_list_is_read_as_people_type_it_and_a_bad_one_changes_nothing(play):
    Path("acts.txt").write_bytes("\ufeff  Âme \r\n\r\n\u00a0A | B\r<b>&amp;\n".encode())
    show = play_probe(play, "--words", "acts.txt")
    for content, cause in [
        (b"fine\ncaf\xe9\n", "bad.txt:2: not UTF-8"),
        (b"fine\n\n" + b"x" * 257, "bad.txt:3: a word is limited to 256 characters"),
        (b" \n", "bad.txt:1: the list has no words"),
    ]:
        Path("patches/bad.txt").write_bytes(content)
        assert cause in error_after(show, "/words/load", "bad")
    assert show.get("/words") == ["Âme", "A | B", "<b>&amp;"]


def test_render_starts_with_the_first_word_of_a_list():
    Path("acts.txt").write_text("first\nsecond\n")
    listed = render("--look", "mask", "--words", "acts.txt", size=(64, 36))
    assert np.array_equal(listed, render("--look", "mask", "--set", "word=first", size=(64, 36)))
    assert "none.txt" in run("render", "-o", "-", *SMALL, "--words", "./none.txt", status=1).stderr


def test_a_font_is_a_family_or_a_file():
    found = subprocess.check_output(["fc-match", "-f", "%{file}", "Noto Serif:regular"], text=True)
    Path("fonts").mkdir()
    shutil.copy(found, "fonts/poster.ttf")
    shutil.copy(found, "elsewhere.ttf")
    fonts = ["", "Noto Serif", "poster.ttf", found, "./elsewhere.ttf"]
    (own, family, *files), said = masks(*({"/word": "Rag", "/text/font": font} for font in fonts))
    assert said == ""
    assert not np.array_equal(own, family)
    assert [np.array_equal(file, family) for file in files] == [True] * 3


def test_a_missing_font_or_glyph_is_reported_and_the_word_still_drawn():
    Path("patches/junk.ttf").write_text("not a font")
    pictures, said = masks(
        {"/word": "a", "/text/font": "No Such Face"},
        {"/text/font": "junk.ttf"},
        {"/text/font": "gone.otf"},
        {"/text/font": "", "/word": "a\U00040000"},
    )
    assert 'the font "No Such Face" is not installed' in said
    assert "junk.ttf as a TrueType or OpenType font" in said
    assert 'the font "gone.otf" is not in the show\'s folders' in said
    assert "no font has U+40000" in said
    assert all(picture.max() == 255 for picture in pictures)


def test_every_script_draws_with_no_missing_glyph():
    words = ["مرحبا", "שלום", "नमस्ते", "東京", "서울", "🎉", "👩‍🚀", "Zoë"]
    (*pictures, decomposed, empty), said = masks(*({"/word": w} for w in [*words, "Zoe\u0308", ""]))
    assert said == ""
    assert all((picture > 127).sum() > 100 for picture in pictures)
    assert len({picture.tobytes() for picture in pictures}) == len(words)
    assert np.array_equal(decomposed, pictures[-1])
    assert not empty.any()

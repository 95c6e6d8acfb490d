"""The manual is true: README.md and docs/*.md are followed, each in a show folder of its own.

How a page's fenced blocks are taken, from the top:

    ```sh            Each line is run. Files last for the page, and a show for the block. A playing
                     command must draw, and report no error by the time that it is stopped. A line
                     "oscsend localhost 8000 ..." goes to that show, or to a plain one. Sizes and
                     lengths are cut down by STAND_INS in manual.py.
    ```LANGUAGE FILE The block is saved as FILE, which must pass `halation check` with no warning.
    ```json, ```jsonl, ```glsl
                     With no FILE: a patch, a script, a shader.

Commands in the prose's backticks, `halation ...` and `oscsend ...`, are run after the blocks,
unless they have a placeholder in CAPITALS. Any other block or command fails, if not in NOT_RUN.
"""

import json
import os
import re
import shutil
import subprocess

import pytest
from manual import PAGES, Reader, command_lines, prose, spans, steps
from program import BINARY, ROOT, run
from video import tool

# How a line starts, and why no test runs it from here.
NOT_RUN = {
    r"scripts/play": "installs packages and builds, as scripts/test has done",
    r"scripts/test": "is what runs this test",
    r"scripts/reference": "is run by test_the_reference_is_current",
    r"sudo ": "changes the machine",
    r"\(cd build && cpack\)|cmake --install": "needs a release build; tests/install runs it",
    r"halation inputs": "needs a sound server; test_hearing.py runs it against one",
    r"benchmarks/": "takes minutes and a quiet machine",
}
# Named in backticks, but not as ours.
NOT_ADDRESSES = r"/(dev|proc|usr)\b|/(ping|accxyz|z|1|page2)$"
NOT_OPTIONS = {"--prefix", "--minutes"}
OF_THE_LESSON = ["/mine/wave", "/mine/ink"]


def test_the_reference_is_current():
    env = {**os.environ, "HALATION": str(BINARY)}
    made = subprocess.check_output([ROOT / "scripts" / "reference.py"], env=env, text=True)
    page = (ROOT / "docs" / "addresses.md").read_text()
    assert page == made, "run: scripts/reference.py > docs/addresses.md"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_examples_run(page, request):
    text = page.read_text()
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copy(ROOT / "patches" / "neon.json", "patches/opener.json")
    if "track.flac" in text:
        tool("ffmpeg", "-f", "lavfi", "-i", "sine=duration=1", "track.flac")
    Reader(NOT_RUN, lambda: request.getfixturevalue("venue")).follow(text)


@pytest.mark.parametrize(
    ("block", "complaint"),
    [
        ("sh\nhalation render --look nothing -o x.png", "nothing"),
        ("sh\noscsend localhost 8000 /wrod s hello", "unknown address"),
        ('json\n{"version": 1, "wrods": []}', "wrods"),
        ("sh\nmake coffee", "nothing runs"),
        ("python\nprint(1)", "nothing runs"),
    ],
)
def test_a_wrong_example_fails(block, complaint):
    with pytest.raises(AssertionError, match=complaint):
        Reader(NOT_RUN, None).follow(f"```{block}\n```\n")


def test_no_excuse_is_left_over():
    blocks = [body for page in PAGES for *_, body in steps(page.read_text())]
    lines = [line for block in blocks for line in command_lines(block)]
    assert [start for start in NOT_RUN if not any(re.match(start, line) for line in lines)] == []


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for target in re.findall(r"\]\(((?!https?:)[^)]+)\)", prose(page.read_text())):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def test_links_lead_somewhere():
    broken = [
        (page.name, path.name, anchor)
        for page in PAGES
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_every_page_can_be_reached():
    linked = {path for page in PAGES for path, _ in links(page) if path != page}
    assert [page.name for page in PAGES[1:] if page not in linked] == []


def named(pattern):
    """Each page with each match in its backticks."""
    for page in PAGES:
        for span in spans(page.read_text()):
            yield from ((page, found) for found in re.findall(pattern, span))


def test_the_files_that_are_named_exist():
    paths = named(r"^(?:src|tests|scripts|benchmarks|examples|docs|packaging|remote)/[\w./-]*")
    assert [(page.name, path) for page, path in paths if not (ROOT / path).exists()] == []


def test_the_options_that_are_named_exist():
    overview = run("--help").stdout.decode()
    verbs = re.findall(r"^  ([a-z]+) ", overview.split("Commands")[1].split("\n\n")[0], re.M)
    helps = "".join(run(verb, "--help").stdout.decode() for verb in verbs)
    known = {*re.findall(r"--[a-z-]+", helps), *NOT_OPTIONS}
    options = named(r"(?:^| )(--[a-z-]+)")
    assert [(page.name, option) for page, option in options if option not in known] == []


def as_pattern(address):
    """A branch stands for all that it holds, and a placeholder or a wildcard for any one part."""
    address = re.sub(r"^/(glide|norm)(/norm)?(?=/)", "", address.rstrip("/"))
    address = re.sub(r"<\w+>|[A-Z]{3,}|\*|\.\.\.", "[^/]+", address.replace("//", "/"))
    return re.sub(r"\{(.*?)\}", lambda m: f"({m[1].replace(',', '|')})", address) + "(/|$)"


def test_the_addresses_that_are_named_exist():
    rows = json.loads(run("params", "--json", "--set", "/fx/1/shader=trails").stdout)
    known = [row["address"] for row in rows] + ["/norm", *OF_THE_LESSON]
    unknown = [
        (page.name, address)
        for page, address in named(r"(?:^| )(/[^ =]+)")
        if not re.match(NOT_ADDRESSES, address)
        and not any(map(re.compile(as_pattern(address)).match, known))
    ]
    assert unknown == []

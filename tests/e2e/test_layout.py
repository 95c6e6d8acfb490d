"""The TouchOSC layout: its structure, its geometry, and what its controls do to a running show."""

import itertools
import json
import zlib
from xml.etree import ElementTree

import pytest
from program import ROOT, osc_bundle, osc_message, run

SIZES = pytest.mark.parametrize("size", [[], ["--phone"]], ids=["tablet", "phone"])
SMALLEST_CONTROL = 28


class Node:
    def __init__(self, element):
        self.type = element.get("type")
        self.id = element.get("ID")
        self.properties = {
            item.findtext("key"): item.find("value") for item in element.find("properties")
        }
        self.values = {
            item.findtext("key"): item.findtext("default") for item in element.find("values")
        }
        self.frame = [int(side.text) for side in self.properties["frame"]]
        self.children = [Node(child) for child in element.iterfind("children/node")]
        self.osc = element.find("messages/osc")
        self.address = element.findtext("messages/osc/path/partial/value")

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def does(self, action):
        return self.address is not None and self.osc.findtext(action) == "1"

    def arguments(self, position=1.0):
        return [
            partial.findtext("value") if partial.findtext("type") == "CONSTANT" else position
            for partial in self.osc.find("arguments")
        ]

    def page(self, title):
        return next(node for node in self.walk() if node.says("tabLabel") == title)

    def says(self, key):
        return self.properties[key].text if key in self.properties else None

    def addresses(self):
        return [node.address for node in self.walk() if node.address]


def xml_of(path):
    return zlib.decompress(path.read_bytes())


@pytest.fixture
def layout(show_folder):
    def build(*args):
        run("layout", "-o", "out.tosc", *args)
        return Node(ElementTree.fromstring(xml_of(show_folder / "out.tosc")).find("node"))

    return build


@pytest.fixture
def crowded(show_folder):
    """A show with a look of every kind of uniform, and more of everything than a page holds."""
    folder = show_folder / "shaders" / "aaa"
    folder.mkdir()
    uniforms = [
        "uniform vec2 lean = vec2(0.5, 0.25); // [0, 1] Two",
        "uniform vec3 rates = vec3(1.0, 2.0, 3.0); // [0, 4] Three",
        "uniform int rings = 2; // [0, 8] Whole",
        "uniform bool mirror = false; // A switch",
        "uniform float level = 0.5; // [0, 2] One",
        *(f"uniform float tap_{i} = 0.5; // [0, 1] One of many" for i in range(40)),
    ]
    body = "void main() { frag_color = vec4(level); }"
    (folder / "a.frag").write_text("\n".join([*uniforms, body]))
    look = {
        "passes": [{"shader": "a.frag"}],
        "palettes": {f"shade_{i}": {"level": i / 30} for i in range(30)},
    }
    (folder / "look.json").write_text(json.dumps(look))
    (show_folder / "shaders" / "plain.frag").write_text("void main() { frag_color = vec4(1.0); }")
    for i in range(70):
        (show_folder / "patches" / f"a rather long name {i}.json").write_text('{"version": 1}')


def overlap(a, b):
    return all(a[i] < b[i] + b[i + 2] and b[i] < a[i] + a[i + 2] for i in (0, 1))


def holds(outer, inner):
    return all(outer[i] <= inner[i] <= outer[i] + outer[i + 2] - inner[i + 2] for i in (0, 1))


def is_caption(label, control):
    is_plain_label = label.type == "LABEL" and not label.address
    return is_plain_label and control.does("send") and holds(control.frame, label.frame)


def test_the_shipped_layout_is_current(layout, show_folder):
    layout()
    is_current = xml_of(show_folder / "out.tosc") == xml_of(ROOT / "examples" / "halation.tosc")
    assert is_current, "run: build/halation layout -o examples/halation.tosc"


@SIZES
@pytest.mark.usefixtures("crowded")
def test_nothing_overlaps_leaves_its_parent_or_is_too_small_to_touch(layout, size):
    nodes = list(layout(*size).walk())
    assert len({node.id for node in nodes}) == len(nodes)
    for node in nodes:
        assert list(node.properties) == sorted(node.properties)
        assert min(node.frame[2:]) >= (SMALLEST_CONTROL if node.does("send") else 1), node.address
        assert node.says("interactive") == str(int(node.does("send") or node.type == "PAGER"))
        for child in node.children:
            assert holds([0, 0, *node.frame[2:]], child.frame), child.says("name")
        if node.type == "PAGER":
            assert {page.frame[1] for page in node.children} == {int(node.says("tabbarSize"))}
            continue
        for (i, a), (j, b) in itertools.combinations(enumerate(node.children), 2):
            if overlap(a.frame, b.frame):
                assert j == i + 1, (a.address, b.address)
                assert is_caption(b, a)


@SIZES
def test_the_first_page_is_enough_to_play_from(layout, size):
    page = layout(*size).children[0].children[0]
    sent = {(node.address, *node.arguments()) for node in page.walk() if node.does("send")}
    triggers = ["/word/next", "/word/prev", "/word/go", "/disperse", "/tempo/tap"]
    assert sent >= {
        *((address, 1) for address in [*triggers, "/norm/master/level", "/norm/master/blackout"]),
        ("/norm/pointer", 1, 1),
        ("/word", "hello"),
        ("/word/cue", "monkey"),
        ("/look", "chroma"),
        ("/blur/palette", "molten"),
        ("/chroma/palette", "rust_mint"),
        ("/patch/load", "embers"),
    }
    shown = {node.address for node in page.walk() if node.type == "LABEL" and node.does("receive")}
    assert shown >= {"/word", "/status/beat", "/status/fps", "/status/error"}


@SIZES
@pytest.mark.usefixtures("crowded")
def test_every_number_of_every_look_has_a_control_and_the_playable_come_first(layout, size):
    root = layout(*size)
    params = json.loads(run("params", "--json").stdout)
    for look in ("aaa", "blur", "chroma", "plain"):
        placed = {address.removeprefix("/norm") for address in root.page(look.upper()).addresses()}
        assert placed >= {
            row["address"]
            for row in params
            if row["address"].startswith(f"/{look}/")
            and row["min"] is not None
            and "/palettes/" not in row["address"]
        }
    main = root.page("AAA").page("Main")
    assert (main.children[0].address, main.children[0].values["x"]) == ("/norm/aaa/level", "0")
    assert "/norm/aaa/tap_0" not in main.addresses()
    assert "/norm/chroma/split" in root.page("CHROMA").page("Main").addresses()


@pytest.mark.usefixtures("crowded")
def test_every_control_works_on_a_running_show(layout, play):
    nodes = [node for size in ([], ["--phone"]) for node in layout(*size).walk() if node.address]
    player = play("--headless", "--set", "/master/freeze=1")
    before = player.log
    for address, *args in sorted({(n.address, *n.arguments()) for n in nodes if n.does("send")}):
        player.socket.send(osc_bundle(osc_message(address, *args), osc_message("/get", "/look")))
        player.socket.recv(65536)
    for node in {node.address: node for node in nodes if node.does("receive")}.values():
        if not node.does("send"):
            player.get(node.address)
            continue
        assert node.address.startswith("/norm/")
        for position in (0.0, 1.0):
            args = node.arguments(position)
            player.send(node.address, *args)
            assert player.get(node.address) == (args if len(args) > 1 else position), node.address
    player.send("/the/end")
    player.wait_for_line("/the/end")
    said = player.log.removeprefix(before).splitlines()
    assert [line for line in said if ": /" in line and "/the/end" not in line] == []


def test_a_user_s_text_stays_text(layout, show_folder):
    words = ["a]]>b]]]>", "<node/> & 'x'", "bell\a\ufffe", "שלום 🙂", "W" * 200, "x | hold=2s"]
    folder = show_folder / "shaders" / "blur"
    folder.mkdir()
    (folder / "a.frag").write_text("void main() { frag_color = vec4(1.0); }")
    (folder / "look.json").write_text(
        json.dumps({"words": words, "passes": [{"shader": "a.frag"}]})
    )
    (show_folder / "patches" / "a]]>&.json").write_text("{}")
    page = layout().page("SET")
    sent = [node.arguments()[0] for node in page.walk() if node.address == "/word"]
    assert sent == [*words[:2], "bell  ", *words[3:5], "x"]
    assert ["a]]>&"] in [node.arguments() for node in page.walk() if node.address == "/patch/load"]
    captions = [node.values["text"] for node in page.walk() if node.type == "LABEL"]
    assert words[0] in captions
    assert [caption.lstrip("W") for caption in captions if caption.startswith("W")] == ["…"]


def test_a_file_that_cannot_be_written_is_a_failure(show_folder):
    (show_folder / "taken").write_text("")
    assert "taken" in run("layout", "-o", "taken/out.tosc", status=1).stderr

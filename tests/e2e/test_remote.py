"""The web remote, played in headless Chromium."""

from contextlib import closing

import pytest
from chromium import PHONE, Remote, start_browser
from desktop import Desktop
from program import DEADLINE, wait_for
from selenium.webdriver.common.keys import Keys

LOOK = "uniform float {} = 0.5; // [0, 2] How bright\nvoid main() {{ frag_color = vec4({}); }}\n"


@pytest.fixture(scope="module")
def browser():
    with start_browser() as started:
        started.set_page_load_timeout(DEADLINE)
        yield started


@pytest.fixture
def remote(browser, play):
    yield Remote(browser, play("--set", "/cycle/on=0", "--fps", 10))
    browser.get("about:blank")
    assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []


def test_playing(remote):
    remote.type("Type a word", "Berlin", Keys.ENTER)
    remote.expect("/word", "Berlin")
    remote.type("Type a word", "drop")
    remote.click("Cue")
    remote.expect("/word/cue", "drop")
    remote.click("Go")
    remote.expect("/word", "drop")

    remote.show.send("/words", "one", "<img src=x>", "three | palette=neon")
    remote.click("<img src=x>")
    remote.expect("/word", "<img src=x>")
    remote.click("Next")
    remote.find("//button[text()='three'][@aria-pressed='true']")

    remote.click("jade")
    remote.expect("/blur/palette", "jade")
    remote.drag(remote.find("//*[@aria-label='XY pad']"), (0.5, 0.5), (0.25, 0.1))
    remote.expect("/pointer", pytest.approx([0.25, 0.9], abs=0.02))
    remote.drag(remote.find("//*[@aria-label='Master']"), (0.7, 0.5), (0.3, 0.5))
    remote.expect("/master/level", pytest.approx(0.6, abs=0.02))

    remote.click("neon", "//*[@aria-label='Patches']")
    remote.expect("/status/patch", "neon")
    remote.click("Undo load")
    remote.expect("/words", ["one", "<img src=x>", "three | palette=neon"])
    remote.type("Patch name", "mine", Keys.ENTER)
    remote.find("//button[text()='mine'][@aria-pressed='true']")


def test_an_effect_brings_its_controls_and_the_next_slot(remote, show_folder):
    (show_folder / "shaders" / "dim.frag").write_text(
        "uniform sampler2D picture;\n" + LOOK.format("gain", "texture(picture, uv) * gain")
    )
    remote.click("fx", "//nav")
    remote.find("//*[@aria-label='effect 1']//option[@value='dim']", lambda found: found.click())
    remote.expect("/fx/1/shader", "dim")
    remote.find("//*[@aria-label='effect 2']")
    remote.type("gain", Keys.RIGHT)
    remote.expect("/fx/1/gain", pytest.approx(0.52))
    remote.click("bypass", "//*[@aria-label='effect 1']")
    remote.expect("/fx/1/bypass", 1)


def test_the_preview_follows_the_picture_and_the_page_fits_a_phone(remote):
    def brightest():
        return remote.browser.execute_script("""
            const view = document.querySelector("canvas");
            const { data } = view.getContext("2d").getImageData(0, 0, view.width, view.height);
            return data.reduce((most, byte, i) => (i % 4 === 3 ? most : Math.max(most, byte)), 0);
        """)

    remote.resize(PHONE)
    wait_for(lambda: brightest() > 200)
    remote.click("Blackout")
    wait_for(lambda: brightest() < 8)
    for tab in ("fx", "tune", "output", "setup", "play"):
        remote.click(tab, "//nav")
        for part in ("//main", "//header"):
            assert remote.find(part).get_property("scrollWidth") <= PHONE[0]
        label = remote.find(f"//nav/button[text()='{tab}']")
        assert label.get_property("scrollWidth") <= label.get_property("clientWidth")


def test_a_parameter_is_set_reset_and_modulated(remote):
    row = remote.open_drawer("/blur/warp_swirl")
    remote.type("Exact value", "9", Keys.ENTER)
    remote.expect("/blur/warp_swirl", 2)
    remote.find(f"{row}//*[@role='slider'][@aria-valuenow='2']")
    remote.click("Reset", row)
    remote.find(f"{row}//*[@role='slider'][@aria-valuenow='0.6']")

    remote.click("Modulate", row)
    remote.expect("/mod/1/target", "/blur/warp_swirl")
    remote.click("Remove /mod/1", row)
    remote.expect("/mod/1/target", "")


def test_a_control_is_learnt_and_its_binding_edited(remote):
    remote.click("Learn", remote.open_drawer("/blur/warp_swirl"))
    remote.find("//*[text()='Move a control for /blur/warp_swirl']")
    for position in (0.25, 0.5):
        remote.show.send("/1/fader1", position)
    remote.click("setup")
    remote.find("//*[@aria-label='Last message']//*[contains(text(), '/1/fader1 0.5')]")
    remote.type("From, to", "-1, 1", Keys.ENTER)
    wait_for(lambda: '"range":[-1,1]' in remote.show.get("/status/bindings"))
    remote.click("Remove", "//*[@aria-label='Bindings']")
    remote.expect("/status/bindings", [])

    remote.show.send("/learn", "/word", "drop")
    remote.show.send("/1/push1", 1.0)
    remote.find("//*[@aria-label='Bindings']//*[text()='/word drop']")


def test_rehearsal_shows_new_uniforms_and_errors(remote, show_folder):
    shader = show_folder / "shaders" / "fresh.frag"
    remote.type("Type a word", "half typed")
    shader.write_text(LOOK.format("gain", "gain"))
    remote.click("fresh")
    remote.click("tune")
    remote.click("fresh", "//*[contains(@class, 'branches')]")
    shader.write_text(LOOK.format("boost", "boost"))
    remote.find("//*[@data-address='/fresh/boost']")
    shader.write_text(LOOK.format("boost", "bost"))
    remote.find("//*[@role='alert'][contains(., 'fresh.frag:2')]/pre[contains(., 'vec4(bost)')]")
    assert remote.find("//*[@aria-label='Type a word']").get_property("value") == "half typed"


def test_the_output_page(remote):
    corner = "/output/corner/top_right"
    remote.resize(PHONE)
    remote.click("output", "//nav")
    size = remote.find("//*[@class='frame']").size
    handle = remote.find("//*[@aria-label='top right corner']")
    remote.swipe(handle, -size["width"] / 4, size["height"] / 2)
    remote.expect(corner, pytest.approx([0.75, 0.5], abs=0.01))
    remote.click("Fine drag")
    remote.swipe(handle, -size["width"] / 2, 0)
    remote.expect(corner, pytest.approx([0.7, 0.5], abs=0.01))

    remote.type("Width", Keys.BACKSPACE, "400", Keys.ENTER)
    remote.expect("/output/rect", [0, 0, 400, 0])
    x, y = remote.show.get(corner)
    remote.click("→")
    remote.expect(corner, pytest.approx([x + 1 / 400, y]))
    remote.click("Reset corners")
    remote.expect(corner, [1, 1])
    remote.click("Undo reset")
    remote.expect(corner, pytest.approx([x + 1 / 400, y]))

    for label, address, value in [
        ("Test card", "/output/test_card", 1),
        ("Flip ↔", "/output/flip_x", 1),
        ("Flip ↕", "/output/flip_y", 1),
        ("270°", "/output/rotate", 270),
        ("Whole output", "/output/rect", [0, 0, 0, 0]),
        ("Flash limit", "/output/flash_limit", 0),
    ]:
        remote.click(label)
        remote.expect(address, value)
    remote.find("//*[contains(text(), 'The flash limit is off')]")
    remote.drag(remote.find("//*[@aria-label='Brightness cap']"), (0.7, 0.5), (0.3, 0.5))
    remote.expect("/output/brightness", pytest.approx(0.6, abs=0.02))


def test_every_tab_tells_when_flashes_are_softened(browser, play, show_folder):
    strobe = "void main() { frag_color = vec4(vec3(step(0.5, fract(time * 5.0))), 1.0); }"
    (show_folder / "shaders" / "strobe.frag").write_text(strobe)
    remote = Remote(browser, play("--look", "strobe", "--size", "64x36"), PHONE)
    sign = "//*[@role='status'][contains(., 'softening')]"
    for tab in ("play", "tune", "output", "setup"):
        remote.click(tab, "//nav")
        remote.find(sign, lambda found: found.click())  # which needs it in sight, and uncovered
    remote.show.send("/master/blackout", 1)
    wait_for(lambda: not browser.find_elements("xpath", sign), "the sign to go")
    remote.show.send("/output/flash_limit", 0)
    remote.show.send("/output/test_card", 1)
    for text in ("flash limit is off", "test card is on"):
        remote.find(f"//*[@role='status'][contains(., '{text}')]", lambda found: found.click())
    browser.get("about:blank")


def test_a_display_is_chosen(browser, play, tmp_path):
    with closing(Desktop(tmp_path, (640, 480))) as desktop:
        show = play("--set", "/output/display=beamer", "--fps", 10, env=desktop.env)
        remote = Remote(browser, show)
        remote.click("output", "//nav")
        remote.find("//*[text()='beamer is not connected.']")
        remote.click("1 · screen · 640×480")
        remote.click("Fullscreen")
        remote.expect("/status/display", "screen")
        browser.get("about:blank")
        show.stop()


def test_it_reconnects_by_itself(remote):
    # The show cuts off a client that sends too much at once.
    remote.browser.execute_script("""
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function () {
          WebSocket.prototype.send = send;
          window.cut = this;
          this.send(new Uint8Array(70000));
        };
    """)
    wait_for(lambda: remote.browser.execute_script("return window.cut?.readyState === 3"))
    remote.show.send("/word/cue", "meanwhile")
    remote.find("//body[@data-link='up']//*[text()='meanwhile']")
    remote.click("Go")
    remote.expect("/word", "meanwhile")

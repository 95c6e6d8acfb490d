"""Learning and playing controls that arrive as OSC, from MIDI bridges and other senders."""

import json

import pytest
from program import osc_bundle, osc_message, osc_string, run, wait_for

LEVEL = "/master/level"


@pytest.fixture
def start(play):
    return lambda *args: play("--headless", "--set", "/midi/ports=none", *args)


@pytest.fixture
def show(start):
    player = start("--set", "/cycle/on=0")
    player.send("/words", *"abcdefgh")
    player.send("/word/index", 0)
    return player


def raw_midi(*data):
    return osc_string("/midi") + osc_string(",m") + bytes([0, *data, 0, 0][:4])


def osmid(message, *args, channel=1, device="nano/3"):
    return osc_message(f"/midi/{device}/{channel}/{message}", *args)


def cc(value, number=7):
    return osmid("control_change", number, value)


def send(player, *packets):
    for packet in packets:
        player.socket.send(packet)


def learn(player, packet, *request):
    player.send("/learn", *request)
    send(player, packet)
    assert player.get("/status/learning") == ""
    return bindings(player)[-1]["id"]


def bindings(player):
    entries = player.get("/status/bindings")
    return [json.loads(entry) for entry in ([entries] if isinstance(entries, str) else entries)]


# Each gives the packet for a control's number and its position from 0 to 127.
FADERS = {
    "nano ch 1 cc 7": lambda number, at: cc(at, number),
    "/midi ch 3 cc 7": lambda number, at: raw_midi(0xB2, number, at),
    "/cc/7": lambda number, at: osc_message(f"/cc/{number}", at / 127),
    "/desk/knob7": lambda number, at: osc_message(f"/desk/knob{number}", at),
    "/ctl 7": lambda number, at: osc_message("/ctl", number, at),
    "nano ch 7 bend": lambda number, at: osmid("pitch_bend", at * 129, channel=number),
    "/midi ch 7 bend": lambda number, at: raw_midi(0xE0 + number - 1, at, at),
}


def test_a_fader_from_each_bridge_spans_the_range_and_its_neighbour_does_nothing(show):
    for source, fader in FADERS.items():
        learn(show, fader(7, 64), "/tempo/bpm")
        assert bindings(show)[-1]["source"] == source
        assert show.get("/tempo/bpm") == pytest.approx(20 + 280 * 64 / 127)
        for at in (127, 1, 0):
            send(show, fader(7, at), fader(8, 99))
            assert show.get("/tempo/bpm") == pytest.approx(20 + 280 * at / 127), source


PADS = {
    "note_off": [osmid("note_on", 36, 90), osmid("note_off", 36, 64)],
    "velocity 0": [osmid("note_on", 37, 1), osmid("note_on", 37, 0)],
    "raw, with aftertouch": [raw_midi(0x99, 38, 90), raw_midi(0xA9, 38, 9), raw_midi(0x89, 38, 9)],
    "no release": [osmid("note_on", 39, 90)],
    "control": [cc(127), cc(0)],
    "control with no release": [cc(127, 8)],
    "control with pressure": [cc(at, 9) for at in (20, 90, 127, 40, 0)],
    "program": [osmid("program_change", 0)],
    "float": [osc_message("/1/push1", 1.0), osc_message("/1/push1", 0.0)],
    "integer": [osc_message("/desk/pad", 1), osc_message("/desk/pad", 0)],
    "bare": [osc_message("/desk/go")],
    "text": [osc_message("/desk/key", "space")],
}


def test_a_pad_fires_once_for_each_press_but_not_for_the_one_that_teaches_it(show):
    for name, press in PADS.items():
        show.send("/word/index", 0)
        show.send("/learn", "/word/next")
        for word in "abc":
            send(show, *press)
            assert show.get("/word") == word, name


def test_pads_send_words_and_patches_and_step_switches_and_choices(show):
    def tap(note):
        return osc_bundle(osmid("note_on", note, 99), osmid("note_off", note, 0))

    learn(show, tap(1), "/word", "drop")
    learn(show, tap(2), "/patch/load", "neon")
    blackout = learn(show, tap(3), "/master/blackout")
    learn(show, tap(4), "/text/case")
    send(show, tap(1), tap(3), osc_bundle(tap(4), tap(4)))
    assert [show.get(a) for a in ("/word", "/master/blackout", "/text/case")] == [
        "drop",
        1,
        "lower",
    ]
    send(show, tap(2), tap(3))
    assert [show.get("/status/patch"), show.get("/master/blackout")] == ["neon", 0]

    show.send("/bindings/momentary", blackout, 1)
    send(show, osmid("note_on", 3, 5))
    assert show.get("/master/blackout") == 1
    send(show, osmid("note_off", 3, 64))
    assert show.get("/master/blackout") == 0


def test_an_xy_pad_and_a_colour_keep_their_parts(show):
    learn(show, osc_message("/3/xy", 0.25, 0.75), "/pointer")
    assert show.get("/pointer") == [0.25, 0.75]
    color = osc_string("/desk/colour") + osc_string(",r") + bytes([255, 0, 51, 255])
    learn(show, color, "/blur/ink")
    assert show.get("/blur/ink") == pytest.approx([1, 0, 0.2, 1])


def test_learning_waits_for_a_hand(show):
    show.send("/learn", "/norm/Master/Level")
    send(
        show,
        osc_message("/1/fader1/z", 1.0),
        osc_message("/1/fader1/touch", 1),
        osc_message("/ping"),
        osc_message("/accxyz", 0.1, 0.2, 9.8),
        osc_message("/2"),
        osc_message("/midi/nano/3/clock"),
        osc_message("/midi/nano/3/active_sensing"),
        osc_message("/daw/clock", 5),
        osmid("channel_pressure", 9),
        osmid("note_off", 36, 64),
        cc(1, 123),
        raw_midi(0xFE),
        raw_midi(0xF8),
        osc_message("/1/fader1", float("nan")),
        osc_message("/blur/grain", 0.5),
    )
    assert (show.get("/status/learning"), show.get("/blur/grain")) == (LEVEL, 0.5)
    show.send("/learn", "")
    send(show, cc(5))
    assert (show.get("/status/learning"), bindings(show)) == ("", [])


def test_a_fader_that_lost_its_value_must_meet_it_again(show):
    def after(*positions):
        send(show, *map(cc, positions))
        return round(show.get(LEVEL) * 127)

    binding = learn(show, cc(10), LEVEL)
    assert after(90) == 90
    show.send(LEVEL, 40 / 127)
    assert after(80, 60) == 40
    assert after(20) == 20, "it passed the value"
    show.send(LEVEL, 1.0)
    assert after(100) == 127
    assert after(125) == 125, "it came near"
    send(show, osc_bundle(cc(90), cc(60), cc(30)))
    assert after() == 30, "a bundle does not lose it"
    show.send("/bindings/takeover", binding, 0)
    show.send(LEVEL, 1.0)
    assert after(31) == 31


def test_a_range_may_be_reversed_and_a_value_outside_it_is_met_at_the_end(show):
    binding = learn(show, cc(1), "/tempo/bpm")
    show.send("/bindings/range", binding, 140, 100)
    show.send("/tempo/bpm", 60)
    for at, bpm in [(64, 60), (127, 100), (0, 140)]:
        send(show, cc(at))
        assert show.get("/tempo/bpm") == bpm
    show.send("/bindings/range", binding)
    send(show, cc(127))
    assert show.get("/tempo/bpm") == 300


def test_bindings_are_listed_replaced_removed_and_kept_with_the_venue(start, show_folder):
    first = start()
    learn(first, cc(1), "/blur/grain")
    fader = learn(first, cc(1), "/tempo/bpm")
    gone = learn(first, cc(1, 8), LEVEL)
    pad = learn(first, osmid("note_on", 1, 9), "/word", 303)
    first.send("/bindings/range", fader, 90, 180)
    first.send("/bindings/takeover", fader, 0)
    first.send("/bindings/remove", gone)
    listed = bindings(first)
    assert [(b["id"], b["target"]) for b in listed] == [(fader, "/tempo/bpm"), (pad, "/word")]
    first.stop()
    assert "/midi/ports" not in (show_folder / "config/halation/venue.json").read_text()

    second = start()
    assert bindings(second) == listed
    # osmid numbers its devices afresh each time.
    send(second, osmid("control_change", 7, 127, device="nano/0"), osmid("note_on", 1, 9), cc(0, 8))
    assert [second.get(a) for a in ("/tempo/bpm", "/word", LEVEL)] == [180, "303", 1]
    second.send("/bindings/clear")
    assert bindings(second) == []


def test_a_damaged_binding_costs_only_itself(start, show_folder):
    good = {"id": 4, "source": "/knob", "target": "/tempo/bpm", "takeover": False, "range": "x"}
    absent = {"id": 5, "source": "/dial", "target": "/gone/level"}
    damaged = [7, {"id": 1}, {**good, "args": [1]}, good]
    venue = show_folder / "config/halation/venue.json"
    venue.parent.mkdir(parents=True)
    venue.write_text(json.dumps({"version": 1, "bindings": [good, *damaged, absent]}))
    player = start()
    player.wait_for_line("binding that is damaged")
    player.send("/knob", 1.0)
    player.send("/dial", 1.0)
    assert player.get("/tempo/bpm") == 300
    assert [binding["id"] for binding in bindings(player)] == [4, 5]
    player.wait_for_line("/gone/level")


def test_what_cannot_be_bound_is_refused_with_the_reason(show):
    for message, reason in [
        (("/learn", "/blur/grian"), "/blur/grain"),
        (("/learn", "/status/fps"), "read only"),
        (("/learn", "/word"), "give the text"),
        (("/learn", "/tempo/bpm", "fast"), "expected a number"),
        (("/bindings/remove", 9), "no binding 9"),
        (("/bindings/range", 9, 1), "two values or none"),
    ]:
        show.send(*message)
        show.wait_for_line(reason)
        assert show.get("/status/learning") == ""


def test_midi_that_is_not_bound_is_quiet(show):
    send(show, cc(5), osmid("note_on", 1, 2), osmid("poly_pressure", 1, 2), raw_midi(0xB0, 1, 2))
    send(show, osc_message("/midi/nano/3/active_sensing"), raw_midi(0xFE), raw_midi(0, 255, 255))
    assert show.get("/status/error") == ""


@pytest.mark.parametrize(
    "message",
    [
        lambda name, _: osc_message(f"/midi/drums/0/{name}"),
        lambda _, status: raw_midi(status),
    ],
    ids=["osmid", "raw"],
)
def test_a_bridged_clock_moves_the_beat(show, message):
    start, tick, stop = message("start", 0xFA), message("clock", 0xF8), message("stop", 0xFC)
    show.send("/midi/follow_clock", 0)
    send(show, osc_bundle(start, stop))
    wait_for(lambda: show.get("/status/beat") > 0.1, "a beat that runs on")
    show.send("/midi/follow_clock", 1)
    send(show, osc_bundle(start, stop), tick)
    assert show.get("/status/beat") == 0
    send(show, message("continue", 0xFB), tick)
    wait_for(lambda: show.get("/status/beat") > 0.1, "the beat to go on")


@pytest.mark.parametrize(
    "position",
    [osc_message("/midi/drums/0/song_position", 5, 16), raw_midi(0xF2, 5, 16)],
    ids=["osmid", "raw"],
)
def test_a_song_position_counts_sixteenths_with_the_low_byte_first(show, position):
    send(show, osc_bundle(raw_midi(0xFC), position, *map(raw_midi, (0xFB, 0xF8, 0xFC))))
    assert show.get("/status/beat") == pytest.approx((16 * 128 + 5) / 4, abs=0.01)


def test_a_render_opens_no_port_and_writes_no_venue(show_folder):
    settings = ["--set", "/midi/ports=all", "--set", f"/learn={LEVEL}", "--set", "/bindings/clear"]
    assert run("render", "--size", "64x36", "-o", "-", *settings).stderr == ""
    assert not (show_folder / "config").exists()

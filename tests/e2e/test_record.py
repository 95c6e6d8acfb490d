"""--record, and its replay by render --script."""

import json
import os
import resource
from pathlib import Path

import numpy as np
from picture import psnr, shrink
from probe import play_probe, wait_for_value, write_patch, write_probe
from program import osc_bundle, osc_message, render, run, wait_for

SIZE = (320, 180)


def lines_of(name):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def replay(name, at, *args, size=(16, 16)):
    return render("--script", name, "--at", at, *args, size=size)[0]


def hear(player, level):
    features = [osc_message(f"/audio/{band}", level) for band in ("level", "low", "mid", "high")]
    player.socket.send(osc_bundle(*features, osc_message("/audio/onset")))


def let_run(player, beats):
    start = player.get("/status/beat")
    wait_for(lambda: player.get("/status/beat") > start + beats)


def test_a_live_run_and_its_replay_agree_at_any_size(play):
    cycle = {"words": ["één", "two"], "blur": {"hold_ms": 100}}
    pulse = {"1": {"target": "/chroma/bloom", "source": "saw", "beats": 1, "depth": 0.3}}
    pulse["2"] = {"target": "/chroma/split", "source": "low", "depth": 0.5}
    write_patch("opening", cycle)
    write_patch("drop", {"look": "chroma", "mod": pulse})
    start = ["opening", "--set", "/tempo/bpm=173", "--set", "/output/flash_limit=0"]
    player = play(*start, "--record", "gig.jsonl")
    player.snapshot()
    seen = []

    def freeze():
        """A frozen picture is that of a known instant, which a snapshot's is not."""
        let_run(player, 0.6)
        player.send("/master/freeze", 1)
        seen.append(player.snapshot())
        player.send("/master/freeze", 0)

    let_run(player, 1)
    player.send("/pointer", 0.3, 0.6)
    player.send("/pointer", 0.6, 0.4)
    freeze()
    player.send("/patch/load", "drop")
    player.send("/tempo/nudge", 7)
    let_run(player, 2)
    hear(player, 0.8)
    write_patch("drop", {"look": "chroma", "mod": pulse, "text": {"y": 0.1}})
    wait_for(lambda: player.get("/text/y") > 0.05)
    freeze()
    player.stop()

    for name in ("opening", "drop"):
        write_patch(name, {"word": "changed since"})
    lines = lines_of("gig.jsonl")
    times = [line["at"] for line in lines if line["address"] == "/master/freeze"][1::2]
    for live, at in zip(seen, times, strict=True):
        assert abs(replay("gig.jsonl", at - 1e-5, size=SIZE).astype(int) - live).max() <= 1
    large = replay("gig.jsonl", times[0] - 1e-5, size=(640, 360))
    assert psnr(shrink(large, 4), shrink(seen[0], 2)) > 30
    assert [line["args"] for line in lines if "heard" in line["address"]] == [[0.8] * 4]
    run("check", "gig.jsonl")


def test_a_recording_leaves_out_the_room_and_outlives_a_crash(play, show_folder):
    Path("gig.jsonl").write_text("last night's")
    write_patch("mine", {"look": "probe"})
    start = ["mine", "--set", "/output/brightness=0.5", "--set", "/output/fade_in_sec=0"]
    player = play_probe(play, *start, "--record", "gig.jsonl")
    player.snapshot()
    player.send("/output/scale", 0.5)
    player.send("/nonsense")
    player.send("/probe/gain", float("inf"))
    player.send("/probe/level", 0.8)
    wait_for(lambda: "/probe/level" in Path("gig-2.jsonl").read_text())
    state = Path(os.environ["XDG_STATE_HOME"])
    wait_for(lambda: any('"level"' in path.read_text() for path in state.rglob("*.json")))
    player.kill()
    player.snapshot()
    player.stop()

    assert Path("gig.jsonl").read_text() == "last night's"
    text = Path("gig-2.jsonl").read_text()
    for private in ("brightness", "/output/scale", "nonsense", "snapshot", show_folder.name):
        assert private not in text
    Path("gig-2.jsonl").write_text(text + '{"at": 99, "addr')
    write_probe(gain=None)
    done = run("render", "--script", "gig-2.jsonl", "--at", 99, "--size", "16x16", "-o", "-")
    assert done.stdout[:4] == bytes([0, 204, 0, 255])
    assert "cut off" in done.stderr
    assert "The look probe has changed" in done.stderr
    assert replay("gig-3.jsonl", 99)[0, 0].tolist() == [0, 204, 0]
    assert replay("gig-3.jsonl", 99, "--set", "/probe/level=0.2")[0, 0, 1] == 51


def test_a_full_disk_is_reported_and_loses_nothing_if_room_is_made(play):
    player = play_probe(play, "--record", "gig.jsonl")
    player.snapshot()
    limits = resource.prlimit(player.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(player.pid, resource.RLIMIT_FSIZE, (5000, limits[1]))
    levels = np.linspace(0, 1, 129).tolist()
    player.socket.send(osc_bundle(*(osc_message("/probe/level", level) for level in levels)))
    player.wait_for_line("cannot write gig.jsonl: File too large")
    resource.prlimit(player.pid, resource.RLIMIT_FSIZE, limits)
    wait_for_value(player, "/status/error", "")
    player.stop()
    assert [x["args"][0] for x in lines_of("gig.jsonl") if x["address"] == "/probe/level"] == levels

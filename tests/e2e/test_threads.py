"""Every thread at work at once. `scripts/test threads` runs this under ThreadSanitizer."""

import contextlib
from pathlib import Path

from desktop import Desktop, Window
from program import wait_for
from test_hearing import loop, pulse  # noqa: F401 (fixtures)
from test_midi_ports import jack  # noqa: F401 (a fixture)
from workout import ACTIONS, Workout

SUPPRESSIONS = Path(__file__).with_name("threads.supp")
ROUNDS = 3


def reload(player, workout):
    """Waits for the loader, the projector and the snapshot writer, however slow they are."""
    before = player.log.count("Loaded the look live")
    workout.show_own_shaders()
    workout.edit_shader()
    wait_for(lambda: player.log.count("Loaded the look live") > before, "a reload")
    player.snapshot()


def test_no_thread_races_with_another(jack, pulse, loop, play, show_folder, monkeypatch):  # noqa: F811
    monkeypatch.setenv("TSAN_OPTIONS", f"suppressions={SUPPRESSIONS}:exitcode=99")
    workout = Workout(show_folder, seed=1)
    jack.start()
    jack.plug("keys")
    pulse.ask("load-module module-null-sink sink_properties=device.description=Desk")
    with contextlib.closing(Desktop(show_folder, (400, 240), managed=True)) as desktop:
        env = {**pulse.env, **desktop.env, "JACK_DEFAULT_SERVER": jack.name}
        env["XDG_CONFIG_HOME"] = str(show_folder / "config")
        options = ["--size", "96x54", "--look", "live", "--set", "/audio/device=desk"]
        player = play(*options, "--record", "gig.jsonl", "-o", "gig.mp4", env=env)
        player.send("/output/brightness", 0.9)  # for the venue's writer
        workout.window = Window(desktop)
        player.send("/learn", "/master/level")

        def is_midi_heard():
            jack.send("keys", "b0 07 7f")
            return player.get("/status/bindings")

        wait_for(is_midi_heard, "MIDI")
        with pulse.start("paplay", loop) as paplay:
            wait_for(lambda: player.get("/audio/level") > 0, "sound")
            for _ in range(ROUNDS):
                for position in range(len(ACTIONS)):
                    workout.step(player)
                    jack.send("keys", f"b0 07 {127 - position:02x}", "f8")
                workout.window.press("space")
                workout.window.point(10, 10)
                reload(player, workout)
            paplay.kill()
        workout.close()
        player.stop()
    assert "ThreadSanitizer" not in player.log, player.log

"""The state on disk, --resume, and disks that refuse."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from probe import SMALL, autosave, error_after, save, wait_for_value, write_patch, write_probe
from program import wait_for


def wait_until_saved(player, word):
    player.send("/word", word)
    path = autosave(player.port)
    wait_for(lambda: path.exists() and f'"word": "{word}"' in path.read_text(), "the autosave")


@pytest.fixture
def start(play):
    """With `after`, a show that has ended, on the same port."""
    write_probe()
    return lambda *args, after=None: play(*SMALL, "--port", after.port if after else 0, *args)


def test_resume_after_a_quit_and_after_a_power_cut(start):
    write_patch("night", {"look": "probe", "probe": {"gain": 3}, "absent": {"kept": 1}})
    first = start("--set", "/word=before")
    first.send("/patch/load", "night")
    first.send("/probe/level", 0.25)
    first.send("/tempo/bpm", 77)
    first.send("/master/blackout", 1)
    first.send("/output/overlay", 1)
    assert first.get("/status/patch") == "night"
    first.stop()
    write_patch("night", {"look": "probe", "probe": {"gain": 4}, "absent": {"kept": 1}})

    second = start(
        "--resume", "--set", "/tempo/quantize=0", "--set", "/master/level=0.5", after=first
    )
    wait_for_value(second, "/probe/gain", 4)  # an edit made meanwhile
    addresses = ["/look", "/probe/level", "/tempo/bpm", "/master/blackout", "/master/level"]
    assert [second.get(address) for address in addresses] == ["probe", 0.25, 77, True, 0.5]
    assert not second.get("/output/overlay")
    assert save(second)["absent"] == {"kept": 1}
    wait_until_saved(second, "cut")
    renderer = second.pid
    os.kill(renderer, signal.SIGSTOP)
    second.process.kill()
    os.kill(renderer, signal.SIGKILL)
    second.status = -signal.SIGKILL
    second.stop()

    third = start("--resume", after=first)
    assert (third.get("/word"), third.get("/probe/level")) == ("cut", 0.25)
    third.send("/patch/undo")
    assert third.get("/word") == "before"


def test_a_start_without_resume_destroys_nothing(start):
    gig = start()
    wait_until_saved(gig, "precious")
    other = start()
    wait_until_saved(other, "elsewhere")
    gig.stop()
    kept = autosave(gig.port).read_text()
    assert "precious" in kept

    by_mistake = start(after=gig)
    assert by_mistake.get("/cycle/on")
    by_mistake.stop()
    assert autosave(gig.port).read_text() == kept
    wait_until_saved(start(after=gig), "new")
    assert autosave(gig.port, ".1").read_text() == kept
    assert "elsewhere" in autosave(other.port).read_text()


def test_a_state_that_cannot_be_resumed_is_reported_and_kept(start):
    first = start("--resume")
    first.wait_for_line("nothing to resume")
    wait_until_saved(first, "word")
    first.stop()
    for text, cause in [
        ('{"version": 1, "sett', r"json:1:\d+"),
        ('{"version": 2}', "version 2"),
    ]:
        autosave(first.port).write_text(text)
        player = start("--resume", after=first)
        player.wait_for_line(f"cannot resume .*{cause}")
        wait_until_saved(player, "afresh")
        player.stop()
        assert autosave(first.port, ".1").read_text() == text


@pytest.fixture
def disk(show_folder, monkeypatch):
    """A small one, which holds the patches and the state."""
    folder = show_folder / "patches"
    mount = subprocess.run(["mount", "-t", "tmpfs", "-o", "size=256k", "none", folder], check=False)
    if mount.returncode != 0:
        pytest.skip("mounting a small disk takes root")
    monkeypatch.setenv("XDG_STATE_HOME", str(folder / ".state"))
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def fill(disk):
    with pytest.raises(OSError, match="No space"):
        (disk / "ballast").write_bytes(bytes(1 << 20))


def remount(disk, option):
    def done():
        return (
            subprocess.run(["mount", "-o", f"remount,{option}", disk], check=False).returncode == 0
        )

    wait_for(done, "no file to be open for writing")


@pytest.mark.parametrize("cause", ["No space left", "Read-only"])
def test_a_disk_that_refuses_is_reported_and_loses_nothing(disk, start, cause):
    player = start("--look", "probe")
    wait_until_saved(player, "old")
    save(player, "night")
    patch = Path("patches/night.json").read_text()
    wait_for(lambda: "night.json" in autosave(player.port).read_text())
    wait_for(lambda: list(disk.glob(".state/halation/looks/*/probe/*/.origin")))
    remount(disk, "ro") if cause == "Read-only" else fill(disk)

    player.send("/word", "new")
    player.wait_for_line(f"the autosave is not being written: .*{cause}")
    error = error_after(player, "/patch/save", "night")
    assert "night.json was not saved" in error
    assert cause in error
    assert Path("patches/night.json").read_text() == patch
    assert [path.name for path in disk.glob("night*")] == ["night.json"]
    assert json.loads(autosave(player.port).read_text())["settings"]["word"] == "old"
    player.kill()
    assert player.get("/word") == "new"

    remount(disk, "rw") if cause == "Read-only" else (disk / "ballast").unlink()
    wait_until_saved(player, "new")
    assert save(player, "night")["word"] == "new"

import pytest
from program import ROOT, Player
from venue_network import Venue

LEAKS = ROOT / "tests" / "unit" / "leaks.supp"


@pytest.fixture(autouse=True)
def show_folder(tmp_path, tmp_path_factory, monkeypatch):
    """Each test runs in an empty show folder of its own, with no display."""
    for name in ("shaders", "patches"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    monkeypatch.setenv(
        "DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path_factory.mktemp('bus')}/socket"
    )
    # A /learn opens MIDI ports, and no test may join the JACK server of whoever runs it.
    monkeypatch.setenv("JACK_DEFAULT_SERVER", "halation-tests-none")
    # For a sanitized build, whose findings must not pass for the program's own exit statuses.
    # The GL driver churns memory, and the default quarantine makes each start a fifth slower.
    monkeypatch.setenv("ASAN_OPTIONS", "exitcode=99:quarantine_size_mb=24")
    monkeypatch.setenv("UBSAN_OPTIONS", "exitcode=99:print_stacktrace=1")
    monkeypatch.setenv("LSAN_OPTIONS", f"suppressions={LEAKS}:print_suppressions=0:exitcode=99")
    monkeypatch.setenv("G_SLICE", "always-malloc")
    monkeypatch.setenv("G_DEBUG", "fatal-criticals")
    return tmp_path


@pytest.fixture
def play(show_folder):
    """Starts a small show with the given arguments, and checks at the end that it stops cleanly."""
    players = []

    def start(*args, env=None):
        players.append(Player(show_folder, "--size", "320x180", "--fps", 30, *args, env=env))
        return players[-1]

    yield start
    for player in players:
        player.stop()


@pytest.fixture
def venue():
    try:
        made = Venue()
    except PermissionError:
        pytest.skip("making network namespaces takes root")
    yield made
    made.close()

import pytest


@pytest.fixture(autouse=True)
def no_jack_server(monkeypatch):
    """A /learn opens MIDI ports, and no test may join the JACK server of whoever runs it."""
    monkeypatch.setenv("JACK_DEFAULT_SERVER", "halation-tests-none")

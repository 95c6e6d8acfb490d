"""The web server, as a device on the venue's network meets it."""

import json

import pytest
import websockets
from chromium import Remote, start_browser
from program import wait_for
from venue_network import LAPTOP
from web import Stream, request


def assert_unanswered(show):
    for target, headers in (("/", {}), ("/?pair=wrong", {}), ("/word", {"Host": "shop.example"})):
        with pytest.raises(ConnectionError):
            request(show, target, headers, address=LAPTOP)
    with pytest.raises((websockets.InvalidMessage, ConnectionError)):
        Stream(show, address=LAPTOP)


def test_a_device_goes_from_stranger_to_paired_to_revoked(venue, play):
    tablet = venue.guest(7)
    with venue.laptop.inside():
        show = play("--lan")
    link = show.wait_for_line(r"/\?pair=\w+")[0]
    with tablet.inside():
        assert_unanswered(show)
        paired = request(show, link, {"User-Agent": "Mozilla/5.0 (iPad)"}, address=LAPTOP)
        assert (paired.status, paired.headers["Location"]) == (303, "/")
        assert {"HttpOnly", "SameSite=Strict"} < set(paired.headers["Set-Cookie"].split("; "))
        device = json.loads(wait_for(lambda: show.get("/status/devices")))
        assert (device["label"], device["address"]) == ("iPad", tablet.address)

        with Stream(show, address=LAPTOP) as stream:
            stream.send("/word/cue", "welcome")
            stream.flush()
            assert show.get("/word/cue") == "welcome"
            show.send("/access/revoke", device["id"])
            stream.wait_for_end()
        assert_unanswered(show)


def test_the_operator_admits_and_revokes_in_the_remote(venue, play):
    guest = venue.guest(7)
    with venue.laptop.inside(), start_browser() as browser:
        show = play("--lan", "--fps", 10)
        remote = Remote(browser, show)
        with guest.inside():
            assert_unanswered(show)
        remote.click("Admit", f"//*[@class='alerts'][contains(., '{guest.address}')]")
        remote.expect("/status/strangers", [])
        with guest.inside():
            assert request(show, "/word", address=LAPTOP).status == 200
        remote.click("setup")
        remote.click("Revoke", f"//*[@aria-label='Devices'][contains(., '{guest.address}')]")
        remote.expect("/status/devices", [])

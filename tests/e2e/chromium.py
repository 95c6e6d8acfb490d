"""The web remote in headless Chromium, as a performer handles it."""

import os
import shutil

from program import wait_for
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

PHONE, TABLET = (390, 844), (1180, 820)
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --no-proxy-server --disable-dev-shm-usage"
)
NOT_YET = (
    ElementClickInterceptedException,
    NoSuchElementException,
    StaleElementReferenceException,
    ElementNotInteractableException,
)


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS.split() + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Remote:
    """Each step waits until the page allows it."""

    def __init__(self, browser, show, size=TABLET):
        self.browser, self.show = browser, show
        self.resize(size)
        browser.get(f"http://127.0.0.1:{show.port}/")
        self.find("//body[@data-link='up']")

    def resize(self, size):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def find(self, path, action=lambda found: None):
        def attempt():
            try:
                found = self.browser.find_element(By.XPATH, path)
                action(found)
            except NOT_YET:
                return None
            return found

        return wait_for(attempt, path)

    def click(self, label, within=""):
        self.find(f"{within}//button[text()='{label}']", lambda found: found.click())

    def type(self, label, *keys):
        self.find(f"//*[@aria-label='{label}']", lambda found: found.send_keys(*keys))

    def drag(self, target, start, end):
        """Between points given as shares of the target's size, from its top left."""
        size = target.size

        def move(point):
            x, y = (point[0] - 0.5) * size["width"], (point[1] - 0.5) * size["height"]
            chain.move_to_element_with_offset(target, round(x), round(y))

        chain = webdriver.ActionChains(self.browser, duration=0)
        move(start)
        chain.click_and_hold()
        move(end)
        chain.release().perform()

    def swipe(self, target, right, down):
        """With a finger, from the target's middle, by so many pixels."""
        box = self.browser.execute_script("return arguments[0].getBoundingClientRect()", target)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, points in [
            ("touchStart", [{"x": x, "y": y}]),
            ("touchMove", [{"x": x + right, "y": y + down}]),
            ("touchEnd", []),
        ]:
            event = {"type": kind, "touchPoints": points}
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", event)

    def expect(self, address, value):
        wait_for(lambda: self.show.get(address) == value, f"{address} to be {value}")

    def open_drawer(self, address):
        self.click("tune")
        self.type("Search every parameter", address)
        row = f"//*[@data-address='{address}']"
        self.click("•••", row)
        return row

"""Headless browsers for the tests of web pages: the system's own, so nothing is downloaded.

Import the fixture that you need. A missing browser skips its tests, or fails them if
SCORPION_REQUIRE_BROWSER is set.
"""

import os
import shutil

import pytest

# Firefox would otherwise look for updates, settings and a network as soon as it starts.
OFFLINE = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


def find(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    stop = pytest.fail if os.environ.get("SCORPION_REQUIRE_BROWSER") else pytest.skip
    return stop(f"{names[0]} is not on PATH")


@pytest.fixture(scope="module")
def chromium():
    """Give a Playwright browser."""
    path = find("chromium", "chromium-browser", "chrome")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        # Each tap redraws the board, which is slow on an emulated GPU.
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def firefox():
    """Give a Selenium driver, as Playwright needs its own build of Firefox."""
    path, driver_path = find("firefox-esr", "firefox"), find("geckodriver")
    webdriver = pytest.importorskip("selenium.webdriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = path
    options.add_argument("-headless")
    for name, value in (OFFLINE | {"ui.prefersReducedMotion": 1}).items():
        options.set_preference(name, value)
    # Given the driver's path, Selenium downloads nothing.
    with webdriver.Firefox(options, webdriver.FirefoxService(driver_path)) as driver:
        yield driver

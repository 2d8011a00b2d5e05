"""Starts Debian's Firefox and WebKitGTK under Selenium, with no way out but loopback."""

import os
import socket
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from service.postgres import conda_forge
from tests.support.debian import program
from tests.web.engines.window import Window

WIDTH, HEIGHT = 1280, 900

# Beside what geckodriver itself turns off. Firefox never sends loopback through a proxy.
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox-esr", "fonts-dejavu-core")
    options.enable_bidi = True
    options.add_argument("--headless")
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    # Given a driver's path, Selenium never runs its Manager, which would download and report.
    service = FirefoxService(
        str(conda_forge.install("geckodriver") / "geckodriver"),
        log_output=str(folder / "driver.log"),
        env=_environment(folder, MOZ_DISABLE_NONLOCAL_CONNECTIONS="1", MOZ_CRASHREPORTER_DISABLE="1"),
    )
    with _dead_end() as proxy:
        options.proxy = webdriver.Proxy({"httpProxy": proxy, "sslProxy": proxy})
        with webdriver.Firefox(options, service) as driver:
            driver.set_window_size(WIDTH, HEIGHT)
            window = Window(driver)
            driver.script.add_console_message_handler(window.logged.append)
            driver.script.add_javascript_error_handler(window.logged.append)
            yield window


@contextmanager
def webkit(folder):
    """It has no headless mode, and its driver tells nothing of the console."""
    path = program("WebKitWebDriver", "webkit2gtk-driver", "fonts-dejavu-core")
    with _display() as display, _dead_end() as proxy:
        options = webdriver.WebKitGTKOptions()
        for argument in ("--automation", f"--proxy=http://{proxy}", "--ignore-host=127.0.0.1"):
            options.add_argument(argument)
        environment = _environment(folder, DISPLAY=display, WEBKIT_DISABLE_COMPOSITING_MODE="1")
        service = WebKitService(path, log_output=str(folder / "driver.log"), env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(WIDTH, HEIGHT)
            yield Window(driver)


def _environment(folder, **more):
    """A home of its own, in English, and apart from any desktop's services."""
    apart = {
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
        "NO_AT_BRIDGE": "1",
    }
    return {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **apart, **more}


@contextmanager
def _dead_end():
    """A proxy's address that refuses every connection: the port is ours, and we never listen."""
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        yield "{}:{}".format(*port.getsockname())


@contextmanager
def _display():
    screen = ("-screen", "0", f"{WIDTH}x{HEIGHT}x24")
    command = (program("Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp", *screen)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()

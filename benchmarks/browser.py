"""Headless Chromium, for the report's tests, its benchmark and its picture."""

import os
import shutil

from selenium import webdriver

_FLAGS = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
# Ends once the page has started, and has dealt with every key and search.
_SETTLE = """
const done = () => lastKeyAction.then(() => setTimeout(arguments[0]));
const poll = () => (document.body.ariaBusy === "false" ? done() : setTimeout(poll, 5));
poll();
"""


def is_installed() -> bool:
    return bool(shutil.which("chromium") and shutil.which("chromedriver"))


def chromium() -> webdriver.Chrome:
    if not is_installed():
        raise SystemExit("chromium and chromedriver are not on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = str(shutil.which("chromium"))
    as_root = ["no-sandbox"] if os.geteuid() == 0 else []
    for flag in [*_FLAGS.split(), "disable-sync", "window-size=1280,900", *as_root]:
        options.add_argument(f"--{flag}")
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def settle(driver: webdriver.Chrome) -> None:
    driver.execute_async_script(_SETTLE)

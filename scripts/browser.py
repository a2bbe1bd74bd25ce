"""Drives the demo in Chromium, for the browser test and the screenshots."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Demo:
    def __init__(self, page):
        self.page = page
        self.timeline = page.locator("#channel-timeline")

    def wait(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready && !window.simcordPreview.pendingAction")

    def view_as(self, name):
        self.page.locator("#viewer-picker").select_option(label=name)
        self.wait()

    def type_command(self, command):
        composer = self.page.locator("#channel-composer-input")
        composer.click()
        composer.press_sequentially(command)
        self.page.get_by_role("option").filter(has_text=command).first.wait_for()
        self.page.keyboard.press("Enter")
        self.wait()
        self.page.locator("#send-message").click()
        self.wait()

    def press(self, label):
        """An emoji may come before the label."""
        self.timeline.get_by_role("button", name=re.compile(rf"^\W*{re.escape(label)}$")).last.click()
        self.wait()

    def fill(self, **boxes):
        for label, text in boxes.items():
            self.page.locator("#modal-root").get_by_role("textbox", name=label).first.fill(text)

    def choose(self, menu, option):
        self.page.get_by_role("combobox", name=menu).last.click()
        self.page.get_by_role("option", name=option).first.click()
        self.wait()

    def message(self, text):
        return self.timeline.locator("[data-message-id]").filter(has_text=text).last

    def submit(self):
        self.page.locator("#modal-root").get_by_role("button", name="Submit").click()
        self.wait()


@contextmanager
def open_demo(*options, width=1100, height=900):
    """`battletide demo` as a process of its own, and a browser on its page."""
    command = [sys.executable, "-m", "bot", "demo", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process, sync_playwright() as driver:
        try:
            url = process.stdout.readline().split()[-1]
            page = driver.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE).new_page(
                viewport={"width": width, "height": height}
            )
            page.goto(url)
            demo = Demo(page)
            demo.wait()
            yield demo
        finally:
            process.terminate()

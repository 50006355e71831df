"""Runs the real `hexpress preview`, and a browser to look at it."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from time import monotonic, sleep

import psutil
from playwright.sync_api import expect, sync_playwright

PATIENCE = 90  # seconds: it only bounds a failure
MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
# The first draws no window around the page, and takes a quarter less work.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", MAC_CHROME)
UNOPTIMISED = ["--js-flags=--no-opt --no-maglev"]  # a test's scripts end too soon to repay it
LAPTOP = {"width": 1440, "height": 800}
# Whether every page in the window shows its newest picture.
SETTLED = """() => {
  const viewport = document.getElementById("viewport").getBoundingClientRect();
  const seen = [...document.querySelectorAll(".page")].filter((page) => {
    const box = page.getBoundingClientRect();
    return box.bottom > viewport.top + 2 && box.top < viewport.bottom - 2;
  });
  const fresh = (page) => page.querySelector("img").src.includes(page.dataset.key);
  return seen.length && seen.every(fresh);
}"""
expect.set_options(timeout=PATIENCE * 1000)


def until(condition):
    deadline = monotonic() + PATIENCE
    while not (found := condition()):
        assert monotonic() < deadline, "it never happened"
        sleep(0.02)
    return found


class Preview:
    command = "preview"

    def __init__(self, path, *options, browser=None):
        """`browser` is a program for the command to open its address with."""
        options += () if browser else ("--no-open",)
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        command = [sys.executable, "-m", "pipeline", self.command, path, *options]
        env = os.environ | {"BROWSER": browser or ""}
        self.process = subprocess.Popen(command, stderr=self._log, env=env)
        until(lambda: "Ctrl-C" in self.said or self.process.poll() is not None)
        address = re.search(r"http://127.0.0.1:(\d+)/", self.said)
        assert address, self.said
        self.address, self.port = address[0], int(address[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.interrupt()
        self._log.close()

    @property
    def said(self):
        return Path(self._log.name).read_text()

    @property
    def workers(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)

    def get(self, path, method="GET", **headers):
        """The response, with its bytes as `body`."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, headers=named)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def json(self, path):
        response = self.get(path)
        assert response.status == 200, response.body
        return json.loads(response.body)

    def state(self, wanted=lambda state: True):
        """The first finished build that is as wanted."""
        deadline, state = monotonic() + PATIENCE, self.json("/state")
        while state["building"] or not wanted(state):
            assert monotonic() < deadline, state["problems"]
            state = self.json(f"/state?after={state['version']}")
        return state


class _Host(SimpleHTTPRequestHandler):
    """Like a real host, it keeps a connection open and lets a browser keep what it has had."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()


@contextmanager
def hosted(folder):
    """The address at which a folder's files are served."""
    handler = partial(_Host, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextmanager
def browser_tab(switches=UNOPTIMISED, **options):
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    assert path, "Chromium is not installed: run sh .ci/system.sh chromium"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", *switches]
        )
        # Or the logo would be drawn sixty times a second for as long as a build is awaited.
        tab = browser.new_page(viewport=LAPTOP, reduced_motion="reduce", **options)
        tab.set_default_timeout(PATIENCE * 1000)
        yield tab
        browser.close()

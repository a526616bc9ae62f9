"""A guest in WebKit, which is Safari's engine. Playwright cannot drive the system's own."""

import asyncio
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from tests.support.browser import FACES, NEXT_FRAME, touches_for
from tests.support.net import PATIENCE

HOW_TO_GET_WEBKIT = "No WebKit: on Debian, apt install webkit2gtk-driver xvfb xauth."
_DEAD_MS = """async target => (await import("./thumb.js"))
    .deadFor(target.closest("button, .place") ?? target, performance.now())"""
_RUN = """const [argument, done] = arguments;
    Promise.resolve().then(() => (%s)(argument)).then(done, why => done({ failed: `${why}` }))"""
_AIM = f"""async selector => {{
    const target = document.querySelector(selector);
    if (!target?.offsetWidth || target.matches(":disabled, [aria-disabled=true]")) return null;
    if (await ({_DEAD_MS})(target) > 0) return null;
    const {{ left, top }} = target.getBoundingClientRect();
    return {{ x: Math.round(left + 20), y: Math.round(top + 20) }};
}}"""
_TEXT = "selector => document.querySelector(selector)?.innerText"


def find_webkit():
    if shutil.which("WebKitWebDriver") and shutil.which("xvfb-run"):
        return next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    return None


@contextmanager
def webkit_driver(home):
    """Yield its port. It has a screen of its own, and keeps its files in `home`."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    settings = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home)}
    settings |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    command = ["xvfb-run", "-a", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with subprocess.Popen(command, env=settings, start_new_session=True) as driver:
        try:
            _wait_for_port(port, driver)
            yield port
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def _wait_for_port(port, driver):
    deadline = time.monotonic() + PATIENCE
    while driver.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if not probe.connect_ex(("127.0.0.1", port)):
                return
        time.sleep(0.05)
    raise AssertionError("WebKitWebDriver did not start.")


class WebKitTab:
    """It speaks WebDriver, and plays as `Tab` does."""

    def __init__(self, port):
        self._port, self._path = port, "/session"
        options = {"binary": str(find_webkit()), "args": ["--automation"]}
        wanted = {"alwaysMatch": {"webkitgtk:browserOptions": options}}
        self._path += "/" + self._post("", {"capabilities": wanted})["sessionId"]

    def _post(self, path, body):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=3 * PATIENCE)) as driver:
            driver.request("POST", self._path + path, json.dumps(body))
            response = driver.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    async def _ask(self, path, **body):
        return await asyncio.to_thread(self._post, path, body)

    async def _until(self, function, argument=None, holds=bool):
        deadline = time.monotonic() + PATIENCE
        while True:
            value = await self._ask("/execute/async", script=_RUN % function, args=[argument])
            assert not (isinstance(value, dict) and "failed" in value), value
            if holds(value):
                return value
            assert time.monotonic() < deadline, f"WebKit shows {value!r} for {argument!r}."
            await asyncio.sleep(0.02)

    async def _act(self, kind, steps):
        await self._ask("/actions", actions=[{"type": kind, "id": kind, "actions": steps}])

    async def touch(self, selector):
        move = {"type": "pointerMove", **await self._until(_AIM, selector)}
        press = [{"type": step, "button": 0} for step in ("pointerDown", "pointerUp")]
        await self._act("pointer", [move, *press])

    async def join(self, link, name):
        await self._ask("/url", url=link)
        await self._until(_AIM, "#enter")
        field = await self._ask("/element", using="css selector", value="#name")
        (path,) = (f"/element/{reference}" for reference in field.values())
        await self._ask(f"{path}/clear")
        await self._ask(f"{path}/value", text=name)
        await self.touch("#enter")
        await self.shows("#lobby", name)

    async def shows(self, selector, text):
        await self._until(_TEXT, selector, lambda shown: text in (shown or ""))

    async def shows_cards(self, *codes):
        await self._until(FACES, holds=lambda shown: sorted(shown) == sorted(codes))
        await self._until(NEXT_FRAME, holds=lambda _: True)

    async def catch_up(self, table):
        """WebDriver cannot overhear the wire, so a test waits with `shows_cards` instead."""

    async def play(self, action):
        for selector in touches_for(action):
            await self.touch(selector)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        """Close the page, or it would go on dialling a port that is no longer the test's."""
        await self._ask("/url", url="about:blank")

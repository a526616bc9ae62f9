"""A guest in a real browser, who does only what a person could."""

import json
import re
import time
from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.support.net import PATIENCE, STOPS, until

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
NARROW = PHONE | {"viewport": {"width": 320, "height": 568}}
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
expect.set_options(timeout=PATIENCE * 1000)

NEXT_FRAME = "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"
# The page times touches and keys by a clock that stands still until a test moves it. A touch
# moves it as it lands, past all that the page guards against, unless the test has set a `gap`.
_STILL_CLOCK = """(() => {
    const UNHURRIED_MS = 1100, clock = window.stillClock = { now: 0, gap: null };
    addEventListener("pointerdown", () => {
        clock.now += clock.gap ?? UNHURRIED_MS;
        clock.gap = null;
    }, true);
    // Before the page's scripts, and after Playwright's clock, with which a test runs the timers.
    document.addEventListener("readystatechange", () => {
        performance.now = () => clock.now;
        Object.defineProperty(Event.prototype, "timeStamp", { get: () => clock.now });
    }, { once: true });
})()"""
_HOLD_SENDING = """() => {
    const { prototype } = WebSocket, { send } = prototype, held = [];
    prototype.send = function (frame) { held.push([this, frame]) };
    window.release = () => {
        prototype.send = send;
        for (const [socket, frame] of held) socket.send(frame);
    };
}"""
# The cards are fanned out again in the frame after the one that has the new size.
_RESIZED = """async width => {
    while (document.documentElement.clientWidth !== width) await new Promise(requestAnimationFrame);
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
}"""
_PING = 'async () => (await import("./connection.js")).send({ type: "ping" })'
_HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
FACES = """() => [...document.querySelectorAll(".place .card")]
    .map(card => card.dataset.face).filter(Boolean)"""
# The browser itself reports these, and no script can stop it. A server that is stopping says 503.
_NO_ANSWER = re.compile(r"WebSocket connection to|Failed to load resource: (net::|.* 503 )")
_LAYOUT_FAULTS = """() => {
    const faults = [], root = document.documentElement;
    if (root.scrollWidth > root.clientWidth) faults.push(`${root.scrollWidth} px wide`);
    for (const part of document.querySelectorAll("body *")) {
        const scrolls = /auto|scroll/.test(getComputedStyle(part).overflowX);
        if (scrolls && part.scrollWidth > part.clientWidth) faults.push(`#${part.id} scrolls`);
    }
    for (const target of document.querySelectorAll("button, input, select, summary, a")) {
        if (!target.checkVisibility() || target.closest("[aria-hidden]")) continue;
        const { offsetWidth: width, offsetHeight: height } = target;
        const name = target.ariaLabel || target.textContent || target.id;
        if (Math.min(width, height) < 44) faults.push(`${name} is ${width}x${height}`);
        const { left, right } = target.getBoundingClientRect();
        if (left < -1 || right > root.clientWidth + 1) faults.push(`${name} is off the screen`);
    }
    return faults;
}"""


async def give_name(page, name):
    await page.locator("#enter:enabled").wait_for()
    await page.get_by_label("Your name").fill(name)
    await page.keyboard.press("Enter")


def touches_for(action):
    """What to touch, in order, to make its move or that of its first choice."""
    for code in action.move.split("+") if action.pick else ():
        yield f'[data-card="{code}"]'
    yield f'[data-card="{action.card.code}"]' if action.card else f'[data-move="{action.move}"]'
    if action.choices and not action.picked:
        yield f'[data-move="{action.choices[0].move}"]'


class Tab:
    """`sent` and `scene` are overheard on the wire. `errors` is what went wrong on the console."""

    def __init__(self, page, size):
        self.page, self.size, self.sent, self.scene, self.errors = page, size, [], None, []
        self.welcome, self.expects_outage, self._earlier_stops = None, False, STOPS.count
        self._pongs = 0
        page.set_default_timeout(PATIENCE * 1000)
        page.on("websocket", self._overhear)
        page.on("console", self._note)
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    @classmethod
    async def on(cls, page, size):
        await page.add_init_script(_STILL_CLOCK)
        return cls(page, size)

    def _note(self, message):
        is_outage = self.expects_outage or STOPS.count > self._earlier_stops
        if message.type == "error" and not (is_outage and _NO_ANSWER.match(message.text)):
            self.errors.append(f"{message.text} ({message.location['url']})")

    def _overhear(self, socket):
        def received(frame):
            message = json.loads(frame)
            self.scene = message.get("scene") or self.scene
            self._pongs += message["type"] == "pong"
            if message["type"] == "welcome":
                self.welcome = message

        socket.on("framesent", lambda frame: self.sent.append(json.loads(frame)))
        socket.on("framereceived", received)

    @property
    def moves(self):
        return [message["move"] for message in self.sent if message["type"] == "move"]

    @property
    def hellos(self):
        return self.count("hello")

    def count(self, kind):
        return sum(message["type"] == kind for message in self.sent)

    def last(self, kind):
        return next(message for message in reversed(self.sent) if message["type"] == kind)

    async def has_made(self, *moves):
        """These and no others. The server may have a move before we overhear it."""
        await until(lambda: len(self.moves) >= len(moves))
        assert self.moves == list(moves)

    async def knock(self, link, name="Ana"):
        await self.page.goto(link)
        await give_name(self.page, name)

    async def join(self, link, name="Ana"):
        await self.knock(link, name)
        await expect(self.page.locator("#app")).to_be_visible()

    async def shows(self, selector, text):
        await expect(self.page.locator(selector)).to_be_visible()
        await expect(self.page.locator(selector)).to_contain_text(text)

    async def catch_up(self, table):
        """Until a frame has shown the table as it now stands."""
        await until(lambda: self.scene and self.scene["state"] == table.state)
        await self.page.evaluate(NEXT_FRAME)

    async def is_answered(self):
        """Until the server has answered all that the page has sent, and a frame has shown it."""
        pings = self.count("ping")
        assert await self.page.evaluate(_PING)
        await until(lambda: pings < self.count("ping") == self._pongs)
        await self.page.evaluate(NEXT_FRAME)

    @asynccontextmanager
    async def lagging(self):
        """What the page sends meanwhile arrives afterwards, as on a slow link."""
        await self.page.evaluate(_HOLD_SENDING)
        yield
        await self.page.evaluate("release()")

    async def wait(self, ms):
        """By the page's clock. No timer rings: `page.clock` does that."""
        await self.page.evaluate("ms => stillClock.now += ms", ms)

    async def hurry(self, ms):
        """The next touch lands after only so long."""
        await self.page.evaluate("ms => stillClock.gap = ms", ms)

    async def at_each(self, sizes):
        """Yield with the screen at each size, and end at the first, which the tab has now."""
        yield sizes[0]
        for size in sizes[1:]:
            await self._resize(size)
            yield size
        if sizes[1:]:
            await self._resize(sizes[0])

    async def _resize(self, size):
        await self.page.set_viewport_size(size["viewport"])
        await self.page.evaluate(_RESIZED, size["viewport"]["width"])

    async def hide(self, hidden=True):
        """A headless browser never hides a page by itself."""
        await self.page.evaluate(_HIDE, hidden)

    async def touch(self, selector):
        target = self.page.locator(selector)
        corner = {"x": 20, "y": 20}  # The next card of a fan covers the middle of this one.
        await (target.tap if self.size.get("has_touch") else target.click)(position=corner)

    async def press(self, name):
        await self.touch(f"role=button[name={json.dumps(name)}]")

    async def in_room(self, button):
        """Press it in the Room panel: a wide screen shows the lobby's own buttons as well."""
        if not await self.page.locator("#people").is_visible():
            await self.touch("role=button[name='Room']")
        await self.touch(f"#people >> role=button[name={json.dumps(button)}]")

    async def choose(self, label, words):
        await self.page.get_by_role("combobox", name=label, exact=True).select_option(label=words)

    async def pick(self, game, **rows):
        """Fill in the host's form, and leave it open."""
        await self.in_room("Change game")
        await self.page.locator("#game").select_option(value=game)
        for label, words in rows.items():
            await self.choose(label, words)

    async def play(self, action):
        for selector in touches_for(action):
            await self.touch(selector)

    async def shows_cards(self, *codes):
        """These and no others are face up on the table."""
        deadline = time.monotonic() + PATIENCE
        while (shown := sorted(await self.page.evaluate(FACES))) != sorted(codes):
            assert time.monotonic() < deadline, f"The page shows {shown}, not {sorted(codes)}."

    async def layout_faults(self, sizes=None):
        """Sideways scrolling, and what is too small for a finger."""
        return [
            f"At {size['viewport']}: {fault}"
            async for size in self.at_each(sizes or [self.size])
            for fault in await self.page.evaluate(_LAYOUT_FAULTS)
        ]

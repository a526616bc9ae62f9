"""The real app, headless, on a manual clock, with no real sleeps."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

from textual import events
from textual.geometry import Size

from cardgames.ui.app import CardGames
from tests.support.cli import run
from tests.support.clock import ManualClock


class Game:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.clock = app, pilot, app.clock

    @property
    def screen(self):
        return type(self.app.screen).__name__

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    @property
    def footer(self):
        return self.strips[-1].text

    def find(self, text):
        """Where `text` last appears."""
        lines = [strip.text for strip in self.strips]
        y = max(y for y, line in enumerate(lines) if text in line)
        return lines[y].index(text), y

    def style_of(self, text):
        return self.app.screen.get_style_at(*self.find(text))

    async def settle(self):
        for _ in range(3):
            if self.app.return_code is None:
                await self.pilot.pause(0)

    async def press(self, *keys, read_at=None):
        for key in keys:
            event = events.Key(key, " " if key == "space" else key if len(key) == 1 else None)
            if read_at is not None:
                event.time = read_at
            self.app.post_message(event)
            await self.settle()

    async def click(self, text):
        x, y = self.find(text)
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
            await self.settle()

    async def wait(self, seconds):
        """Move the clock, drawing a frame after each timer as the real app would."""
        until = self.clock.time + seconds
        while self.clock.ring_next(until):
            await self.settle()
        self.clock.time = until

    async def resize(self, width, height):
        size = Size(width, height)
        self.app._driver._size = size
        self.app.post_message(events.Resize(size, size))
        await self.settle()
        self.app._check_resize()  # The app would wait for a real timer.
        await self.settle()

    async def thinks(self):
        """Wait for the coach."""
        await asyncio.gather(
            *(worker.wait() for worker in list(self.app.workers)), return_exceptions=True
        )
        await self.settle()

    async def sees(self, text):
        """Wait for something that comes from a socket or a thread."""
        try:
            async with asyncio.timeout(30):
                while text not in self.text:
                    await self.pilot.pause(0.005)
        except TimeoutError:
            raise AssertionError(f"{text!r} did not appear on:\n{self.text}") from None
        await self.settle()


def _app_for(arguments, clock):
    """The app that this command line would run."""
    apps = []
    with (
        patch("cardgames.cli.front_end._has_terminal", return_value=True),
        patch("cardgames.cli.front_end._run", apps.append),
    ):
        result = run(*arguments)
    assert apps, result
    assert isinstance(apps[0], CardGames)
    apps[0].clock = clock
    apps[0].chance.seed(0)
    return apps[0]


@asynccontextmanager
async def playing(*arguments, size=(80, 24), clock=None):
    app = _app_for(arguments, clock or ManualClock())
    async with app.run_test(size=size) as pilot:
        game = Game(app, pilot)
        await game.settle()
        yield game

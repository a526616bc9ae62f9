"""A painted widget keeps its rows between frames, and never shows a stale one."""

import asyncio

from textual.app import App
from textual.geometry import Region

from cardgames.ui.canvas import Painted
from cardgames.ui.motion import Flight


class Lines(Painted):
    DEFAULT_CSS = "Lines { height: 1fr; }"
    letters = "abcde"

    def paint(self, canvas):
        for y, letter in enumerate(self.letters):
            canvas.write(0, y, letter * canvas.width)

    @property
    def shown(self):
        return [strip.text for strip in self.render_lines(self.size.region)]


async def test_only_the_rows_that_changed_are_refreshed_and_they_are_new(monkeypatch):
    async with App().run_test(size=(2, 5)) as pilot:
        await pilot.app.mount(lines := Lines())
        await pilot.pause()
        drawn = asyncio.Event()
        lines.call_after_refresh(drawn.set)
        await drawn.wait()
        assert lines.shown == ["aa", "bb", "cc", "dd", "ee"]
        frames = asyncio.Queue()
        monkeypatch.setattr(pilot.app, "_display", lambda _, frame: frames.put_nowait(frame))
        lines.letters = "XYcZe"
        lines.redraw()
        frame = await asyncio.wait_for(frames.get(), 30)
        assert frame.spans == [(0, 0, 2), (1, 0, 2), (3, 0, 2)]
        assert lines.shown == ["XX", "YY", "cc", "ZZ", "ee"]
        await pilot.resize_terminal(3, 2)
        await pilot.pause()
        assert lines.shown == ["XXX", "YYY"]
        assert [strip.text for strip in lines.render_lines(Region(1, 1, 1, 1))] == ["Y"]


def test_a_flight_skips_frames_on_a_busy_machine(clock):
    flight = Flight(4, lambda: setattr(clock, "time", clock.time + 0.1))
    began = clock.now()
    flight.start(clock)
    clock.advance(0.18)
    assert (flight.in_the_air, clock.now() - began < 0.3) == (False, True)

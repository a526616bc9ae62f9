"""A painted widget keeps its rows between frames, and never shows a stale one."""

from textual.app import App
from textual.geometry import Region

from cardgames.ui.widgets.painted import Painted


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
        assert lines.shown == ["aa", "bb", "cc", "dd", "ee"]
        refreshed = []
        with monkeypatch.context() as patch:
            patch.setattr(lines, "refresh", lambda *regions: refreshed.extend(regions))
            lines.letters = "XYcZe"
            lines.redraw()
        assert refreshed == [Region(0, 0, 2, 2), Region(0, 3, 2, 1)]
        assert lines.shown == ["XX", "YY", "cc", "ZZ", "ee"]
        await pilot.resize_terminal(3, 2)
        await pilot.pause()
        assert lines.shown == ["XXX", "YYY"]
        assert [strip.text for strip in lines.render_lines(Region(1, 1, 1, 1))] == ["Y"]

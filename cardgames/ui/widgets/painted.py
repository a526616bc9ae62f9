"""Widgets that draw themselves whole: far quicker than mounting a widget for each card."""

from itertools import groupby

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from cardgames.ui.canvas import Canvas


def inks(names: str) -> set[str]:
    """The component classes for the inks that a widget draws with."""
    return {f"ink--{name}" for name in names.split()}


class Painted(Widget):
    """Subclasses write `paint`, and call `redraw` when what they show has changed."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._canvas = Canvas(0, 0)
        self._inks: dict[str, Style] = {}

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        """Only the rows that changed go to the terminal."""
        before = self._canvas.rows
        if self._canvas.region.size != self.size or not self.size:
            self._canvas = Canvas(0, 0)
            self.refresh()
            return
        after = self._paint_afresh().rows
        changed = [y for y, row in enumerate(after) if row != before[y]]
        if changed:
            self.refresh(*[Region(0, y, self.size.width, 1) for y in changed])

    def _paint_afresh(self) -> Canvas:
        self._canvas = Canvas(*self.size)
        self.paint(self._canvas)
        return self._canvas

    def render_line(self, y: int) -> Strip:
        canvas = self._canvas if self._canvas.region.size == self.size else self._paint_afresh()
        if y >= canvas.height:
            return Strip.blank(canvas.width)
        characters, cell_inks = canvas.rows[y]
        segments, start = [], 0
        for ink, run in groupby(cell_inks):
            end = start + len(list(run))
            segments.append(Segment("".join(characters[start:end]), self._ink(ink)))
            start = end
        return Strip(segments, canvas.width)

    def _ink(self, name: str) -> Style:
        if name not in self._inks:
            style = self.get_component_rich_style(f"ink--{name}") if name else self.rich_style
            self._inks[name] = style
        return self._inks[name]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._inks.clear()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        offset = event.get_content_offset(self)
        if event.button == 1 and offset is not None and (key := self._canvas.key_at(*offset)):
            self.app.simulate_key(key)


class Felt(Painted):
    """A surface that cards lie on."""

    COMPONENT_CLASSES = inks("bold print gold win lose edge back clubs diamonds hearts spades")

"""Widgets that draw themselves whole: far quicker than mounting a widget for each card."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from cardgames.ui.canvas import Canvas

_ROWS_KEPT = 128


def inks(names: str) -> set[str]:
    """The component classes for the inks that a widget draws with."""
    return {f"ink--{name}" for name in names.split()}


def _bands(rows: list[int], width: int) -> list[Region]:
    """One region for each run of neighbouring rows."""
    tops = [y for y in rows if y - 1 not in rows]
    bottoms = [y + 1 for y in rows if y + 1 not in rows]
    return [Region(0, top, width, end - top) for top, end in zip(tops, bottoms, strict=True)]


class Painted(Widget):
    """Subclasses write `paint`, and call `redraw` when what they show has changed.

    It may have a margin, but no border or padding.
    """

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._canvas = Canvas(0, 0)
        self._strips: dict[int, Strip] = {}
        """By row, those that are up to date."""
        # The same rows keep coming back: buttons, card edges, messages moving up.
        self._strip = lru_cache(_ROWS_KEPT)(self._make_strip)
        self._ink = cache(self._look_up_ink)

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        """Only the rows that changed go to the terminal."""
        if not self.is_attached:  # A server may still speak while the app is closing.
            self._canvas = Canvas(0, 0)
            return
        before, size = self._canvas, self.outer_size
        if before.region.size != size or not size:
            self._canvas = Canvas(0, 0)
            self.refresh()
            return
        self._paint_afresh(size)
        changed = [y for y, row in enumerate(self._canvas.rows) if row != before.rows[y]]
        for y in changed:
            self._strips.pop(y, None)
        if changed and self.display:
            self._repaint(_bands(changed, size.width))

    def _repaint(self, regions: list[Region]) -> None:
        """What `refresh` comes to, without the two messages that it sends on the way."""
        screen = self.screen
        self._repaint_regions.update(regions)
        screen._dirty_widgets.add(self)
        screen.check_idle()

    def _paint_afresh(self, size: Size) -> None:
        self._canvas = Canvas(*size)
        self.paint(self._canvas)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Skips Textual's pass for borders and padding, which was a third of a key's time."""
        if crop == self._canvas.region and crop.size == self.outer_size:
            return [self._strip_at(y) for y in crop.line_range]
        if self._canvas.region.size != (size := self.size):
            self._paint_afresh(size)
            self._strips.clear()
        return [self._strip_at(y).crop(crop.x, crop.right) for y in crop.line_range]

    def _strip_at(self, y: int) -> Strip:
        if y >= self._canvas.height:
            return Strip.blank(self._canvas.width)
        if y not in self._strips:
            characters, cell_inks = self._canvas.rows[y]
            self._strips[y] = self._strip(tuple(characters), tuple(cell_inks))
        return self._strips[y]

    def _make_strip(self, characters: tuple[str, ...], cell_inks: tuple[str, ...]) -> Strip:
        segments, start = [], 0
        for ink, run in groupby(cell_inks):
            end = start + len(list(run))
            segments.append(Segment("".join(characters[start:end]), self._ink(ink)))
            start = end
        strip = Strip(segments, self._canvas.width)
        for line_filter in self.line_filters():
            if not isinstance(line_filter, ANSIToTruecolor):  # No ink is an ANSI colour.
                strip = strip.apply_filter(line_filter, self.styles.background)
        return strip

    def line_filters(self) -> Sequence[LineFilter]:
        return self.app.get_line_filters()

    def _look_up_ink(self, name: str) -> Style:
        return self.get_component_rich_style(f"ink--{name}") if name else self.rich_style

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._ink.cache_clear()
        self._strips.clear()
        self._strip.cache_clear()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        offset = event.get_content_offset(self)
        if event.button == 1 and offset is not None and (key := self._canvas.key_at(*offset)):
            self.app.simulate_key(key)


class Felt(Painted):
    """A surface that cards lie on."""

    COMPONENT_CLASSES = inks("bold print gold win lose edge back clubs diamonds hearts spades")

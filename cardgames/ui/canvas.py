"""A grid of characters, and widgets that draw on it whole: far quicker than one for each card."""

import re
import textwrap
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby, pairwise

from rich.cells import cell_len, chop_cells, set_cell_size, split_graphemes
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

Row = tuple[list[str], list[str]]
Line = tuple[str, str]
"""Text, and its ink."""

GAP: Line = ("", "")
_JOINER = "\u200d"
# Variation selectors and the keycap. Terminals disagree on how wide they make a character.
_EMOJI_STYLING = re.compile("[\ufe00-\ufe0f\u20e3]")
_BLOCK = 16  # Rows are compared this many cells at a time: far quicker than one by one.


@lru_cache(maxsize=512)
def fit(text: str, width: int) -> str:
    """Cut `text` to `width` cells, with an ellipsis if it was longer."""
    if text.isascii() and len(text) <= width:
        return text
    text = _measurable(text)
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def wrap(text: str, width: int, indent: str = "") -> list[str]:
    """Lines of at most `width` cells. All but the first have the `indent`."""
    width = max(width, len(indent) + 2)
    lines = textwrap.wrap(_EMOJI_STYLING.sub("", text), width, subsequent_indent=indent)
    return [part for line in lines for part in chop_cells(line, width)]


def padded(text: str, width: int) -> str:
    text = fit(text, width)
    return text + " " * (width - cell_len(text))


def wrapped(text: str, width: int, ink: str = "") -> list[Line]:
    return [(line, ink) for line in wrap(text, width)]


class Canvas:
    """Anything drawn outside it is clipped."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.region = Region(0, 0, width, height)
        self.rows: list[Row] = [([" "] * width, [""] * width) for _ in range(height)]
        self._hotspots: list[tuple[Region, str]] = []
        self._wide_rows: set[int] = set()

    def write(self, x: int, y: int, text: str, ink: str = "") -> int:
        """Return the column after the text."""
        cells = _cells(text)
        start, end = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and start < end:
            characters, inks = self.rows[y]
            characters[start:end] = cells[start - x : end - x]
            inks[start:end] = [ink] * (end - start)
            if "" in cells:
                self._wide_rows.add(y)
        return x + len(cells)

    def mend(self) -> None:
        """Blank each half of a wide character whose other half is covered, or rows would shift."""
        for y in self._wide_rows:
            cells = self.rows[y][0]
            for x, (before, cell) in enumerate(pairwise([" ", *cells, " "])):
                if (cell_len(before) == 2) != (cell == ""):
                    cells[x - bool(cell)] = " "

    def centre(self, y: int, text: str, ink: str = "", within: Region | None = None) -> None:
        area = within or self.region
        x = area.x + max(0, area.width - len(_cells(text))) // 2
        self.write(x, y, fit(text, area.right - x), ink)

    def centre_parts(
        self, y: int, parts: list[tuple[str, str]], within: Region | None = None
    ) -> None:
        """Centre runs of text in different inks, as one line."""
        area = within or self.region
        x = area.x + max(0, area.width - sum(len(_cells(text)) for text, _ in parts)) // 2
        for text, ink in parts:
            x = self.write(x, y, fit(text, area.right - x), ink)

    def fill(self, area: Region, character: str, ink: str) -> None:
        x, y, width, height = area
        if x < 0 or y < 0 or x + width > self.width or width < 0 or height < 0:
            x, y, width, height = area.intersection(self.region)
        new_characters, new_inks = [character] * width, [ink] * width
        for characters, inks in self.rows[y : y + height]:
            characters[x : x + width], inks[x : x + width] = new_characters, new_inks

    def paste(self, x: int, y: int, other: "Canvas") -> None:
        start, end = max(x, 0), min(x + other.width, self.width)
        part = slice(start - x, end - x)
        for row, (new_characters, new_inks) in enumerate(other.rows, y):
            if 0 <= row < self.height and start < end:
                characters, inks = self.rows[row]
                characters[start:end], inks[start:end] = new_characters[part], new_inks[part]

    def frame(self, area: Region, ink: str) -> None:
        line = "─" * (area.width - 2)
        self.write(area.x, area.y, f"╭{line}╮", ink)
        self.write(area.x, area.bottom - 1, f"╰{line}╯", ink)
        for x in (area.x, area.right - 1):
            self.fill(Region(x, area.y + 1, 1, area.height - 2), "│", ink)

    def hotspot(self, area: Region, key: str) -> None:
        """A click in `area` presses `key`."""
        self._hotspots.append((area, key))

    def key_at(self, x: int, y: int) -> str | None:
        return next((key for area, key in self._hotspots if area.contains(x, y)), None)


def write_lines(canvas: Canvas, area: Region, lines: Sequence[Line]) -> None:
    for y, (text, ink) in zip(area.line_range, lines, strict=False):
        canvas.write(area.x, y, fit(text, area.width), ink)


@lru_cache(maxsize=512)
def _cells(text: str) -> list[str]:
    """A wide character is followed by an empty cell; an accent shares its letter's cell."""
    if text.isascii():
        return list(text)
    text, cells = _measurable(text), []
    for start, end, width in split_graphemes(text)[0]:
        cells += [text[start:end], ""][:width]
    return cells


def _measurable(text: str) -> str:
    """Simplify `text` so that Rich and a terminal agree on its width.

    Rich gives no width to whatever follows a joiner, but terminals fuse only wide emoji.
    Elsewhere the joiner is doubled, so that what Rich passes over is the second one.
    """
    text = _EMOJI_STYLING.sub("", text)

    def joiners(found: re.Match[str]) -> str:
        sides = text[found.start() - 1] + text[found.end() : found.end() + 1]
        fused = len(sides) == 2 and all(unicodedata.category(c) in ("So", "Sk") for c in sides)
        return _JOINER if fused and cell_len(sides[0]) == 2 else 2 * _JOINER

    return re.sub(f"{_JOINER}+", joiners, text) if _JOINER in text else text


def inks(names: str) -> set[str]:
    """The component classes for the inks that a widget draws with."""
    return {f"ink--{name}" for name in names.split()}


def _changed(y: int, before: Row, row: Row) -> Region:
    """The part of a row that differs, with all of a wide character at either end."""
    (old_text, old_inks), (text, new_inks) = before, row
    blocks = (slice(x, x + _BLOCK) for x in range(0, len(text), _BLOCK))
    changed = [at for at in blocks if old_inks[at] != new_inks[at] or old_text[at] != text[at]]
    start, end = changed[0].start, min(changed[-1].stop, len(text))
    start -= start > 0 and not text[start]
    end += end < len(text) and not text[end]
    return Region(start, y, end - start, 1)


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
        self._ink = cache(self._look_up_ink)

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        """Only what changed goes to the terminal."""
        if not self.is_attached:  # A server may still speak while the app is closing.
            self._canvas = Canvas(0, 0)
            return
        before, size = self._canvas, self.outer_size
        if before.region.size != size or not size:
            self._canvas = Canvas(0, 0)
            self.refresh()
            return
        self._paint_afresh(size)
        rows = enumerate(zip(before.rows, self._canvas.rows, strict=True))
        changed = [_changed(y, old, new) for y, (old, new) in rows if old != new]
        for span in changed:
            self._strips.pop(span.y, None)
        if changed and self.display:  # What `refresh` comes to, without its two messages.
            self._repaint_regions.update(changed)
            self.screen._dirty_widgets.add(self)
            self.screen.check_idle()

    def _paint_afresh(self, size: Size) -> None:
        self._canvas = Canvas(*size)
        self.paint(self._canvas)
        self._canvas.mend()

    def _paint_if_resized(self) -> None:
        if self._canvas.region.size != (size := self.outer_size):
            self._paint_afresh(size)
            self._strips.clear()

    def changes(self, at: Region) -> Iterator[str]:
        """What a terminal must be sent to bring this up to date, if nothing covers it."""
        self._paint_if_resized()
        filters = self.line_filters()
        colours = self.app.console._color_system or ColorSystem.TRUECOLOR
        for x, top, width, height in self._exchange_repaint_regions():
            for y in range(top, min(top + height, self._canvas.height)):
                yield f"\x1b[{at.y + y + 1};{at.x + x + 1}H"
                for text, style, _ in self._segments(y, slice(x, x + width), filters):
                    yield Strip.render_style(style, text, colours) if style else text

    def render_lines(self, crop: Region) -> list[Strip]:
        """Skips Textual's pass for borders and padding, which was a third of a key's time."""
        self._paint_if_resized()
        return [self._strip_at(y).crop(crop.x, crop.right) for y in crop.line_range]

    def _strip_at(self, y: int) -> Strip:
        if y >= self._canvas.height:
            return Strip.blank(self._canvas.width)
        if y not in self._strips:
            segments = self._segments(y, slice(None), self.line_filters())
            self._strips[y] = Strip(segments, self._canvas.width)
        return self._strips[y]

    def _segments(self, y: int, columns: slice, filters: Sequence[LineFilter]) -> list[Segment]:
        characters, cell_inks = self._canvas.rows[y]
        segments, start = [], columns.start or 0
        for ink, run in groupby(cell_inks[columns]):
            end = start + len(list(run))
            segments.append(Segment("".join(characters[start:end]), self._ink(ink)))
            start = end
        for line_filter in filters:
            if not isinstance(line_filter, ANSIToTruecolor):  # No ink is an ANSI colour.
                segments = line_filter.apply(segments, self.styles.background)
        return segments

    def line_filters(self) -> Sequence[LineFilter]:
        return self.app.get_line_filters()

    def _look_up_ink(self, name: str) -> Style:
        """`A on B` is the ink A, with the colour of B's letters behind it."""
        name, _, behind = name.partition(" on ")
        style = self.get_component_rich_style(f"ink--{name}") if name else self.rich_style
        return style + Style(bgcolor=self._ink(behind).color) if behind else style

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._ink.cache_clear()
        self._strips.clear()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        offset = event.get_content_offset(self)
        if event.button == 1 and offset is not None and (key := self._canvas.key_at(*offset)):
            self.app.simulate_key(key)


class Felt(Painted):
    """A surface that cards lie on."""

    COMPONENT_CLASSES = inks(
        "bold print bright gold win lose felt seat-1 seat-2 seat-3 seat-4 seat-5 seat-6"
        " edge back fan face shade dim lit clubs diamonds hearts spades"
        " crown skin eye silver hair cloth lip"
    )


class Sheet(Painted):
    COMPONENT_CLASSES = inks("heading quiet bar")

    def __init__(self, painter: Callable[[Canvas], None]) -> None:
        super().__init__()
        self._painter = painter

    def paint(self, canvas: Canvas) -> None:
        self._painter(canvas)

"""A list of choices on the felt."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from cardgames.ui.canvas import Canvas, Felt, fit

_WIDTH, _DETAIL_AT, _MINOR_ROWS = 68, 27, 3


class Item(NamedTuple):
    """Items with no `detail` are minor: they come last, in columns."""

    key: str
    label: str
    detail: str
    choose: Callable[[], Awaitable[object]]


class Menu(Felt):
    def __init__(self, heading: str, items: Sequence[Item]) -> None:
        super().__init__()
        self.heading = heading
        self.items = items
        self.position = 0

    def show(self, heading: str, items: Sequence[Item]) -> None:
        """The cursor stays where it is, unless an item has come or gone above it."""
        upto = slice(self.position + 1)
        if [item.key for item in items[upto]] != [item.key for item in self.items[upto]]:
            self.position = 0
        self.heading, self.items = heading, items
        self.redraw()

    def move(self, step: int) -> None:
        self.position = (self.position + step) % len(self.items)
        self.redraw()

    def cross(self, step: int) -> None:
        """To the next column, if there is one."""
        position = self.position + step * self._minor_rows
        if min(position, self.position) >= self.major and position < len(self.items):
            self.move(position - self.position)

    @property
    def major(self) -> int:
        return sum(bool(item.detail) for item in self.items)

    @property
    def _minor_rows(self) -> int:
        return min(_MINOR_ROWS, -(-(len(self.items) - self.major) // _MINOR_ROWS))

    def paint(self, canvas: Canvas) -> None:
        rows = self.major + (self._minor_rows and self._minor_rows + 1)
        x, y = (canvas.width - _WIDTH) // 2, (canvas.height - rows) // 2
        canvas.frame(Region(x, y, _WIDTH, rows).grow((2, 3, 2, 3)), "print")
        canvas.centre(y - 2, f" {self.heading} ", "bright")
        for position in range(self.major):
            self.paint_item(canvas, Region(x, y + position, _WIDTH, 1), position)
        self.paint_minor(canvas, x, y + self.major + 1, _WIDTH)

    def paint_minor(self, canvas: Canvas, x: int, y: int, width: int) -> None:
        minor = range(self.major, len(self.items))
        for n, position in enumerate(minor):
            each = width // max(_MINOR_ROWS, -(-len(minor) // self._minor_rows))
            column, row = divmod(n, self._minor_rows)
            self.paint_item(canvas, Region(x + column * each, y + row, each, 1), position)

    def paint_item(self, canvas: Canvas, area: Region, position: int) -> None:
        item, gold = self.items[position], "gold" if position == self.position else ""
        if gold:
            canvas.fill(area, " ", gold)
        x = canvas.write(area.x + 1, area.y, f"{'▸' if gold else ' '} {item.key}", gold or "bright")
        canvas.write(x + 2, area.y, fit(item.label, 20), gold or ("bold" if item.detail else ""))
        detail = fit(item.detail, area.width - _DETAIL_AT)
        canvas.write(area.x + _DETAIL_AT, area.y, detail, gold or "print")
        canvas.hotspot(area, item.key)

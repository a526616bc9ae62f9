"""A list of choices on the felt, under a hand of cards."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from cardgames.engine.cards import parse_cards
from cardgames.ui.canvas import Canvas, Felt, fit
from cardgames.ui.card_art import TILE, draw_hand, largest

_DISPLAY_HAND = parse_cards("AS KH QC JD TS")
_WIDTH, _ACROSS = 66, 3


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
        if len(items) != len(self.items):
            self.position = 0
        self.heading, self.items = heading, items
        self.redraw()

    def move(self, step: int) -> None:
        self.position = (self.position + step) % len(self.items)
        self.redraw()

    def cross(self, step: int) -> None:
        """To the next column, if there is one."""
        position = self.position + step * self._minor_rows
        if min(position, self.position) >= self._major and position < len(self.items):
            self.move(position - self.position)

    @property
    def _major(self) -> int:
        return sum(bool(item.detail) for item in self.items)

    @property
    def _minor_rows(self) -> int:
        return -(-(len(self.items) - self._major) // _ACROSS)

    def paint(self, canvas: Canvas) -> None:
        places = self._places()
        rows = max((place.bottom + 2 for place in places), default=0)
        size = largest(canvas.width, canvas.height - rows - 2)
        art = 0 if size == TILE else size.height + 1
        y = max(0, canvas.height - rows - art + 1) // 2
        if art:
            draw_hand(canvas, Region(0, y, canvas.width, size.height), size, _DISPLAY_HAND)
        canvas.centre(y + art, self.heading, "bold")
        for position, (item, place) in enumerate(zip(self.items, places, strict=True)):
            area = place.translate(((canvas.width - _WIDTH) // 2, y + art + 2))
            self._paint_item(canvas, area, item, position == self.position)

    def _places(self) -> list[Region]:
        major, width = self._major, _WIDTH // _ACROSS
        minor = [divmod(n, self._minor_rows) for n in range(len(self.items) - major)]
        return [Region(0, row, _WIDTH, 1) for row in range(major)] + [
            Region(column * width, major + 1 + row, width, 1) for column, row in minor
        ]

    @staticmethod
    def _paint_item(canvas: Canvas, area: Region, item: Item, chosen: bool) -> None:
        canvas.fill(area, " ", "gold" if chosen else "")
        label = f" {'▸' if chosen else ' '} {item.key}  {fit(item.label, 20)}"
        canvas.write(
            area.x, area.y, label, "gold" if chosen else "bold" if item.detail else "print"
        )
        canvas.write(
            area.x + 27, area.y, fit(item.detail, _WIDTH - 27), "gold" if chosen else "print"
        )
        canvas.hotspot(area, item.key)

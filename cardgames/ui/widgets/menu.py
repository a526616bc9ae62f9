"""A list of choices on the felt, under a hand of cards."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from cardgames.engine.cards import parse_cards
from cardgames.ui.canvas import Canvas, fit
from cardgames.ui.card_art import TILE, draw_hand, largest
from cardgames.ui.widgets.painted import Felt

_DISPLAY_HAND = parse_cards("AS KH QC JD TS")
_WIDTH = 66


class Item(NamedTuple):
    """A `new_group` has a blank line above it."""

    key: str
    label: str
    detail: str
    choose: Callable[[], Awaitable[object]]
    new_group: bool = False


class Menu(Felt):
    def __init__(self, heading: str, items: Sequence[Item]) -> None:
        super().__init__()
        self.heading = heading
        self.items = items
        self.position = 0

    def move(self, step: int) -> None:
        self.position = (self.position + step) % len(self.items)
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        rows = len(self.items) + sum(item.new_group for item in self.items) + 2
        size = largest(canvas.width, canvas.height - rows - 2)
        art = 0 if size == TILE else size.height + 1
        y = max(0, canvas.height - rows - art + 1) // 2
        if art:
            draw_hand(canvas, Region(0, y, canvas.width, size.height), size, _DISPLAY_HAND)
        canvas.centre(y + art, self.heading, "bold")
        y += art + 1
        for position, item in enumerate(self.items):
            y += 1 + item.new_group
            area = Region((canvas.width - _WIDTH) // 2, y, _WIDTH, 1)
            self._paint_item(canvas, area, item, position == self.position)

    @staticmethod
    def _paint_item(canvas: Canvas, area: Region, item: Item, chosen: bool) -> None:
        canvas.fill(area, " ", "gold" if chosen else "")
        label = f" {'▸' if chosen else ' '} {item.key}  {fit(item.label, 20)}"
        canvas.write(area.x, area.y, label, "gold" if chosen else "bold")
        detail = fit(item.detail, area.width - 27)
        canvas.write(area.x + 27, area.y, detail, "gold" if chosen else "print")
        canvas.hotspot(area, item.key)

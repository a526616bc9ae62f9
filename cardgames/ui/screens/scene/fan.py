"""A hand spread out so that every card's corner shows, however many there are."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from cardgames.engine.cards import Card
from cardgames.table.scene import Place
from cardgames.ui.canvas import Canvas
from cardgames.ui.card_art import SIZES, draw_card
from cardgames.ui.screens.scene.cursor import Cursor


class Fan(NamedTuple):
    """Each row has a line under it for the marks. A fan of one row can also `lift` its cards."""

    size: Size
    rows: int
    lift: int

    @property
    def height(self) -> int:
        return self.rows * (self.size.height + 1) + self.lift


@lru_cache
def fan_for(cards: int, width: int, height: int) -> Fan:
    fans = [Fan(size, rows, 2 - rows) for rows in (1, 2) for size in SIZES]
    last_resort = Fan(SIZES[-1], 1, 0) if height < min(fan.height for fan in fans) else fans[-1]

    def fits(fan: Fan) -> bool:
        corner = 4 if fan.size.height > 5 else 3
        across = fan.size.width + corner * (-(-cards // fan.rows) - 1)
        return fan.height <= height and across <= width

    return max(filter(fits, fans), key=lambda fan: fan.size.area, default=last_resort)


def draw_fan(
    canvas: Canvas, area: Region, fan: Fan, hand: Place, cursor: Cursor
) -> list[tuple[Region, Card]]:
    """Returns where each card lies, the topmost last.

    Those that can be played are lifted, and marked as well. While several are picked, those are.
    """
    size, places = fan.size, []
    marks = {mark.card: mark.text for mark in hand.marks}
    across = max(1, -(-len(hand.cards) // fan.rows))
    step = min(size.width + 1, (area.width - size.width) // max(1, across - 1))
    left = area.x + (area.width - size.width - step * (across - 1)) // 2
    for position, card in enumerate(hand.cards):
        row, column = divmod(position, across)
        x, y = left + column * step, area.y + fan.lift + row * (size.height + 1)
        is_lifted = card in (cursor.picked if cursor.is_picking else cursor.playable)
        spot = Region(x, y - fan.lift if is_lifted else y, *size)
        draw_card(canvas, *spot.offset, size, card)
        if card is None:
            continue
        places.append((spot, card))
        mark, ink = marks.get(card, "•" if is_lifted else ""), "bold"
        if card is cursor.card:
            is_barred = cursor.playable and card not in cursor.playable
            mark, ink = ("x", "lose") if is_barred else ("↑" + marks.get(card, ""), "gold")
        if mark:
            canvas.write(x, y + size.height, mark.center(min(step, size.width)), ink)
    return places

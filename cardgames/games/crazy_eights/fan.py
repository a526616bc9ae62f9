"""A hand spread out so that every card's corner shows, however many there are."""

from typing import NamedTuple

from textual.geometry import Region, Size

from cardgames.engine.cards import Card
from cardgames.games.crazy_eights.rules import View
from cardgames.ui.canvas import Canvas
from cardgames.ui.card_art import SIZES, draw_card


class Fan(NamedTuple):
    """Each row has a line under it for the marks. A fan of one row can also `lift` its cards."""

    size: Size
    rows: int
    lift: int

    @property
    def height(self) -> int:
        return self.rows * (self.size.height + 1) + self.lift


def fan_for(cards: int, width: int, height: int) -> Fan:
    fans = [Fan(size, rows, 2 - rows) for rows in (1, 2) for size in SIZES]

    def fits(fan: Fan) -> bool:
        corner = 4 if fan.size.height > 5 else 3
        across = fan.size.width + corner * (-(-cards // fan.rows) - 1)
        return fan.height <= height and across <= width

    return max(filter(fits, fans), key=lambda fan: fan.size.area, default=fans[-1])


def draw_fan(
    canvas: Canvas, area: Region, fan: Fan, game: View, chosen: Card | None
) -> list[tuple[Region, Card]]:
    """Playable cards are lifted, and marked as well. Returns where each lies, the topmost last."""
    size, places = fan.size, []
    across = max(1, -(-len(game.hand) // fan.rows))
    step = min(size.width + 1, (area.width - size.width) // max(1, across - 1))
    left = area.x + (area.width - size.width - step * (across - 1)) // 2
    for position, card in enumerate(game.hand):
        row, column = divmod(position, across)
        x, y = left + column * step, area.y + fan.lift + row * (size.height + 1)
        playable = bool(game.moves_with(card))
        places.append((Region(x, y - fan.lift if playable else y, *size), card))
        draw_card(canvas, *places[-1][0].offset, size, card)
        showing = min(step, size.width)
        if card is chosen:
            mark = ("↑" if playable else "x").center(showing)
            canvas.write(x, y + size.height, mark, "gold" if playable else "lose")
        elif playable:
            canvas.write(x, y + size.height, "•".center(showing), "bold")
    return places

"""A whole deck laid out in reading order, as cards or by name."""

from textual.geometry import Size

from cardgames.engine.cards import Card
from cardgames.ui.canvas import Canvas
from cardgames.ui.card_art import SIZES, draw_card
from cardgames.ui.widgets.painted import Felt

_ACROSS, _DOWN = 13, 4


class DeckFelt(Felt):
    _cards: tuple[Card, ...] = ()
    _by_name = False
    _caption = ""

    def show(self, cards: tuple[Card, ...], by_name: bool, caption: str) -> None:
        self._cards, self._by_name, self._caption = cards, by_name, caption
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        if self._by_name:
            self._paint_names(canvas)
        else:
            self._paint_cards(canvas)

    def _paint_cards(self, canvas: Canvas) -> None:
        size = next((size for size in SIZES if _fits(size, canvas)), SIZES[-1])
        step = min(size.width + 1, (canvas.width - size.width) // (_ACROSS - 1))
        left = (canvas.width - size.width - step * (_ACROSS - 1)) // 2
        top = (canvas.height - _DOWN * (size.height + 1)) // 2
        canvas.centre(max(0, top - 1), self._caption, "bold")
        for position, card in enumerate(self._cards):
            row, column = divmod(position, _ACROSS)
            draw_card(canvas, left + column * step, top + 1 + row * (size.height + 1), size, card)

    def _paint_names(self, canvas: Canvas) -> None:
        rows, width = 18, 26
        left, top = (canvas.width - 3 * width) // 2, (canvas.height - rows) // 2 + 1
        canvas.centre(top - 2, self._caption, "bold")
        for position, card in enumerate(self._cards):
            column, row = divmod(position, rows)
            x = canvas.write(left + column * width, top + row, f"{position + 1:>2} ", "print")
            x = canvas.write(x, top + row, f" {card.suit.symbol} ", card.suit.name.lower())
            canvas.write(x + 1, top + row, str(card))


def _fits(size: Size, canvas: Canvas) -> bool:
    """Cards with pips may overlap a little, since their corners still show."""
    step = size.width - 2 if size.height > 5 else size.width + 1
    wide = size.width + step * (_ACROSS - 1)
    return wide <= canvas.width and _DOWN * (size.height + 1) + 1 <= canvas.height

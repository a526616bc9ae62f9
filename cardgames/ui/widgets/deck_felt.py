"""A whole deck laid out in reading order: as cards, by name, or before and after a shuffle."""

from typing import NamedTuple

from textual.geometry import Size

from cardgames.engine.cards import Card
from cardgames.ui.canvas import Canvas
from cardgames.ui.card_art import SIZES, TILE, draw_card
from cardgames.ui.widgets.painted import Felt

_ACROSS, _DOWN = 13, 4
_NAMES_DOWN, _NAME_WIDTH = 18, 26


class Spread(NamedTuple):
    """`marked` is an index into the cards. With a `before`, both decks are shown, as cards."""

    cards: tuple[Card, ...] = ()
    before: tuple[Card, ...] = ()
    by_name: bool = False
    marked: int = 0
    caption: str = ""

    @property
    def is_list(self) -> bool:
        return self.by_name and not self.before


class DeckFelt(Felt):
    _spread = Spread()

    def show(self, spread: Spread) -> None:
        self._spread = spread
        self.redraw()

    def step(self, across: int, down: int) -> int:
        """How many positions away a neighbour on the screen is."""
        return across * _NAMES_DOWN + down if self._spread.is_list else across + down * _ACROSS

    def paint(self, canvas: Canvas) -> None:
        if self._spread.is_list:
            self._paint_names(canvas)
        elif self._spread.before:
            self._paint_both(canvas)
        else:
            self._paint_cards(canvas)

    def _paint_cards(self, canvas: Canvas) -> None:
        size = _largest(canvas.width, canvas.height - 1)
        top = (canvas.height - _height(size)) // 2
        canvas.centre(max(0, top - 1), self._spread.caption, "bold")
        self._paint_deck(canvas, top + 1, size, self._spread.cards)

    def _paint_both(self, canvas: Canvas) -> None:
        size = _largest(canvas.width, (canvas.height - 3) // 2)
        each = _height(size) + 1
        top = max(1, (canvas.height - 2 * each + 2) // 2)
        canvas.centre(max(0, top - 2), self._spread.caption, "bold")
        decks = {"Before shuffling": self._spread.before, "After shuffling": self._spread.cards}
        for place, (label, cards) in enumerate(decks.items()):
            canvas.centre(top + place * each, label, "print")
            self._paint_deck(canvas, top + place * each + 1, size, cards)

    def _paint_deck(self, canvas: Canvas, top: int, size: Size, cards: tuple[Card, ...]) -> None:
        gap = 2 if size == TILE else 1
        step = min(size.width + gap, (canvas.width - size.width) // (_ACROSS - 1))
        left = (canvas.width - size.width - step * (_ACROSS - 1)) // 2
        for index, card in enumerate(cards):
            row, column = divmod(index, _ACROSS)
            x, y = left + column * step, top + row * (size.height + 1)
            draw_card(canvas, x, y, size, card)
            if index == self._spread.marked:
                mark = f"↑{index + 1}".center(min(step, size.width))
                canvas.write(x, y + size.height, mark, "gold")

    def _paint_names(self, canvas: Canvas) -> None:
        left, top = (canvas.width - 3 * _NAME_WIDTH) // 2, (canvas.height - _NAMES_DOWN) // 2 + 1
        canvas.centre(max(0, top - 2), self._spread.caption, "bold")
        for index, card in enumerate(self._spread.cards):
            column, row = divmod(index, _NAMES_DOWN)
            marked, y = index == self._spread.marked, top + row
            number = f"{index + 1:>2}{'▸' if marked else ' '}"
            x = canvas.write(left + column * _NAME_WIDTH, y, number, "gold" if marked else "print")
            x = canvas.write(x, y, f" {card.suit.symbol} ", card.suit.name.lower())
            canvas.write(x + 1, y, str(card), "gold" if marked else "")


def _height(size: Size) -> int:
    """Each row of cards has a line under it, for the mark."""
    return _DOWN * (size.height + 1)


def _largest(width: int, height: int) -> Size:
    return next((s for s in SIZES if _width(s) <= width and _height(s) <= height), TILE)


def _width(size: Size) -> int:
    """Cards with pips may overlap a little, since their corners still show."""
    step = size.width - 2 if size.height > 5 else size.width + 1
    return size.width + step * (_ACROSS - 1)

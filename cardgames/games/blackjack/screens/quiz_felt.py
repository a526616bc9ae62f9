"""A question on the felt: an upcard above it, and a hand below."""

from textual.geometry import Region

from cardgames.engine.cards import Card
from cardgames.ui.canvas import Canvas
from cardgames.ui.card_art import draw_hand, largest
from cardgames.ui.widgets.painted import Felt


class QuizFelt(Felt):
    _cards: tuple[Card, ...] = ()
    _banner = ("", "")

    def show(self, cards: tuple[Card, ...], banner: tuple[str, str]) -> None:
        """The last of `cards` is the upcard; a card by itself is shown large."""
        self._cards, self._banner = cards, banner
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        text, ink = self._banner
        *hand, upcard = self._cards or (None,)
        size = largest(canvas.width, (canvas.height - 5) // 2 if hand else canvas.height - 4)
        line = canvas.height // 2 + (size.height // 2 + 1 if upcard and not hand else 0)
        canvas.centre(line, f" {text} " if text else "", ink)
        if upcard:
            draw_hand(canvas, Region(0, line - 1 - size.height, canvas.width, 1), size, [upcard])
        if hand:
            canvas.centre(line - 2 - size.height, "Dealer", "print")
            area = Region(0, line + 2, canvas.width, size.height)
            draw_hand(canvas, area, largest(area.width, area.height, len(hand)), hand)

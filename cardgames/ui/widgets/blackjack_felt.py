"""The Blackjack table: the dealer above, the seats below, and a line between them."""

from textual.geometry import Region, Size

from cardgames.engine.blackjack.events import HandView, Reason
from cardgames.tables.blackjack.view import TableView
from cardgames.text.blackjack import STOPPED_BRIEFLY, dealer_name
from cardgames.text.house import placard
from cardgames.ui.canvas import Canvas, fit
from cardgames.ui.card_art import draw_hand, draw_stack, largest
from cardgames.ui.widgets.painted import Felt
from cardgames.ui.widgets.seat_art import draw_seats, hand_label

_ROWS_OF_WORDS = 6
_SIDE = 22


class BlackjackFelt(Felt):
    dealer_stopped: Reason | None = None
    """Shown by the dealer's total, since payouts can push its sentence out of sight."""
    _view: TableView | None = None
    _reader: int | None = None
    _banner = ("", "")

    def show(self, view: TableView, reader: int | None, banner: tuple[str, str]) -> None:
        self._view, self._reader, self._banner = view, reader, banner
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        view = self._view
        if view is None:
            return
        size = largest(canvas.width, (canvas.height - _ROWS_OF_WORDS) // 2)
        spare = canvas.height - 2 * size.height - _ROWS_OF_WORDS
        gap = 1 + min(2, spare // 4)
        top = max(0, spare - 2 * (gap - 1)) // 2
        self._paint_dealer(canvas, Region(0, top + 1, canvas.width, size.height), size, view)
        line = top + 1 + size.height + gap
        text, ink = self._banner
        canvas.centre(line, "─" * min(canvas.width - 8, 100), "print")
        canvas.centre(line, f" {text} " if text else "", ink)
        seats = Region(0, line + gap + 1, canvas.width, size.height + 2)
        draw_seats(canvas, seats, view, self._reader)

    def _paint_dealer(self, canvas: Canvas, row: Region, size: Size, view: TableView) -> None:
        dealer = view.round.dealer if view.round else HandView(None, (), None)
        area = row.shrink((0, _SIDE, 0, _SIDE))
        label = [(f"{dealer_name(view.variant)} ", "bold")]
        if dealer.cards:
            label += [hand_label(dealer), (STOPPED_BRIEFLY.get(self.dealer_stopped, ""), "print")]
        canvas.centre_parts(area.y - 1, label, area)
        draw_hand(canvas, area, largest(area.width, area.height, len(dealer.cards)), dealer.cards)
        _paint_shoe(canvas, Region(row.right - _SIDE, row.y, _SIDE, row.height), size, view)
        if view.rules:
            for y, line in enumerate(placard(view.rules), row.y - 1):
                canvas.write(1, y, fit(line, _SIDE - 1), "print")


def _paint_shoe(canvas: Canvas, area: Region, size: Size, view: TableView) -> None:
    draw_stack(canvas, area.x + (area.width - size.width) // 2, area.y, size, view.cards_left)
    canvas.centre(area.y - 1, f"{view.cards_left} left", "print", area)
    if view.rules:
        # The shoe from the side: it empties toward the cut card.
        whole, width = view.rules.decks * 52, area.width - 4
        left = min(width, -(-view.cards_left * width // whole))
        canvas.write(area.x + 2, area.bottom, ("━" * left).ljust(width, "·"), "print")
        behind_cut = (whole - view.rules.cut) * width // whole
        if view.cards_left > whole - view.rules.cut:
            canvas.write(area.x + 2 + min(behind_cut, width - 1), area.bottom, "|", "gold")
        elif view.rules.cut:
            canvas.centre(area.bottom, " Cut card is out ", "gold", area)

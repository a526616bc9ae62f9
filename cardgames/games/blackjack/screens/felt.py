"""The Blackjack table: the dealer above, the seats below, and a line between them."""

from textual.geometry import Offset, Region, Size

from cardgames.games.blackjack.rules.events import HandView, Reason
from cardgames.games.blackjack.screens.seat_art import draw_seats, hand_label
from cardgames.games.blackjack.screens.tray_art import draw_tray
from cardgames.games.blackjack.table.view import TableView
from cardgames.games.blackjack.words.house import placard
from cardgames.games.blackjack.words.story import STOPPED_BRIEFLY, dealer_name
from cardgames.table.clock import Clock
from cardgames.ui.canvas import Canvas, fit
from cardgames.ui.card_art import draw_card, draw_hand, draw_stack, largest
from cardgames.ui.motion import Flight
from cardgames.ui.widgets.table_felt import Banner, TableFelt

_ROWS_OF_WORDS = 6
_SIDE = 22
_TRAY = 7


class BlackjackFelt(TableFelt[TableView]):
    dealer_stopped: Reason | None = None
    """Shown by the dealer's total, since payouts can push its sentence out of sight."""

    def __init__(self) -> None:
        super().__init__()
        self._flight = Flight(3, self.redraw)
        self._before: TableView | None = None
        self._target: int | None = None

    def deal_to(self, hand: int | None, view: TableView, clock: Clock) -> None:
        """Fly a card from the shoe, over the table as it was, and then show `view`."""
        self._before, self.view, self._target = self.view, view, hand
        self._flight.start(clock)

    def show(self, view: TableView, my_seat: int | None, banner: Banner) -> None:
        if view is not self.view:
            self._flight.land()
        super().show(view, my_seat, banner)

    def on_unmount(self) -> None:
        self._flight.land()

    def paint(self, canvas: Canvas) -> None:
        view = self._before if self._flight.in_the_air else self.view
        if view is None:
            return
        size = largest(canvas.width, (canvas.height - _ROWS_OF_WORDS) // 2)
        spare = canvas.height - 2 * size.height - _ROWS_OF_WORDS
        gap = 1 + min(2, spare // 4)
        top = max(0, spare - 2 * (gap - 1)) // 2
        self._paint_dealer(canvas, Region(0, top + 1, canvas.width, size.height), size, view)
        line = top + 1 + size.height + gap
        canvas.centre(line, "─" * min(canvas.width - 8, 100), "print")
        self.paint_banner(canvas, line)
        seats = Region(0, line + gap + 1, canvas.width, size.height + 2)
        places = draw_seats(canvas, seats, view, self.my_seat)
        if self._flight.in_the_air and self.view and self.view.round:
            seat = None if self._target is None else self.view.round.hands[self._target].seat
            to = places.get(seat or 0, Region(0, top + 1, canvas.width, 1))
            shoe = Offset(canvas.width - (_SIDE + size.width) // 2, top + 1)
            at = self._flight.between(shoe, Offset(to.x + (to.width - size.width) // 2, to.y))
            draw_card(canvas, *at, size, None)

    def _paint_dealer(self, canvas: Canvas, row: Region, size: Size, view: TableView) -> None:
        dealer = view.round.dealer if view.round else HandView(None, (), None)
        tray = Region(row.right - (_SIDE + size.width) // 2 - _TRAY - 1, row.y, _TRAY, row.height)
        side = max(_SIDE, row.right - tray.x) if view.rules else _SIDE
        area = row.shrink((0, side, 0, side))
        label = [(f"{dealer_name(view.variant)} ", "bold")]
        if dealer.cards:
            label += [hand_label(dealer), (STOPPED_BRIEFLY.get(self.dealer_stopped, ""), "print")]
        canvas.centre_parts(area.y - 1, label, area)
        draw_hand(canvas, area, largest(area.width, area.height, len(dealer.cards)), dealer.cards)
        _paint_shoe(canvas, Region(row.right - _SIDE, row.y, _SIDE, row.height), size, view)
        if view.rules:
            decks = view.discards / 52
            canvas.centre(tray.y - 1, "Tray", "print", tray)
            draw_tray(canvas, tray, decks / view.rules.decks, f"{decks:.1f}")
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

"""The Snap table: a stock on each side, and the pile between them."""

from collections.abc import Mapping

from textual.geometry import Offset, Region, Size

from cardgames.games.slap.rules.events import SlapView
from cardgames.games.slap.table.view import TableView
from cardgames.games.slap.words.status import seat_note
from cardgames.table.clock import Clock
from cardgames.text.grammar import count
from cardgames.text.seats import subject
from cardgames.ui.canvas import Canvas
from cardgames.ui.card_art import draw_card, draw_stack, largest
from cardgames.ui.charts import draw_histogram
from cardgames.ui.motion import Flight
from cardgames.ui.widgets.painted import inks
from cardgames.ui.widgets.table_felt import Banner, TableFelt

_WIDEST = 110
_STEP = 5


class SlapFelt(TableFelt[TableView]):
    """Nothing here marks a match: spotting it is the game."""

    COMPONENT_CLASSES = inks("heading quiet bar")
    seat_keys: Mapping[int, str] = {}
    """Each seat's keys, where two share the keyboard."""

    def __init__(self) -> None:
        super().__init__()
        self._flight = Flight(5, self.redraw)
        self._taker = 0

    def pile_to(self, seat: int, clock: Clock) -> None:
        self._taker = seat
        self._flight.start(clock)

    def on_unmount(self) -> None:
        self._flight.land()

    def show(self, view: TableView, my_seat: int | None, banner: Banner) -> None:
        if view.game and view.game.pile:  # Nothing may cover a new card.
            self._flight.land()
        super().show(view, my_seat, banner)

    def paint(self, canvas: Canvas) -> None:
        view = self.view
        if view is None or view.game is None:
            self.paint_banner(canvas, canvas.height // 2)
            return
        if view.drill and view.drill.is_over:
            chart = Region(canvas.width // 2 - 25, max(0, canvas.height // 2 - 6), 50, 10)
            draw_histogram(canvas, chart, "Your reactions, in ms", view.drill.times)
            self.paint_banner(canvas, chart.bottom + 1)
            return
        size = largest(canvas.width, canvas.height - 5)
        width = min(canvas.width, _WIDEST)
        top = (canvas.height - size.height - 5) // 2 + 2
        row = Region((canvas.width - width) // 2, top, width, size.height)
        left, rest = row.split_vertical(width // 4)
        middle, right = rest.split_vertical(-(width // 4))
        near = self.my_seat or 1
        if not view.drill:
            self._paint_stock(canvas, left, size, view, view.game, near)
            self._paint_stock(canvas, right, size, view, view.game, 3 - near)
        self._paint_pile(canvas, middle, size, view, view.game)
        if self._flight.in_the_air:
            to = left if self._taker == near else right
            start, end = (Offset(at.x + (at.width - size.width) // 2, at.y) for at in (middle, to))
            draw_card(canvas, *self._flight.between(start, end), size, None)
        self.paint_banner(canvas, row.bottom + 2)

    def _paint_stock(
        self, canvas: Canvas, area: Region, size: Size, view: TableView, game: SlapView, seat: int
    ) -> None:
        name, cards = subject(view, seat, self.my_seat), game.stocks[seat - 1]
        active = game.turn == seat and not view.paused
        label = f" ▸ {name} " if active else str(name)
        canvas.centre(area.y - 2, label, "gold" if active else "bold", area)
        draw_stack(canvas, area.x + (area.width - size.width) // 2, area.y, size, cards)
        canvas.centre(area.bottom, count(cards, "card"), "", area)
        canvas.centre(area.bottom + 1, seat_note(view, seat), "print", area)
        canvas.centre(area.bottom + 2, self.seat_keys.get(seat, ""), "bold", area)
        if view.rules.first_to:
            piles = f"{game.scores[seat - 1]} of {view.rules.first_to} piles"
            canvas.centre(area.y - 1, piles, "print", area)

    @staticmethod
    def _paint_pile(
        canvas: Canvas, area: Region, size: Size, view: TableView, game: SlapView
    ) -> None:
        """The top card always lands in the same place, so the eye need not hunt for it."""
        showing = 3 if view.rules.sandwiches else 2
        x = area.x + (area.width - size.width + _STEP * (showing - 1)) // 2
        if not game.top:
            draw_stack(canvas, area.x + (area.width - size.width) // 2, area.y, size, game.pile)
        cards = game.top[-showing:]
        for depth, card in enumerate(cards, 1 - len(cards)):
            draw_card(canvas, x + depth * _STEP, area.y, size, card)
        canvas.centre(area.bottom, f"Pile: {count(game.pile, 'card')}", "print", area)

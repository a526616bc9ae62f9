"""The Crazy Eights table: the others above, the stock and discards, and your own hand below."""

from collections.abc import Callable

from textual import events
from textual.geometry import Region, Size

from cardgames.engine.cards import Card, Rank, Suit
from cardgames.games.crazy_eights.fan import draw_fan, fan_for
from cardgames.games.crazy_eights.rules import SUITS, View
from cardgames.games.crazy_eights.scene import score
from cardgames.games.crazy_eights.words import EightsView, suit_name
from cardgames.text.grammar import count
from cardgames.text.seats import presence, subject
from cardgames.ui.canvas import Canvas
from cardgames.ui.card_art import draw_card, draw_stack, largest
from cardgames.ui.figures import draw_figure
from cardgames.ui.widgets.table_felt import TableFelt

_WIDEST = 120
_ROWS_ABOVE, _ROWS_BETWEEN = 2, 1


class EightsFelt(TableFelt[EightsView]):
    """`chosen` is the card under the cursor, and `naming` the suit, while an 8 waits for one."""

    chosen: Card | None = None
    naming: Suit | None = None
    card_clicked: Callable[[Card], None] | None = None

    def __init__(self) -> None:
        super().__init__()
        self._cards: list[tuple[Region, Card]] = []

    def on_mouse_down(self, event: events.MouseDown) -> None:
        offset = event.get_content_offset(self)
        if event.button == 1 and offset is not None and self.card_clicked:
            under = [card for area, card in self._cards if area.contains(*offset)]
            if under:
                self.card_clicked(under[-1])

    def paint(self, canvas: Canvas) -> None:
        view, self._cards = self.view, []
        if view is None or view.game is None:
            self._paint_waiting(canvas, view)
            return
        game, width = view.game, min(canvas.width, _WIDEST)
        rows = canvas.height - _ROWS_ABOVE - _ROWS_BETWEEN
        fan = fan_for(len(game.hand), width - 2, max(rows // 2 + 1, min(8, rows - 3)))
        hand_rows = fan.height if self.my_seat else 0
        size = largest(width, min(fan.size.height, rows - fan.height) if self.my_seat else rows - 3)
        spare = max(0, rows - size.height - hand_rows)
        gap = min(2, spare // 3)
        table = Region((canvas.width - width) // 2, (spare - 3 * gap) // 3, width, _ROWS_ABOVE)
        self._paint_others(canvas, table, view, game)
        middle = Region(table.x, table.bottom + max(gap, min(1, spare)), width, size.height)
        self._paint_middle(canvas, middle, size, game)
        line = middle.bottom + max(gap, min(1, spare // 2))
        self._paint_line(canvas, Region(table.x, line, width, 1), view)
        hand = Region(table.x + 1, line + 1 + gap, width - 2, hand_rows)
        self._cards = draw_fan(canvas, hand, fan, game, self.chosen)
        if self.my_seat and view.winner == self.my_seat and not game.hand:
            canvas.fill(hand, " ", "win")
            draw_figure(canvas, hand, "YOU WIN!", "win", self.has_halves)

    def _paint_waiting(self, canvas: Canvas, view: EightsView | None) -> None:
        y = canvas.height // 2 - 2
        self.paint_banner(canvas, y)
        if view and view.players:
            names = [f"{p.name} ({presence(p)})" if presence(p) else p.name for p in view.players]
            canvas.centre(y + 2, " · ".join(names), "bold")
            canvas.centre(y + 4, "The computer takes any seat that is empty at the start.", "print")

    def _paint_others(self, canvas: Canvas, area: Region, view: EightsView, game: View) -> None:
        """From left to right in the order that they play, starting after you."""
        me = self.my_seat or 0
        others = sorted(set(range(1, view.seats + 1)) - {me}, key=lambda seat: (seat < me, seat))
        width = area.width // len(others)
        for position, seat in enumerate(others):
            spot = Region(area.x + position * width, area.y, width - 1, 2)
            canvas.centre_parts(spot.y, self._label(view, seat), spot)
            held = count(game.held[seat - 1], "card")
            backs = "▒" * min(game.held[seat - 1], spot.width - len(held) - 1)
            canvas.centre_parts(spot.y + 1, [(backs, "back"), (f" {held}", "bold")], spot)

    def _label(self, view: EightsView, seat: int) -> list[tuple[str, str]]:
        name, player = str(subject(view, seat, self.my_seat)), view.player(seat)
        notes = (
            [presence(player), score(view, player) if view.rules.first_to else ""] if player else []
        )
        label = (f" ▸ {name} ", "gold") if view.turn == seat else (name, "bold")
        return [label, *[(f" · {note}", "print") for note in notes if note]]

    def _paint_middle(self, canvas: Canvas, area: Region, size: Size, game: View) -> None:
        centre, y = area.x + area.width // 2, area.y + max(0, size.height // 2 - 1)
        stock = Region(centre - size.width - 1, area.y, *size)
        draw_stack(canvas, stock.x, stock.y, size, game.stock)
        if game.moves and not self.naming:
            canvas.hotspot(stock, "d")
        for row, text in enumerate(("Stock", count(game.stock, "card"))):
            canvas.write(stock.x - 2 - len(text), y + row, text, "print")
        draw_card(canvas, centre + 1, area.y, size, game.top)
        x = centre + size.width + 3
        canvas.write(x, y, "The 8 names" if game.top.rank is Rank.EIGHT else "To follow", "print")
        end = canvas.write(x, y + 1, f" {_suit(game.suit)} ", game.suit.name.lower())
        if game.top.rank is not Rank.EIGHT:
            rank = f"or any {game.top.rank.label}"
            place = (end + 1, y + 1) if end + 1 + len(rank) <= canvas.width else (x, y + 2)
            canvas.write(*place, rank, "print")

    def _paint_line(self, canvas: Canvas, area: Region, view: EightsView) -> None:
        if self.naming:
            self._paint_suits(canvas, area)
            return
        canvas.centre(area.y, "─" * (area.width - 4), "print")
        self.paint_banner(canvas, area.y)
        if view.rules.first_to and (me := view.player(self.my_seat)):
            canvas.write(area.x + 1, area.y, f" You: {score(view, me)} ", "print")

    def _paint_suits(self, canvas: Canvas, area: Region) -> None:
        x = canvas.write(area.x + area.width // 2 - 36, area.y, "Name a suit: ", "bold")
        for suit in SUITS:
            chosen = suit is self.naming
            label = f" {'▸' if chosen else ' '} {_suit(suit)} "
            canvas.hotspot(Region(x, area.y, len(label), 1), suit.lower())
            x = canvas.write(x, area.y, label, "gold" if chosen else suit.name.lower()) + 1


def _suit(suit: Suit) -> str:
    return f"{suit.symbol} {suit_name(suit)}"

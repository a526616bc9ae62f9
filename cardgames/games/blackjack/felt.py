"""The Blackjack felt: the dealer, the shoe, the tray, and each seat in the room that it needs."""

from textual.geometry import Offset, Region, Size

from cardgames.engine.money import chips
from cardgames.table.clock import Clock
from cardgames.table.grammar import count
from cardgames.table.messages import Player
from cardgames.ui.canvas import Canvas, fit
from cardgames.ui.card_art import TILE, draw_card, draw_hand, draw_stack, largest
from cardgames.ui.charts import EIGHTHS
from cardgames.ui.motion import Flight
from cardgames.ui.screens.table import Banner, TableFelt

from .pages import placard
from .rules.events import HandView, Outcome, Reason, Variant
from .story import STOPPED_BRIEFLY, dealer_name, total
from .view import Phase, TableView, going_round

_WIDEST_HAND = 48
_NARROWEST_HAND = 12
_NAME_AND_WINS = 18
_SHORT = {Outcome.BLACKJACK: "BJ", Outcome.SURRENDER: "Surr"}
_OUTCOMES = {
    Outcome.WIN: ("Win", "win"),
    Outcome.BLACKJACK: ("Blackjack", "win"),
    Outcome.TIE: ("Tie", "bold"),
    Outcome.LOSE: ("Lose", "lose"),
    Outcome.BUST: ("Bust", "lose"),
    Outcome.SURRENDER: ("Surrender", "lose"),
}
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


def draw_tray(canvas: Canvas, area: Region, share: float, label: str = "") -> None:
    """`share` is the part of the shoe that is in it. The `label` goes on its base."""
    rows, inside = area.height - 1, area.width - 2
    level = round(share * rows * 8)
    for row in range(rows):
        y = area.y + rows - 1 - row
        canvas.write(area.x, y, f"│{' ' * inside}│", "print")
        canvas.write(area.x + 1, y, EIGHTHS[max(0, min(8, level - 8 * row))] * inside, "bold")
    canvas.write(area.x, area.bottom - 1, f"╰{label.center(inside, '─')}╯", "print")


def hand_label(hand: HandView, active: bool = False, width: int = 40) -> tuple[str, str]:
    """A hand's total with its bet or outcome: the longest form that fits, and its ink."""
    points = total(hand)
    outcome = Outcome.BUST if (hand.total or 0) > 21 else hand.outcome
    if outcome:
        word, ink = _OUTCOMES[outcome]
        net = chips(hand.net, signed=True) if hand.net else ""
        forms = [(points, word, net), (word, net), (_SHORT.get(outcome, word), net), (net or word,)]
    else:
        mark, ink = ("▸", "gold") if active else ("", "bold")
        bet = f"· bet {chips(hand.bet)}" if hand.bet else ""
        forms = [(mark, points, bet), (mark, points), (mark + points.replace("soft ", "s"),)]
    texts = [" ".join(filter(None, form)) for form in forms]
    text = next((text for text in texts if len(text) <= width), texts[-1])
    return (f" {text} " if len(text) + 2 <= width else text), ink


def draw_seats(
    canvas: Canvas, area: Region, view: TableView, my_seat: int | None
) -> dict[int, Region]:
    """`area` is a row of cards with two rows of words under it. Returns where each seat is."""
    seats = list(range(1, view.seats + 1))
    if view.rules:  # Six empty places would leave a lone player's splits no room.
        seats = going_round((player.seat for player in view.players), view.first_seat) or [1]
    widths = _share(area.width, [max(1, len(view.hands(seat))) for seat in seats])
    x, places = area.x + (area.width - sum(widths)) // 2, {}
    for seat, width in zip(seats, widths, strict=True):
        places[seat] = Region(x, area.y, width - 1, area.height)
        _draw_seat(canvas, places[seat], view, seat, my_seat)
        x += width
    return places


def _share(width: int, hands: list[int]) -> list[int]:
    """Equal room for each hand, but never so little for a seat that it cannot be read."""
    each = min(_WIDEST_HAND, width // sum(hands))
    if each >= _NARROWEST_HAND:
        return [each * count for count in hands]
    extra = max(0, width - _NARROWEST_HAND * len(hands)) // max(1, sum(hands) - len(hands))
    return [_NARROWEST_HAND + extra * (count - 1) for count in hands]


def _draw_seat(
    canvas: Canvas, area: Region, view: TableView, seat: int, my_seat: int | None
) -> None:
    player, hands = view.player(seat), view.hands(seat)
    turn = view.round.turn if view.round else None
    active = view.round.hands[turn] if view.round and turn is not None else None
    body = Region(area.x, area.y, area.width, area.height - 1)
    if not hands:
        size = largest(area.width, body.height - 1)
        canvas.frame(Region(area.x + (area.width - size.width) // 2, area.y, *size), "print")
    elif (area.width + 1) // len(hands) >= _NARROWEST_HAND:
        _draw_side_by_side(canvas, body, hands, active)
    else:
        _draw_stacked(canvas, body, hands, active)
    if player is None:
        canvas.centre(area.bottom - 1, "Empty seat", "print", area)
        return
    name = "You" if seat == my_seat else player.name
    detail = _detail(view, player)
    if view.variant is Variant.SHOWDOWN and area.width < _NAME_AND_WINS:
        canvas.centre(area.y - 1, detail.strip(), "print", area)
        detail = ""
    name = fit(name, max(2, area.width - len(detail)))
    ink = "gold" if active and active.seat == seat and view.seats > 1 else "bold"
    canvas.centre_parts(area.bottom - 1, [(name, ink), (detail, "print")], area)


def _detail(view: TableView, player: Player) -> str:
    if not player.connected:
        return " away"
    if view.phase is Phase.WAITING and player.ready:
        return f" bet {chips(player.bet)}" if view.rules else " ready"
    if view.variant is Variant.SHOWDOWN:
        return f" {count(player.wins, 'win')}"
    if (purse := view.purse(player)) and purse.insurance:
        return " insured"
    return f" {chips(view.chips(player))}" if view.rules else ""


def _draw_side_by_side(
    canvas: Canvas, area: Region, hands: list[HandView], active: HandView | None
) -> None:
    width = (area.width + 1) // len(hands)
    for position, hand in enumerate(hands):
        spot = Region(area.x + position * width, area.y, width - 1, area.height - 1)
        draw_hand(canvas, spot, largest(spot.width, spot.height, len(hand.cards)), hand.cards)
        if hand.cards:
            canvas.centre(spot.bottom, *hand_label(hand, hand is active, spot.width), spot)


def _draw_stacked(
    canvas: Canvas, area: Region, hands: list[HandView], active: HandView | None
) -> None:
    """Split hands at a crowded table: a row of tiles each, with its label beside it."""
    rows, label_width = max(1, area.height // len(hands)), 5
    for position, hand in enumerate(hands):
        y = area.y + position * rows
        draw_hand(canvas, Region(area.x, y, area.width - label_width, rows), TILE, hand.cards)
        text, ink = hand_label(hand, hand is active, label_width)
        canvas.write(area.right - label_width, y, fit(text, label_width), ink)

"""The Blackjack felt: the dealer, the shoe, the tray, and each seat in the room that it needs."""

from collections.abc import Sequence
from itertools import accumulate

from textual.geometry import Offset, Region, Size

from cardgames.engine.money import chips
from cardgames.table.clock import Clock
from cardgames.table.grammar import count
from cardgames.table.messages import Player
from cardgames.table.scene import ranks
from cardgames.ui.canvas import Canvas, fit, inks
from cardgames.ui.card_art import TILE, corner, draw_card, draw_hand, draw_stack, largest
from cardgames.ui.charts import EIGHTHS
from cardgames.ui.look import stylesheet
from cardgames.ui.motion import Flight
from cardgames.ui.plates import PLATE_WIDTH, draw_plate, marked
from cardgames.ui.screens.table import Banner, TableFelt

from .pages import placard
from .rules.events import Event, HandView, Kind, Outcome, Reason
from .stacks import draw_stacks, stacks_of
from .story import STOPPED_BRIEFLY, dealer_name, insurance_net, total
from .view import Phase, TableView, going_round

_WIDEST_HAND = 48
_NARROWEST_HAND = 12
_SHORT = {Outcome.BLACKJACK: "BJ", Outcome.SURRENDER: "Surr"}
_OUTCOMES = {
    Outcome.WIN: ("Win", "win"),
    Outcome.BLACKJACK: ("Blackjack", "win"),
    Outcome.TIE: ("Tie", "bold"),
    Outcome.LOSE: ("Lose", "lose"),
    Outcome.BUST: ("Bust", "lose"),
    Outcome.SURRENDER: ("Surrender", "lose"),
}
_ROWS_OF_WORDS = 5
_ROWS_OF_CHIPS = 2
_USUAL_HAND = 3
_LEAST_OF_A_NAME = 5
_SLIM = Size(5, 4)
_SIDE = 22
_TRAY, _LABEL = 7, 5


class BlackjackFelt(TableFelt[TableView]):
    # Its own, because the history draws this felt without its screen.
    DEFAULT_CSS = stylesheet("blackjack").read_text(encoding="utf-8")
    COMPONENT_CLASSES = inks("chip-1 chip-5 chip-25 chip-100 chip-500 chip-large")
    dealer_stopped: Reason | None = None
    """Shown by the dealer's total, since payouts can push its sentence out of sight."""

    def __init__(self) -> None:
        super().__init__()
        self._flight, self._payout = Flight(3, self.redraw), Flight(5, self.redraw)
        self._paid: list[tuple[int | None, int]] = []
        self._before: TableView | None = None
        self._target: int | None = None

    def deal_to(self, hand: int | None, view: TableView, clock: Clock) -> None:
        """Fly a card from the shoe, over the table as it was, and then show `view`."""
        self._before, self.view, self._target = self.view, view, hand
        self._flight.start(clock)

    def pay(self, events: Sequence[Event], view: TableView, clock: Clock) -> None:
        """Slide what `events` settled between the dealer and the seats."""
        settled = [e for e in events if e.kind in (Kind.SETTLED, Kind.INSURANCE_SETTLED)]
        if settled and view.rules and view.round:
            self._paid = [(view.round.hands[e.hand or 0].seat, e.amount or 0) for e in settled]
            self._payout.start(clock)

    def show(self, view: TableView, my_seat: int | None, banner: Banner) -> None:
        if view is not self.view:
            self._flight.land()
        super().show(view, my_seat, banner)

    def paint(self, canvas: Canvas) -> None:
        view = self._before if self._flight.in_the_air else self.view
        if view is None:
            return
        widths = _widths(canvas.width, view)
        chip_rows = _ROWS_OF_CHIPS if view.rules else 0
        room = canvas.height - _ROWS_OF_WORDS - chip_rows - (len(widths) > 2)
        size = largest(canvas.width, room // 2)
        rows = max(5, largest(min(widths.values()) - 1, size.height, _USUAL_HAND).height)
        spare = canvas.height - _ROWS_OF_WORDS - chip_rows - size.height - rows
        arc = min(5, (spare + 1) // 2) if len(widths) > 2 else 0
        gap = min(3, (spare - arc + 2) // 4)
        top = 1 + max(0, spare - arc - gap - gap // 2) // 2
        self._paint_dealer(canvas, Region(0, top, canvas.width, size.height), size, view)
        line = top + size.height + 1 + gap // 2
        is_result = self.banner[1] in ("win", "lose")
        rule = (" " * canvas.width, self.banner[1]) if is_result else ("─" * 72, "print")
        canvas.centre(line, *rule)
        self.paint_banner(canvas, line)
        middle = Region(0, line + 1 + gap + chip_rows + arc, canvas.width, rows + 2)
        places, dealer = _in_an_arc(middle, widths, arc), Offset(canvas.width // 2, line - 1)
        for seat, place in places.items():
            _draw_seat(canvas, place, view, seat, self.my_seat)
            if view.rules and (player := view.player(seat)):
                spot = Region(place.x, place.y - chip_rows - gap, place.width, chip_rows + gap // 2)
                self._paint_chips(canvas, spot, view, player, dealer)
        if self._flight.in_the_air and self.view and self.view.round:
            target = None if self._target is None else self.view.round.hands[self._target].seat
            to = places.get(target or 0, Region(0, top, canvas.width, 1))
            shoe = Offset(canvas.width - (_SIDE + size.width) // 2, top)
            at = self._flight.between(shoe, Offset(to.x + (to.width - size.width) // 2, to.y))
            draw_card(canvas, *at, largest(to.width, rows), None)

    def _paint_chips(
        self, canvas: Canvas, area: Region, view: TableView, player: Player, dealer: Offset
    ) -> None:
        """What is left of a seat's stake, and beside it what the dealer has paid."""
        hands, purse = _hands_on_show(view, player.seat), view.purse(player)
        bets = [(hand.bet, hand.net) for hand in hands] or [(player.bet, 0)]
        rows, spot = area.height, Offset(area.x + area.width // 2, area.bottom - 1)
        if hands and view.round and purse:
            net = insurance_net(view.round, purse)
            bets.append((purse.insurance, net))
            if net or purse.insurance:
                rows -= 1
                canvas.centre(spot.y - rows, *_insurance(purse.insurance, net, area.width), area)
        moving = [n for seat, n in self._paid if seat == player.seat and self._payout.in_the_air]
        staked = sum(max(0, bet + min(0, net)) for bet, net in bets)
        won = max(0, sum(max(0, net) for _, net in bets) - sum(n for n in moving if n > 0))
        draw_stacks(canvas, *spot, area.width, stacks_of(staked, rows) + stacks_of(won, rows))
        for amount in moving:
            at = self._payout.between(*((dealer, spot) if amount > 0 else (spot, dealer)))
            draw_stacks(canvas, *at, area.width, stacks_of(abs(amount), rows))

    def _paint_dealer(self, canvas: Canvas, row: Region, size: Size, view: TableView) -> None:
        dealer = view.round.dealer if view.round else HandView(None, (), None)
        tray = Region(row.right - (_SIDE + size.width) // 2 - _TRAY - 1, row.y, _TRAY, row.height)
        side = max(_SIDE, row.right - tray.x) if view.rules else _SIDE
        area = row.shrink((0, side, 0, side))
        label = [(f"{dealer_name(view.variant)} ", "bold")]
        if dealer.cards:
            label += [hand_label(dealer), (STOPPED_BRIEFLY.get(self.dealer_stopped, ""), "print")]
        if view.phase is Phase.DEALING and len(dealer.cards) > 1 and dealer.total:
            label = [("▶ ", "bright"), *label, (" ◀", "bright")]
        canvas.centre_parts(area.y - 1, label, area)
        draw_hand(canvas, area, largest(area.width, area.height, len(dealer.cards)), dealer.cards)
        _paint_shoe(canvas, Region(row.right - _SIDE, row.y, _SIDE, row.height), size, view)
        if view.rules:
            decks = view.discards / 52
            canvas.centre(tray.y - 1, "Tray", "print", tray)
            draw_tray(canvas, tray, decks / view.rules.decks, f"{decks:.1f}")
            for y, line in zip(range(row.y - 1, row.bottom + 1), placard(view.rules), strict=False):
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
        mark, ink = ("▸", "bright") if active else ("", "bold")
        bet = f"· bet {chips(hand.bet)}" if hand.bet and width > _NARROWEST_HAND else ""
        forms = [(mark, points, bet), (mark, points), (mark + points.replace("soft ", "s"),)]
    texts = [" ".join(filter(None, form)) for form in forms]
    text = next((text for text in texts if len(text) <= width), texts[-1])
    return (f" {text} " if len(text) + 2 <= width else text), ink


def _insurance(stake: int, net: int, width: int) -> tuple[str, str]:
    amount = chips(net, signed=True) if net else chips(stake)
    text = f" Insurance {amount} "
    ink = "win" if net > 0 else "lose" if net else "bold"
    return text if len(text) <= width else f"Ins. {amount}", ink


def _hands_on_show(view: TableView, seat: int) -> list[HandView]:
    """A new bet sweeps away its seat's last hand."""
    player = view.player(seat)
    return [] if view.phase is Phase.WAITING and player and player.bet else view.hands(seat)


def _widths(width: int, view: TableView) -> dict[int, int]:
    """Equal room for each hand, but never so little for a seat that it cannot be read."""
    seats = list(range(1, view.seats + 1))
    if view.rules:  # Six empty places would leave a lone player's splits no room.
        seats = going_round((player.seat for player in view.players), view.first_seat) or [1]
    hands = {seat: max(1, len(view.hands(seat))) for seat in seats}
    each = min(_WIDEST_HAND, width // sum(hands.values()))
    if each >= _NARROWEST_HAND:
        return {seat: each * number for seat, number in hands.items()}
    splits = sum(hands.values()) - len(seats)
    extra = max(0, width - _NARROWEST_HAND * len(seats)) // max(1, splits)
    return {seat: _NARROWEST_HAND + extra * (number - 1) for seat, number in hands.items()}


def _in_an_arc(middle: Region, widths: dict[int, int], arc: int) -> dict[int, Region]:
    """The seats at each end are `arc` rows nearer to the dealer than one in the `middle`."""
    x, places = (middle.width - sum(widths.values()) + 1) // 2, {}
    for position, (seat, width) in enumerate(widths.items()):
        aside = 2 * position / max(1, len(widths) - 1) - 1
        places[seat] = Region(x, middle.y - round(arc * aside**2), width - 1, middle.height)
        x += width
    return places


def _draw_seat(
    canvas: Canvas, area: Region, view: TableView, seat: int, my_seat: int | None
) -> None:
    player, hands = view.player(seat), _hands_on_show(view, seat)
    turn = view.round.turn if view.round else None
    active = view.round.hands[turn] if view.round and turn is not None else None
    body = Region(area.x, area.y, area.width, area.height - 2)
    if not hands:
        size = largest(*body.size)
        canvas.frame(Region(area.x + (area.width - size.width) // 2, area.y, *size), "print")
    elif (area.width + 1) // len(hands) > TILE.width:
        _draw_side_by_side(canvas, body, hands, active)
    else:
        _draw_stacked(canvas, body, hands, active)
    if player is None:
        canvas.centre(body.bottom, "Empty seat", "print", area)
        return
    name = "You" if seat == my_seat else marked(player.name, player.computer)
    width = min(PLATE_WIDTH, area.width)
    x, score = area.x + (area.width - width) // 2, _score(view, player, width == PLATE_WIDTH)
    needed = len(name) if player.computer else min(len(name), _LEAST_OF_A_NAME)
    if player.connected and needed + len(score) > width - 3:  # Who it is matters more.
        canvas.centre(body.bottom + 1, "" if hands else score, "bold", area)
        score = ""
    to_move = active is not None and active.seat == seat
    draw_plate(canvas, x, body.bottom, seat, name, score, width=width, to_move=to_move)


def _score(view: TableView, player: Player, has_room: bool) -> str:
    if not player.connected:
        return "away"
    if view.phase is Phase.WAITING and player.ready:
        return f"bet {chips(player.bet)}" if view.rules else "ready"
    if view.rules:
        return chips(view.chips(player))
    star = "★ " if ranks({p.seat: p.wins for p in view.players})[player.seat] == 1 else ""
    wins = count(player.wins, "win") if has_room else f"{player.wins:,}"
    return star + wins if player.wins else ""


def _draw_side_by_side(
    canvas: Canvas, area: Region, hands: list[HandView], active: HandView | None
) -> None:
    width = (area.width + 1) // len(hands)
    for position, hand in enumerate(hands):
        spot = Region(area.x + position * width, area.y, width - 1, area.height)
        _draw_cards(canvas, spot.shrink((0, width // 16, 0, width // 16)), hand)
        if hand.cards:
            canvas.centre(spot.bottom + 1, *hand_label(hand, hand is active, spot.width), spot)


def _draw_cards(canvas: Canvas, area: Region, hand: HandView) -> None:
    """They stand on the foot of `area`, and keep their size when a third comes."""
    size = largest(*area.size, max(_USUAL_HAND, len(hand.cards)))
    if size == TILE and len(hand.cards) * corner(_SLIM) <= area.width:
        edges = Canvas(area.width, _SLIM.height)  # It trims the last card to match the others.
        for position, card in enumerate(hand.cards):
            draw_card(edges, position * corner(_SLIM), 0, _SLIM, card)
        canvas.paste(area.x, area.bottom - _SLIM.height, edges)
    else:
        rows = area.height - 1 if size == TILE else size.height
        draw_hand(canvas, area.shrink((area.height - rows, 0, 0, 0)), size, hand.cards)


def _draw_stacked(
    canvas: Canvas, area: Region, hands: list[HandView], active: HandView | None
) -> None:
    """Split hands at a crowded table: a row of tiles each, with its label beside it.

    Spare rows go to the hands that need them, the one in play first.
    """
    across, rows = max(1, (area.width - _LABEL) // TILE.width), [1] * len(hands)
    for n in sorted(range(len(hands)), key=lambda n: hands[n] is not active):
        rows[n] += max(0, min(area.height - sum(rows), (len(hands[n].cards) - 1) // across))
    for hand, y, height in zip(hands, accumulate(rows, initial=area.y), rows, strict=False):
        width = TILE.width * min(across, len(hand.cards))
        draw_hand(canvas, Region(area.x, y, width, height), TILE, hand.cards)
        text, ink = hand_label(hand, hand is active, _LABEL)
        canvas.write(area.right - _LABEL, y, fit(text, _LABEL), ink)

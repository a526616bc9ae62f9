"""The seats at a Blackjack table, each in the room that its hands need."""

from textual.geometry import Region

from cardgames.engine.money import chips
from cardgames.games.blackjack.rules.events import HandView, Outcome, Variant
from cardgames.games.blackjack.table.view import Phase, TableView, going_round
from cardgames.games.blackjack.words.story import total
from cardgames.table.messages import Player
from cardgames.text.grammar import count
from cardgames.ui.canvas import Canvas, fit
from cardgames.ui.card_art import TILE, draw_hand, largest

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

"""The other players that the computer provides, and the pace at which a round is shown."""

from cardgames.engine.errors import BadValue
from cardgames.engine.money import CHIP
from cardgames.table.grammar import count

from .rules.events import Event, Kind, Move, RoundView
from .rules.house import DEFAULT_BET, HouseRules

MY_SEAT = 1
NAMES = {2: "Ada", 3: "Bo", 4: "Cy", 5: "Dee", 6: "Eli"}
"""By seat. They are short enough for a full table on a small screen."""
SIT_OUT = "sit-out"
"""A request at a local Casino table, to deal a round to the others alone."""
MOST_BETS = 9
"""What one round can stake: four doubled hands, and insurance."""
_WEAK_UPCARDS = range(2, 7)


def computer_move(view: RoundView) -> Move:
    if Move.DECLINE in view.moves:
        return Move.DECLINE
    hand, upcard = view.hands[view.turn or 0], view.upcard.points
    total = hand.total or 0
    if Move.DOUBLE in view.moves and not hand.soft and total in (10, 11) and 1 < upcard < total:
        return Move.DOUBLE
    stands_on = 18 if hand.soft else 13 if upcard in _WEAK_UPCARDS else 17
    return Move.HIT if total < stands_on and Move.HIT in view.moves else Move.STAND


def seats_of(others: int) -> range:
    """In order of play, which ends with `MY_SEAT`."""
    return range(MY_SEAT + 1, MY_SEAT + 1 + others)


def check_room(others: int, rules: HouseRules) -> None:
    if others >= (seats := rules.most_seats):
        raise BadValue(
            f"A table of {count(rules.decks, 'deck')} has {seats} seats, so there can "
            f"be at most {count(seats - 1, 'other player')}, not {others}."
        )


def their_bet(rules: HouseRules) -> int:
    return max(rules.min_bet * CHIP, min(DEFAULT_BET, rules.max_bet * CHIP))


PACE = "pace"
"""A request at a local Casino table, whose amount is one of `SPEEDS`."""
SPEEDS = (1, 2, 4, 8)
"""What the placement delay is divided by."""
_SHARE_OF_DELAY = {
    Kind.DEALT: 0.25,
    Kind.TURN: 0.25,
    Kind.DREW: 0.5,
    Kind.PEEKED: 0.5,
    Kind.REVEALED: 1.0,
    Kind.STOPPED: 0.5,
    Kind.RESHUFFLED: 0.5,
    Kind.INSURANCE_SETTLED: 0.5,
    Kind.SETTLED: 0.5,
}


def wait_before(event: Event, delay_ms: float) -> float:
    """The dealer's own cards take the whole placement delay; lesser steps take a share."""
    dealer_draws = event.kind is Kind.DREW and event.hand is None
    return delay_ms / 1000 * (1.0 if dealer_draws else _SHARE_OF_DELAY.get(event.kind, 0.0))

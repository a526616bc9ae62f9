"""The other players that the computer provides, and the room that a table has for them."""

from cardgames.engine.errors import BadValue
from cardgames.engine.money import CHIP
from cardgames.games.blackjack.rules.events import Move, RoundView
from cardgames.games.blackjack.rules.house import DEFAULT_BET, HouseRules
from cardgames.text.grammar import count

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

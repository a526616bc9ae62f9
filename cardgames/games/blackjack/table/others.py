"""Who the other players at a local Casino table are, and what they bet."""

from cardgames.engine.errors import BadValue
from cardgames.engine.money import CHIP
from cardgames.games.blackjack.rules.house import DEFAULT_BET, HouseRules
from cardgames.text.grammar import count

MY_SEAT = 1
NAMES = {2: "Ada", 3: "Bo", 4: "Cy", 5: "Dee", 6: "Eli"}
"""By seat. They are short enough for a full table on a small screen."""
MOST_BETS = 9
"""What one round can stake: four doubled hands, and insurance."""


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

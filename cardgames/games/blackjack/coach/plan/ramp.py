"""A ramp: five bets in whole chips, for true counts of 1 or less, 2, 3, 4, and 5 or more."""

import re

from cardgames.engine.errors import BadValue, quoted
from cardgames.games.blackjack.rules.house import HouseRules

Ramp = tuple[int, ...]
Spread = tuple[int, int]
STEPS = ("+1 or less", "+2", "+3", "+4", "+5 or more")
_LONGEST = 100
_BET = r"\d{1,10}"
_GROUPED_BET = rf"\d{{1,3}}(?:,\d{{3}}){{1,3}}|{_BET}"


def step_of(true_count: int) -> int:
    return max(0, min(true_count - 1, len(STEPS) - 1))


def parse_ramp(typed: str) -> Ramp:
    bets = re.split(r"\s*[,;]\s*|\s+", typed[:_LONGEST].strip().strip("[],").strip())
    is_whole = all(re.fullmatch(_BET, bet) and int(bet) for bet in bets)
    if len(typed) > _LONGEST or len(bets) != len(STEPS) or not is_whole:
        raise BadValue(
            f"{quoted(typed)} is not a ramp: give five whole bets, as in 10,20,40,60,80."
        )
    return tuple(map(int, bets))


def parse_spread(typed: str) -> Spread:
    """In chips. One number is a flat bet."""
    form = rf"({_GROUPED_BET})(?:\s*(?:[-:–—]|to)\s*({_GROUPED_BET}))?"
    if len(typed) > _LONGEST or not (found := re.fullmatch(form, typed.strip().lower())):
        raise BadValue(
            f"{quoted(typed)} is not a spread: give the least and the most, as in 10-80."
        )
    least, most = (int(bet.replace(",", "")) for bet in (found[1], found[2] or found[1]))
    if least > most:
        raise BadValue(f"The spread {least}-{most} is the wrong way round: try {most}-{least}.")
    return least, most


def check_limits(bets: tuple[int, ...], rules: HouseRules) -> None:
    if outside := [bet for bet in bets if not rules.min_bet <= bet <= rules.max_bet]:
        raise BadValue(
            f"A bet of {outside[0]:,} is outside the table's limits, "
            f"{rules.min_bet:,} to {rules.max_bet:,}."
        )


def usual_spread(rules: HouseRules) -> Spread:
    """10 to 80, or the nearest to eight for one that the table allows."""
    least = max(rules.min_bet, min(10, rules.max_bet // 8))
    return least, min(8 * least, rules.max_bet)

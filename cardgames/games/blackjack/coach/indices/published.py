"""Which of Hi-Lo's published indices hold at a table."""

from functools import lru_cache

from cardgames.games.blackjack.coach.exact.odds import odds
from cardgames.games.blackjack.coach.spots import spot_for
from cardgames.games.blackjack.coach.strategy import (
    INDICES,
    INSURE_FROM,
    Index,
    Indices,
    Plays,
)
from cardgames.games.blackjack.coach.values import (
    TEN,
    VALUES,
    CasinoRules,
    playing_rules,
    shoe_without,
)
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import HI_LO

_CONTRADICTS = 0.01


def fitting_indices(rules: HouseRules) -> Indices:
    """The indices were found for a shoe whose dealer peeks and stands on soft 17."""
    if rules.decks >= 4 and rules.soft17 == "stand" and rules.hole_card:
        return Indices(INDICES, INSURE_FROM)
    return Indices(_uncontradicted(playing_rules(rules)), INSURE_FROM)


@lru_cache(maxsize=8)
def _uncontradicted(table: CasinoRules) -> Plays:
    return {key: index for key, index in INDICES.items() if _holds(table, key[0], key[1], index)}


def typical_hand(row: str) -> tuple[int, int]:
    total = 20 if row == "PT" else int(row[1:])
    return (TEN, total - TEN) if total > 11 else (total - 4, 4)


def _holds(table: CasinoRules, row: str, upcard: int, index: Index) -> bool:
    """Try the index on a typical shoe at its own count, and at the count below."""
    spot = spot_for(table, typical_hand(row), upcard)
    if index.move not in spot.moves:
        return False
    for count, sign in ((index.start + 0.5, 1), (index.start - 0.5, -1)):
        full = shoe_without(table, [])
        shoe = tuple(
            n * (1 - HI_LO.tag(value) * count / 40) for n, value in zip(full, VALUES, strict=True)
        )
        values = odds(spot, shoe).values
        if sign * (values[index.move] - values[index.otherwise]) < -_CONTRADICTS:
            return False
    return True

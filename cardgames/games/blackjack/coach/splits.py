"""The value of splitting a pair, with resplits.

Every hand is played the way that is best with just the other pair card gone. With the play
fixed, the cards that one hand takes do not change what the next may expect. All that matters
is which second cards were pair cards, and those are counted by inclusion and exclusion.
"""

from collections.abc import Callable, Iterator
from functools import cache
from math import inf, prod

import numpy as np

from cardgames.games.blackjack.coach import hands
from cardgames.games.blackjack.coach.finals import Floats
from cardgames.games.blackjack.coach.solver import Solution, beats
from cardgames.games.blackjack.coach.values import ACE, VALUES, Counts, adjusted
from cardgames.games.blackjack.rules.house import HouseRules

_CLEARLY = 0.05


def split_value(
    rules: HouseRules, upcard: int, shoe: Counts, pair: int, most_hands: int, rival: float = -inf
) -> float:
    """In the terms of `Solution`: `shoe` still holds the pair. Resplit always, or never.

    If one split is clearly worse than `rival`, the value of not splitting, more are not tried.
    """
    hand = _SplitHand(rules, upcard, adjusted(shoe, [pair], -1), pair)
    never = 2 * hand.any_card(0)
    if most_hands <= 2 or never < rival - _CLEARLY or (pair == ACE and not rules.resplit_aces):
        return never
    always = 0.0
    for pairs, others, unchecked in _ways_to_end(most_hands):
        if others:
            always += others * _given(hand.other_card, pairs, others - 1)
        if unchecked:
            always += unchecked * _given(hand.any_card, pairs, others)
    return max(never, always)


def _ways_to_end(
    most_hands: int, pairs: int = 0, others: int = 0
) -> Iterator[tuple[int, int, int]]:
    """For each order of second cards: the pair cards, the others, and the hands left over
    when no more splits are allowed, which take whatever comes."""
    hands_now = 2 + pairs
    if hands_now in (others, most_hands):
        yield pairs, others, hands_now - others
    else:
        yield from _ways_to_end(most_hands, pairs + 1, others)
        yield from _ways_to_end(most_hands, pairs, others + 1)


def _given(value: Callable[[int], float], pairs: int, others: int) -> float:
    """A card that is no pair card is any card, less the case that it is one."""
    if not others:
        return value(pairs)
    return _given(value, pairs, others - 1) - _given(value, pairs + 1, others - 1)


class _SplitHand:
    """One hand's value when `gone` more pair cards are out, times the chance that they are."""

    def __init__(self, rules: HouseRules, upcard: int, shoe: Counts, pair: int) -> None:
        self._rules, self._upcard, self._shoe, self._pair = rules, upcard, shoe, pair
        self._row = hands.row_of([pair])
        self._two_cards = two_cards = hands.AFTER[self._row]
        self._base = base = Solution(rules, upcard, shoe, [pair], one_card=pair == ACE)
        allowed = [rules.das and n < 21 and rules.may_double_on(n) for n in hands.TOTAL[two_cards]]
        self._doubles = np.array(allowed) & beats(base.double[two_cards], base.best[two_cards])
        self._by_second_card = cache(self._work_out)

    def any_card(self, gone: int) -> float:
        return float(self._by_second_card(gone).sum())

    def other_card(self, gone: int) -> float:
        return self.any_card(gone) - float(self._by_second_card(gone)[self._pair - VALUES[0]])

    def _work_out(self, gone: int) -> Floats:
        pair_cards, cards = self._shoe[self._pair - VALUES[0]] - 1, sum(self._shoe) - 1
        if gone > pair_cards:
            return np.zeros(len(VALUES))
        solution, aces = self._base, self._pair == ACE
        if gone:
            shoe = adjusted(self._shoe, [self._pair], -gone)
            solution = Solution(self._rules, self._upcard, shoe, [self._pair], self._base, aces)
        played = np.where(
            self._doubles, solution.double[self._two_cards], solution.best[self._two_cards]
        )
        values = solution.stand[self._two_cards] if aces else played
        chance = prod((pair_cards - k) / (cards - k) for k in range(gone))
        weighted: Floats = chance * solution.draws[self._row] * values
        return weighted

"""The value of splitting a pair, with resplits.

Every hand is played the way that is best with just the other pair card gone. With the play
fixed, the cards that one hand takes do not change what the next may expect. All that matters
is which second cards were pair cards, and those are counted by inclusion and exclusion.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from math import prod

import numpy as np

from cardgames.games.blackjack.coach.exact import hands
from cardgames.games.blackjack.coach.exact.hands import Flags, Floats
from cardgames.games.blackjack.coach.exact.solver import Solution, beats
from cardgames.games.blackjack.coach.exact.tree import Start, Tree, dealable, tree_from
from cardgames.games.blackjack.coach.values import ACE, VALUES, Counts
from cardgames.games.blackjack.rules.house import HouseRules

_CLEARLY = 0.05


def split_values(
    rules: HouseRules, upcard: int, shoe: Counts, rivals: Mapping[int, float], most_hands: int
) -> dict[int, float]:
    """For each pair of `rivals`, in the terms of `Solution`: `shoe` still holds the pair.

    Resplit always, or never. If one split is clearly worse than its rival, the value of not
    splitting, more are not tried.
    """
    split = _SplitHands(rules, upcard, shoe, list(rivals))
    values = {pair: 2 * split.any_card(pair, 0) for pair in rivals}
    again = [
        pair
        for pair, rival in rivals.items()
        if values[pair] >= rival - _CLEARLY and (pair != ACE or rules.resplit_aces)
    ]
    if most_hands > 2:
        split.price_with_more_gone(again, 2 * (most_hands - 2))
        values |= {pair: max(values[pair], _always(split, pair, most_hands)) for pair in again}
    return values


def _always(split: "_SplitHands", pair: int, most_hands: int) -> float:
    value = 0.0
    for pairs, others, unchecked in _ways_to_end(most_hands):
        if others:
            value += others * _given(partial(split.other_card, pair), pairs, others - 1)
        if unchecked:
            value += unchecked * _given(partial(split.any_card, pair), pairs, others)
    return value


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


class _SplitHands:
    """One hand's value when `gone` more pair cards are out, times the chance that they are."""

    def __init__(self, rules: HouseRules, upcard: int, shoe: Counts, pairs: list[int]) -> None:
        self._rules, self._upcard, self._shoe, self._pairs = rules, upcard, shoe, pairs
        tree = tree_from(shoe, *(_start(pair, 0) for pair in pairs))
        self._base = base = Solution(rules, upcard, shoe, tree)
        allowed = np.array([rules.das and n < 21 and rules.may_double_on(n) for n in range(22)])
        totals = hands.TOTAL[hands.AFTER[tree.row[tree.firsts]]]
        twos = tree.after[tree.firsts]
        self._doubles: Flags = allowed[totals] & beats(base.double[twos], base.best[twos])
        self._by_second_card: dict[tuple[int, int], Floats] = {}
        self._keep(base, [(pair, 0) for pair in pairs])

    def any_card(self, pair: int, gone: int) -> float:
        return float(self._each_card(pair, gone).sum())

    def other_card(self, pair: int, gone: int) -> float:
        return self.any_card(pair, gone) - float(self._each_card(pair, gone)[pair - VALUES[0]])

    def _each_card(self, pair: int, gone: int) -> Floats:
        if gone > self._spare(pair):
            return np.zeros(len(VALUES))
        return self._by_second_card[pair, gone]

    def _spare(self, pair: int) -> float:
        return self._shoe[pair - VALUES[0]] - 2

    def price_with_more_gone(self, pairs: list[int], most: int) -> None:
        """The play is fixed, so only the hands that it can reach are needed."""
        cases = [(p, gone) for p in pairs for gone in range(1, most + 1) if gone <= self._spare(p)]
        if not cases:
            return
        base, played = self._base.tree, self._base.reached(always_draws=3) > 0
        rows = {pair: base.row[played & (base.start == self._pairs.index(pair))] for pair in pairs}
        starts = [_start(*case) for case in cases]
        tree = Tree(starts, [dealable(self._shoe, each, rows[each.hand[0]]) for each in starts])
        same_pair = np.array([self._pairs.index(pair) for pair, _ in cases])
        hits = self._base.hits[base.node[same_pair[tree.start], tree.row]]
        self._keep(Solution(self._rules, self._upcard, self._shoe, tree, hits), cases)

    def _keep(self, solution: Solution, cases: list[tuple[int, int]]) -> None:
        cards = sum(self._shoe) - 2
        for (pair, gone), first in zip(cases, solution.tree.firsts, strict=True):
            twos, doubles = solution.tree.after[first], self._doubles[self._pairs.index(pair)]
            played = np.where(doubles, solution.double[twos], solution.best[twos])
            values = solution.stand[twos] if pair == ACE else played
            chance = prod((self._spare(pair) - k) / (cards - k) for k in range(gone))
            self._by_second_card[pair, gone] = chance * solution.draws[first] * values


def _start(pair: int, gone: int) -> Start:
    return Start((pair,), (pair,) * (1 + gone), one_card=pair == ACE)

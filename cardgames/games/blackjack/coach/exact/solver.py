"""The value of standing, hitting, doubling and splitting, for every hand of a tree.

After a split, every hand is played the way that is best with just the other pair card gone. With
the play fixed, the cards that one hand takes do not change what the next may expect. All that
matters is which second cards were pair cards, and those are counted by inclusion and exclusion.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from math import prod

import numpy as np

from ...rules.house import HouseRules
from ..advice import ACE, TEN, VALUES, CasinoRules, Counts
from . import hands
from .hands import OUTCOMES, Flags, Floats, Ints, Start, Tree, dealable, finals, tree_from

_OUTCOMES = np.array(OUTCOMES)
_PAYS = np.where(_OUTCOMES == hands.BUST, 1.0, np.sign(np.arange(22)[:, None] - _OUTCOMES))
_PAYS[:, hands.NATURAL - hands.LOWEST] = 0  # A natural is accounted for apart.
_CLEARLY = 0.05


def beats(values: Floats, others: Floats) -> Flags:
    """Rounding must not settle a tie: a resplit prices the chosen play again, with other cards."""
    return values > others + 1e-12


def _weighed(chances: Floats, values: Floats | Flags) -> Floats:
    sums: Floats = np.einsum("...i,...i->...", chances, values)
    return sums


class Solution:
    """Arrays by node of `tree`. `shoe` is without the upcard, but still holds the player's cards.

    Where the dealer peeks, a value counts only the rounds with no dealer natural, and is not
    yet divided by their chance, `goes_on`. So the hole card can be treated as drawn last,
    and the peek's effect on the player's own draws comes out by itself.

    Each hand is played best, or as `hits` says.
    """

    def __init__(
        self, table: CasinoRules, upcard: int, shoe: Counts, tree: Tree, hits: Flags | None = None
    ) -> None:
        self.tree, nodes = tree, len(tree.row)
        cards = sum(shoe) - tree.size
        self.draws = np.array(shoe, dtype=float) - tree.gone
        self.draws /= np.maximum(cards, 1e-9)[:, None]

        self.natural, self.goes_on = np.zeros(nodes), np.ones(nodes)
        self._busts = _weighed(self.draws, tree.busts)
        if table and upcard in (TEN, ACE):
            hole = 21 - upcard - VALUES[0]
            self.natural = self.draws[:, hole]
            if table.hole_card:
                self.goes_on -= self.natural
                makers = shoe[hole] - tree.gone[:, hole].astype(float)
                naturals = _natural_after_each_draw(makers, cards, hole)
                self._busts = _weighed(self.draws, tree.busts * (1 - naturals))

        self.stand, self.hit, self.best = np.zeros((3, nodes + 1))
        chances = finals(table, upcard).chances(shoe, tree.removals)
        self.stand[:-1] = _weighed(chances, _PAYS.take(hands.TOTAL[tree.row], axis=0))
        if table and not table.hole_card:
            self.stand[:-1] -= self.natural
        self._runs_out = 1 - chances @ np.ones(len(OUTCOMES))
        self.hits = np.zeros(nodes, dtype=bool) if hits is None else hits
        self._play_backwards(chooses=hits is None)

        self.double = np.zeros(nodes + 1)
        twos = np.flatnonzero(hands.SIZE[tree.row] == 2)
        self.double[twos] = 2 * self._after_a_card(self.stand, twos)

    def _after_a_card(self, values: Floats, nodes: Ints | slice) -> Floats:
        return _weighed(self.draws[nodes], values.take(self.tree.after[nodes])) - self._busts[nodes]

    def _play_backwards(self, chooses: bool) -> None:
        """A card always raises the hard total, so the highest totals are settled first."""
        may_hit = hands.TOTAL[self.tree.row] < 21
        for nodes in self.tree.levels[::-1]:
            self.hit[nodes] = hit = self._after_a_card(self.best, nodes)
            if chooses:
                self.hits[nodes] = beats(hit, self.stand[nodes]) & may_hit[nodes]
            self.best[nodes] = np.where(self.hits[nodes], hit, self.stand[nodes])

    def reached(self, always_draws: int) -> Floats:
        """The chance of ever holding each hand, if those of under `always_draws` cards all draw."""
        tree, sizes = self.tree, hands.SIZE[self.tree.row]
        chances, draws = np.zeros(len(sizes) + 1), self.hits | (sizes < always_draws)
        chances[tree.firsts] = 1
        for level in tree.levels:
            nodes = level.start + np.flatnonzero(draws[level] & (chances[level] > 0))
            drawn = chances[nodes, None] * self.draws[nodes]
            np.add.at(chances, tree.after[nodes].ravel(), drawn.ravel())
        return chances[:-1]

    def bust_chance(self, node: int) -> float:
        return float(self._busts[node] / self.goes_on[node])

    def chance_of_running_out(self, node: int) -> float:
        """At most this, however the hand is played."""
        worst = np.append(self._runs_out, 0)
        for nodes in self.tree.levels[::-1]:
            drawn = _weighed(self.draws[nodes], worst.take(self.tree.after[nodes]))
            worst[nodes] = np.maximum(worst[nodes], drawn)
        return float(min(1, worst[node] / self.goes_on[node]))


def _natural_after_each_draw(makers: Floats, cards: Floats, hole: int) -> Floats:
    left = makers[:, None] - (np.arange(len(VALUES)) == hole)
    chance: Floats = left / np.maximum(cards - 1, 1)[:, None]
    return chance.clip(0, 1)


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

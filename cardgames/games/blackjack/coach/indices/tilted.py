"""Every hand's chance, and the value of each of its moves, against one upcard at each tilt."""

from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from cardgames.games.blackjack.coach.exact import hands
from cardgames.games.blackjack.coach.exact.hands import Floats
from cardgames.games.blackjack.coach.exact.odds import SURRENDER
from cardgames.games.blackjack.coach.exact.solver import Solution
from cardgames.games.blackjack.coach.exact.splits import split_values
from cardgames.games.blackjack.coach.exact.tree import Start, tree_from
from cardgames.games.blackjack.coach.indices.counts import TILTS, Counts, between
from cardgames.games.blackjack.coach.spots import spot_for
from cardgames.games.blackjack.coach.values import ACE, VALUES
from cardgames.games.blackjack.rules.events import Move
from cardgames.games.blackjack.rules.house import HouseRules

ORDER = (Move.SURRENDER, Move.SPLIT, Move.DOUBLE, Move.STAND, Move.HIT)
"""The order in which a player considers them."""
BARRED = -9.0
"""The value of a move that is not allowed: worse than any that is."""
_SOLVED = np.linspace(-0.3, 0.3, 7)  # Values are nearly straight in between, and solving is slow.
_MOST_CARDS = 6  # Longer hands are many, and hardly ever held.
HANDS = np.flatnonzero((hands.SIZE >= 2) & (hands.SIZE <= _MOST_CARDS) & (hands.TOTAL < 21))


class Tilted(NamedTuple):
    """By `HANDS` and `TILTS`. `values` is first by `ORDER`, and in the terms of `Solution`."""

    chances: Floats
    values: Floats


def tilted(rules: HouseRules, counts: Counts, upcard: int) -> Tilted:
    solved = [_solve(rules, counts.shoe(tilt), upcard) for tilt in _SOLVED]
    chances, values = (np.stack(each, axis=-1) for each in zip(*solved, strict=True))
    spread = between(TILTS, _SOLVED).T
    # A hand that one of the shoes lacks the cards for has no value there to draw a line through.
    dealable = ~np.isnan(values).any(axis=(0, 2))
    chances = (chances @ spread).clip(0) * dealable[:, None]
    values = np.nan_to_num(values) @ spread
    _add_resplits(rules, counts, values)
    return Tilted(chances, values)


def _add_resplits(rules: HouseRules, counts: Counts, values: Floats) -> None:
    """Each resplit gains about what the first split does. Solving them would double the time."""
    _, split, _, stand, hit = values
    shoes = np.array([counts.shoe(tilt) for tilt in TILTS]).T
    for pair, cards in zip(VALUES, shoes, strict=True):
        if pair != ACE or rules.resplit_aces:
            at = HANDS.searchsorted(hands.row_of([pair] * 2))
            unsplit = stand[at] if pair == ACE else np.maximum(stand[at], hit[at])
            again = (cards - 2).clip(0) / (shoes.sum(axis=0) - 3)
            third = 1 - (1 - again) ** 2
            fourth = third - 2 * again * (1 - again) ** 3
            split[at] += sum([third, fourth][: rules.max_hands - 2]) * (split[at] - unsplit).clip(0)


def _solve(rules: HouseRules, full: Floats, upcard: int) -> tuple[Floats, Floats]:
    left = full - (np.array(VALUES) == upcard)
    shoe = tuple(np.maximum(left, 2).round(9).tolist())  # Any pair can still be dealt.
    tree = tree_from(shoe, Start())
    solution = Solution(rules, upcard, shoe, tree)
    values = _values(rules, upcard, shoe, solution)
    solution.hits &= values[:, :-1].argmax(axis=0) == ORDER.index(Move.HIT)
    chances = np.append(solution.reached(always_draws=2), 0) * full[upcard - VALUES[0]] / full.sum()
    values[:, -1] = np.nan
    nodes = tree.node[0, HANDS]
    return chances[nodes], values[:, nodes]


def _values(rules: HouseRules, upcard: int, shoe: tuple[float, ...], solution: Solution) -> Floats:
    values = np.full((len(ORDER), len(solution.stand)), BARRED)
    surrender, split, double, stand, hit = values
    stand[:], hit[:], node_of = solution.stand, solution.hit, solution.tree.node_of
    for two in combinations_with_replacement(VALUES, 2):
        node, moves = node_of(two), spot_for(rules, two, upcard).moves
        if Move.DOUBLE in moves:
            double[node] = solution.double[node]
        if Move.SURRENDER in moves:
            surrender[node] = SURRENDER * solution.goes_on[node]
    for pair, value in split_values(rules, upcard, shoe, dict.fromkeys(VALUES, 0), 2).items():
        split[node_of([pair] * 2)] = value
    return values

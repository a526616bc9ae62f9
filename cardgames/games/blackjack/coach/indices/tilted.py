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
from cardgames.games.blackjack.coach.values import VALUES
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
    return Tilted(chances, np.nan_to_num(values) @ spread)


def _solve(rules: HouseRules, full: Floats, upcard: int) -> tuple[Floats, Floats]:
    left = full - (np.array(VALUES) == upcard)
    shoe = tuple(np.maximum(left, 2).round(9).tolist())  # Any pair can still be dealt.
    tree = tree_from(shoe, Start())
    solution = Solution(rules, upcard, shoe, tree)
    values = _values(rules, upcard, shoe, solution)
    solution.hits &= values[:, :-1].argmax(axis=0) == ORDER.index(Move.HIT)
    chances = np.append(solution.reached(always_draws=2), 0) * full[upcard - 2] / full.sum()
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
    rivals = {pair: solution.best[node_of([pair] * 2)] for pair in VALUES}
    for pair, value in split_values(rules, upcard, shoe, rivals, rules.max_hands).items():
        split[node_of([pair] * 2)] = value
    return values

"""Play off the top of a full shoe: the house edge, and the chart."""

from functools import cached_property, lru_cache
from itertools import combinations_with_replacement

import numpy as np

from cardgames.games.blackjack.coach import hands
from cardgames.games.blackjack.coach.finals import Floats
from cardgames.games.blackjack.coach.odds import SURRENDER
from cardgames.games.blackjack.coach.solver import Solution
from cardgames.games.blackjack.coach.splits import split_value
from cardgames.games.blackjack.coach.spots import spot_for
from cardgames.games.blackjack.coach.strategy import CODES, ROWS, Chart
from cardgames.games.blackjack.coach.values import (
    VALUES,
    CasinoRules,
    parse_values,
    playing_rules,
    shoe_without,
)
from cardgames.games.blackjack.rules.events import Move

_FIRST_TWO = list(combinations_with_replacement(VALUES, 2))


class Column:
    """Everything against one upcard. Splits are slow, so each waits until it is asked for."""

    def __init__(self, table: CasinoRules, upcard: int) -> None:
        self._table, self._upcard = table, upcard
        self._shoe = shoe_without(table, [upcard])
        self.solution = Solution(table, upcard, self._shoe)
        self._splits: dict[int, float] = {}

    def chance(self, two: tuple[int, ...]) -> float:
        first, second = (value - VALUES[0] for value in two)
        draws = self.solution.draws
        in_order = draws[hands.row_of([])][first] * draws[hands.row_of(two[:1])][second]
        return float(in_order) * (1 if first == second else 2)

    def values(self, two: tuple[int, ...], split: bool = True) -> dict[Move, float]:
        """Each legal move for the first two cards, in the terms of `Solution`."""
        solution, row = self.solution, hands.row_of(two)
        moves = spot_for(self._table, two, self._upcard).moves
        each = {
            Move.STAND: solution.stand[row],
            Move.HIT: solution.hit[row],
            Move.DOUBLE: solution.double[row],
            Move.SURRENDER: SURRENDER * solution.goes_on[row],
        }
        if split and self._table and Move.SPLIT in moves:
            if two[0] not in self._splits:
                most, rival = self._table.max_hands, solution.best[row]
                self._splits[two[0]] = split_value(
                    self._table, self._upcard, self._shoe, two[0], most, rival
                )
            each[Move.SPLIT] = self._splits[two[0]]
        return {move: float(each[move]) for move in moves if move in each}

    def action(self, row: str) -> str:
        """A cell of the chart."""
        if row[0] != "P":
            return self._action_by_total(int(row[1:]), soft=row[0] == "S")
        values = self.values(parse_values(row[1] * 2))
        plain = {m: values[m] for m in (Move.STAND, Move.HIT, Move.SPLIT) if m in values}
        return _code(max(values, key=values.__getitem__), max(plain, key=plain.__getitem__))

    def _action_by_total(self, total: int, soft: bool) -> str:
        """Hands of one total are weighed by how often they come up."""
        solution, these = self.solution, (total == hands.TOTAL) & (soft == hands.SOFT)
        gain = (self._reached * (solution.hit - solution.stand)[:-1])[these].sum()
        plain = Move.HIT if total < 21 and gain > 0 else Move.STAND
        twos = [two for two in _FIRST_TWO if these[hands.row_of(two)]]
        sums: dict[Move, float] = {plain: 0.0}
        for two in [two for two in twos if two[0] != two[1]] or twos:
            for move, value in self.values(two, split=False).items():
                if move in (plain, Move.DOUBLE, Move.SURRENDER):
                    sums[move] = sums.get(move, 0.0) + self.chance(two) * value
        return _code(max(sums, key=sums.__getitem__), plain)

    @cached_property
    def _reached(self) -> Floats:
        """The chance of ever holding each hand, hitting and standing at best."""
        solution, chances = self.solution, np.zeros(hands.BUST + 1)
        chances[hands.row_of([])] = 1
        for rows in solution.by_hard_total():
            rows = rows[solution.hits[rows] | (hands.SIZE[rows] < 2)]
            np.add.at(chances, hands.AFTER[rows], chances[rows, None] * solution.draws[rows])
        return chances[:-1]


def _code(best: Move, otherwise: Move) -> str:
    return CODES[best] + (CODES[otherwise].lower() if best is not otherwise else "")


def column(table: CasinoRules, upcard: int) -> Column:
    return _column(playing_rules(table), upcard)


_column = lru_cache(maxsize=30)(Column)


def chart(table: CasinoRules) -> Chart:
    return {row: {up: column(table, up).action(row) for up in VALUES} for row in ROWS}


def edge_against(table: CasinoRules, upcard: int) -> float:
    """This upcard's part of `edge`."""
    play, gain = column(table, upcard), 0.0
    for two in _FIRST_TWO:
        row = hands.row_of(two)
        if table and hands.TOTAL[row] == 21:
            value = table.natural_wins(100) / 100 * (1 - play.solution.natural[row])
        else:
            value = max(play.values(two).values()) - (1 - play.solution.goes_on[row])
        gain += play.chance(two) * float(value)
    full = shoe_without(table, [])
    return gain * full[upcard - VALUES[0]] / sum(full)


def edge(table: CasinoRules) -> float:
    """The player's expected gain for each chip first bet, with best play and no insurance."""
    return sum(edge_against(table, upcard) for upcard in VALUES)

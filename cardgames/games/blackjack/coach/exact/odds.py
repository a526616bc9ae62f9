"""The exact value of each move in one spot; and off the top of a shoe, the edge and the chart."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from math import inf

from cardgames.engine.errors import BadValue

from ...rules.events import Move
from .. import advice
from ..advice import TEN, VALUES, CasinoRules, Counts, Odds, Spot, shoe_without, spot_for, total_of
from ..strategy import CODES, ROWS, Chart
from . import hands
from .hands import Floats, Start, tree_from
from .solver import Solution, split_values

SURRENDER = -0.5
_ROUNDING = 1e-9
_FIRST_TWO = {two: total_of(two) for two in combinations_with_replacement(VALUES, 2)}


def odds(spot: Spot, unseen: Counts | None = None) -> Odds:
    """`unseen` is the shoe and the hole card; by default, whatever the spot has not seen."""
    unseen = unseen or spot.unseen
    if not sum(unseen):
        raise BadValue("No card is left in that shoe, not even the dealer's second.")
    if Move.DECLINE in spot.moves:
        return _insurance(spot, unseen[TEN - VALUES[0]] / sum(unseen))
    table, shoe = spot.table, advice.adjusted(unseen, spot.hand, +1)
    tree = tree_from(shoe, Start(spot.hand))
    solution, node = Solution(table, spot.upcard, shoe, tree), tree.firsts[0]
    goes_on = float(solution.goes_on[node])
    if goes_on < _ROUNDING:
        raise BadValue("With only those cards left, the dealer must have had blackjack.")
    each = {Move.HIT: solution.hit, Move.STAND: solution.stand, Move.DOUBLE: solution.double}
    values = {move: float(each[move][node]) / goes_on for move in spot.moves if move in each}
    runs_out = solution.chance_of_running_out(node)
    if table and Move.SPLIT in spot.moves:
        pair, most_hands = spot.hand[0], table.max_hands - spot.hands + 1
        split = split_values(table, spot.upcard, shoe, {pair: -inf}, most_hands)
        values[Move.SPLIT] = split[pair] / goes_on
    if Move.SURRENDER in spot.moves:
        values[Move.SURRENDER] = SURRENDER
    if table and spot.hands == 1 and len(spot.hand) == 2 and total_of(spot.hand)[0] == 21:
        pushes = 0 if table.hole_card else float(solution.natural[node])
        values[Move.STAND] = table.natural_wins(100) / 100 * (1 - pushes)
    return Odds(
        values, solution.bust_chance(node), runs_out=runs_out if runs_out > _ROUNDING else 0
    )


def _insurance(spot: Spot, natural: float) -> Odds:
    """The side bet alone: half the bet, at 2 to 1."""
    values = {Move.DECLINE: 0.0, Move.INSURE: (3 * natural - 1) / 2}
    return Odds(
        {move: values[move] for move in values if move in spot.moves}, dealer_natural=natural
    )


class Column:
    """Everything against one upcard. Splits are slow, so they wait until they are asked for."""

    def __init__(self, table: CasinoRules, upcard: int) -> None:
        self._table, self._upcard = table, upcard
        self._shoe = shoe_without(table, [upcard])
        self._tree = tree_from(self._shoe, Start())
        self.solution = Solution(table, upcard, self._shoe, self._tree)
        self._splits: dict[int, float] = {}

    def chance(self, two: tuple[int, ...]) -> float:
        first, second = (value - VALUES[0] for value in two)
        draws, empty = self.solution.draws, self._tree.firsts[0]
        in_order = draws[empty, first] * draws[self._tree.after[empty, first], second]
        return float(in_order) * (1 if first == second else 2)

    def values(self, two: tuple[int, ...], split: bool = True) -> dict[Move, float]:
        """Each legal move for the first two cards, in the terms of `Solution`."""
        solution, node = self.solution, self._tree.node_of(two)
        moves = spot_for(self._table, two, self._upcard).moves
        each = {
            Move.STAND: solution.stand[node],
            Move.HIT: solution.hit[node],
            Move.DOUBLE: solution.double[node],
            Move.SURRENDER: SURRENDER * solution.goes_on[node],
        }
        if split and self._table and Move.SPLIT in moves:
            self.price_splits(two[:1])
            each[Move.SPLIT] = self._splits[two[0]]
        return {move: float(each[move]) for move in moves if move in each}

    def price_splits(self, pairs: Iterable[int] = VALUES) -> None:
        """Many pairs at once are much quicker than each in turn."""
        table, best, node_of = self._table, self.solution.best, self._tree.node_of
        rivals = {pair: best[node_of([pair] * 2)] for pair in pairs if pair not in self._splits}
        if table and rivals:
            self._splits |= split_values(table, self._upcard, self._shoe, rivals, table.max_hands)

    def actions(self) -> dict[str, str]:
        """The chart's whole column."""
        self.price_splits()
        return {row: self.action(row) for row in ROWS}

    def action(self, row: str) -> str:
        """A cell of the chart."""
        if row[0] != "P":
            return self._action_by_total(int(row[1:]), soft=row[0] == "S")
        values = self.values(advice.parse_values(row[1] * 2))
        plain = {m: values[m] for m in (Move.STAND, Move.HIT, Move.SPLIT) if m in values}
        return _code(max(values, key=values.__getitem__), max(plain, key=plain.__getitem__))

    def _action_by_total(self, total: int, soft: bool) -> str:
        """Hands of one total are weighed by how often they come up."""
        these = (total == hands.TOTAL) & (soft == hands.SOFT)
        gain = self._gains_by_hitting[these[self._tree.row]].sum()
        plain = Move.HIT if total < 21 and gain > 0 else Move.STAND
        twos = [two for two, made in _FIRST_TWO.items() if made == (total, soft)]
        sums: dict[Move, float] = {plain: 0.0}
        for two in [two for two in twos if two[0] != two[1]] or twos:
            for move, value in self.values(two, split=False).items():
                if move in (plain, Move.DOUBLE, Move.SURRENDER):
                    sums[move] = sums.get(move, 0.0) + self.chance(two) * value
        return _code(max(sums, key=sums.__getitem__), plain)

    @cached_property
    def _gains_by_hitting(self) -> Floats:
        """For each hand, times the chance of ever holding it."""
        solution = self.solution
        return solution.reached(always_draws=2) * (solution.hit - solution.stand)[:-1]


def _code(best: Move, otherwise: Move) -> str:
    return CODES[best] + (CODES[otherwise].lower() if best is not otherwise else "")


def column(table: CasinoRules, upcard: int) -> Column:
    return _column(advice.playing_rules(table), upcard)


_column = lru_cache(maxsize=30)(Column)


def chart(table: CasinoRules) -> Chart:
    columns = {upcard: column(table, upcard).actions() for upcard in VALUES}
    return {row: {upcard: columns[upcard][row] for upcard in VALUES} for row in ROWS}


def _edge_against(table: CasinoRules, upcard: int) -> float:
    """This upcard's part of `edge`."""
    play, gain = column(table, upcard), 0.0
    play.price_splits()
    for two, (total, _) in _FIRST_TWO.items():
        node = play.solution.tree.node_of(two)
        if table and total == 21:
            value = table.natural_wins(100) / 100 * (1 - play.solution.natural[node])
        else:
            value = max(play.values(two).values()) - (1 - play.solution.goes_on[node])
        gain += play.chance(two) * float(value)
    full = shoe_without(table, [])
    return gain * full[upcard - VALUES[0]] / sum(full)


def edge(table: CasinoRules) -> float:
    """The player's expected gain for each chip first bet, with best play and no insurance."""
    return sum(_edge_against(table, upcard) for upcard in VALUES)

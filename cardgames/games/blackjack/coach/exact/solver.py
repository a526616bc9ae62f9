"""The value of standing, hitting and doubling, for every hand of a tree."""

import numpy as np

from cardgames.games.blackjack.coach.exact import hands
from cardgames.games.blackjack.coach.exact.finals import BUST, LOWEST, NATURAL, OUTCOMES, finals
from cardgames.games.blackjack.coach.exact.hands import Flags, Floats, Ints
from cardgames.games.blackjack.coach.exact.tree import Tree
from cardgames.games.blackjack.coach.values import ACE, TEN, VALUES, CasinoRules, Counts

_OUTCOMES = np.array(OUTCOMES)
_PAYS = np.where(_OUTCOMES == BUST, 1.0, np.sign(np.arange(22)[:, None] - _OUTCOMES))
_PAYS[:, NATURAL - LOWEST] = 0  # A natural is accounted for apart.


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
                naturals = _natural_after_each_draw(
                    shoe[hole] - tree.gone[:, hole].astype(float), cards, hole
                )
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
            np.add.at(
                chances,
                tree.after[nodes].ravel(),
                (chances[nodes, None] * self.draws[nodes]).ravel(),
            )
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

"""The hands that some starting hands can become, numbered so that all are solved in one pass."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cardgames.games.blackjack.coach.exact import hands
from cardgames.games.blackjack.coach.exact.finals import Removals, runs
from cardgames.games.blackjack.coach.exact.hands import Ints
from cardgames.games.blackjack.coach.values import VALUES, Counts


class Start(NamedTuple):
    """`aside` are out of the shoe, but not in the hand. With `one_card`, it takes just one."""

    hand: tuple[int, ...] = ()
    aside: tuple[int, ...] = ()
    one_card: bool = False


class Tree:
    """A node is one hand from one start. `rows` has, for each start, the rows of `hands` wanted.

    Nodes go by hard total. One more, after the last, stands for any hand that is bust or absent.
    """

    def __init__(self, starts: Sequence[Start], rows: Sequence[Ints]) -> None:
        row, start = np.concatenate(rows), np.arange(len(rows)).repeat([len(each) for each in rows])
        order = hands.HARD[row].astype(np.int8).argsort(kind="stable")
        self.row, self.start = row, start = row[order], start[order]
        self.levels = [nodes for _, nodes in runs(hands.HARD[row])]
        self.node = np.full((len(starts), hands.BUST + 1), len(row))
        """By start and row."""
        self.node[start, row] = np.arange(len(row))
        self.firsts = [self.node_of(each.hand, n) for n, each in enumerate(starts)]
        after = hands.AFTER.take(row, axis=0)
        self.busts = after == hands.BUST
        self.after = self.node.take(after + start[:, None] * (hands.BUST + 1))
        keys = hands.KEYS[row] + np.array([hands.key_of(each.aside) for each in starts])[start]
        self.gone = hands.cards_of(keys).astype(np.int8)
        self.size = hands.SIZE[row] + np.array([len(each.aside) for each in starts])[start]
        """How many cards are gone."""
        self.removals = Removals(keys, self.size)

    def node_of(self, hand: Sequence[int], start: int = 0) -> int:
        return int(self.node[start, hands.row_of(hand)])


def tree_from(shoe: Counts, *starts: Start) -> Tree:
    """Every hand that the shoe has the cards for. Shoes with plenty of each card share a tree."""
    plenty = 21 // hands.LOW_VALUES + max(len(start.aside) for start in starts)
    return _tree(tuple(np.minimum(shoe, plenty).astype(int).tolist()), starts)


@lru_cache(maxsize=4)
def _tree(shoe: Counts, starts: tuple[Start, ...]) -> Tree:
    return Tree(starts, [dealable(shoe, start, _grown_from(start)) for start in starts])


def _grown_from(start: Start) -> Ints:
    most_cards = len(start.hand) + 1 if start.one_card else 21
    wanted = most_cards >= hands.SIZE
    for value in set(start.hand):
        wanted &= hands.CARDS[:, value - VALUES[0]] >= start.hand.count(value)
    return np.flatnonzero(wanted)


def dealable(shoe: Counts, start: Start, rows: Ints) -> Ints:
    """Those of `rows` that the shoe has the cards for."""
    left = np.array([n - start.aside.count(value) for n, value in zip(shoe, VALUES, strict=True)])
    kept: Ints = rows[(hands.CARDS.take(rows, axis=0) <= left).all(axis=1)]
    return kept

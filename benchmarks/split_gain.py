"""What the coach's split value leaves out: the gain from watching the first hand's cards.

Splits are sampled as often as the chart makes them, with no resplit. The first hand is played
the coach's way; the second is then priced twice, played that way and played best.
"""

import os
import sys
from collections.abc import Iterator
from random import Random
from statistics import mean

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the command sets it.

import numpy as np

from benchmarks.report import Row, report
from cardgames.games.blackjack.coach.advice import ACE, VALUES, adjusted, letter, shoe_without
from cardgames.games.blackjack.coach.exact import hands
from cardgames.games.blackjack.coach.exact.hands import Start, tree_from
from cardgames.games.blackjack.coach.exact.odds import column
from cardgames.games.blackjack.coach.exact.solver import Solution, beats
from cardgames.games.blackjack.rules.house import HouseRules

SAMPLES = 1500


def first_hands_cards(usual: Solution, pair: int, chance: Random) -> list[int]:
    cards = [pair]
    while True:
        node = usual.tree.node_of(cards)
        if len(cards) > 1 and not usual.hits[node] and not doubles(usual, node):
            break
        cards.append(chance.choices(VALUES, usual.draws[node])[0])
        if usual.tree.busts[node, cards[-1] - VALUES[0]] or doubles(usual, node):
            break
    return cards[1:]


def doubles(solution: Solution, node: int) -> bool:
    return hands.SIZE[solution.tree.row[node]] == 2 and beats(
        solution.double[node], solution.best[node]
    )


def gain(rules: HouseRules, pair: int, upcard: int, chance: Random) -> float:
    if pair == ACE:
        return 0  # A split ace has no choice to make.
    shoe = shoe_without(rules, [upcard, pair])
    usual = Solution(rules, upcard, shoe, tree_from(shoe, Start((pair,))))
    shoe = adjusted(shoe, first_hands_cards(usual, pair, chance), -1)
    tree = tree_from(shoe, Start((pair,)))
    usual_hits = usual.hits[usual.tree.node[0, tree.row]]
    blind, best = (Solution(rules, upcard, shoe, tree, hits) for hits in (usual_hits, None))
    node = tree.firsts[0]
    two, usual_two = tree.after[node], usual.tree.after[usual.tree.firsts[0]]
    as_usual = np.where(
        beats(usual.double[usual_two], usual.best[usual_two]), blind.double[two], blind.best[two]
    )
    better = np.maximum(best.double[two], best.best[two]) - as_usual
    return float(best.draws[node] @ better / best.goes_on[node])


def rows(decks: int) -> Iterator[Row]:
    rules, chance = HouseRules(decks=decks, max_hands=2), Random(0)
    full = shoe_without(rules, [])
    splits = {
        (pair, up): column(rules, up).chance((pair, pair)) * cards / sum(full)
        for up, cards in zip(VALUES, full, strict=True)
        for pair in VALUES
        if column(rules, up).action(f"P{letter(pair)}") == "P"
    }
    sample = chance.choices(list(splits), list(splits.values()), k=SAMPLES)
    each = mean(gain(rules, *split, chance) for split in sample) * 10**6
    yield Row(f"Decks {decks}: gain for each split", each, "ppm")
    yield Row(f"Decks {decks}: gain for each round", each * sum(splits.values()), "ppm")


if __name__ == "__main__":
    sys.exit(report((row for decks in (1, 6) for row in rows(decks)), "numpy"))

"""Taking the luck out must leave every mean as it was, and say honestly how sure it is."""

import math
from collections import Counter
from dataclasses import replace
from itertools import groupby
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from cardgames.games.blackjack.coach.exact import odds as opening
from cardgames.games.blackjack.coach.simulator import luck
from cardgames.games.blackjack.coach.simulator.arrays import Shoes, shuffle_with
from cardgames.games.blackjack.coach.simulator.lockstep import Table, play_batch, play_shoes
from cardgames.games.blackjack.coach.strategy import INDICES, Indices
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import SYSTEMS
from tests.games.blackjack.coach.test_lockstep import random_chart, random_rules
from tests.support.data import rows

CHART = opening.chart(HouseRules(max_hands=2))
HI_LO = Indices(INDICES, 3)
ONE_DECK = HouseRules(decks=1, penetration=90)


def luck_in_errors(casino, shoes, seed=0):
    """The mean luck, in standard errors."""
    shuffle = shuffle_with(np.random.PCG64(seed))
    lot = Shoes.shuffled(casino.rules.decks, shoes, shuffle, casino.counter)
    every = np.concatenate(
        [played.luck for played in play_shoes(casino, lot, shuffle)], dtype=float
    )
    return every.sum() / math.sqrt(every @ every)


@pytest.mark.slow
def test_luck_averages_zero_under_any_rules_and_any_play():
    scores = []
    for seed in range(16):
        chance = Random(seed)
        rules = replace(random_rules(chance), hole_card=seed % 2 == 0, surrender=seed % 4 == 0)
        rules = replace(rules, decks=1, penetration=90) if seed % 3 == 0 else rules
        chart = random_chart(chance) if seed > 7 else CHART
        casino = Table(rules, chart, Indices(INDICES, 0), chance.randrange(2))
        scores.append(luck_in_errors(casino, 400_000 // (rules.cut + 8), seed))
    assert max(map(abs, scores)) < 3.5
    assert abs(fmean(scores)) < 3 / math.sqrt(len(scores))


def test_a_wrong_chance_for_the_peek_would_be_caught(monkeypatch):
    casino, right = Table(ONE_DECK, CHART, HI_LO, 0), luck._luck

    def with_half_the_naturals(guesses, states, card, left, number):
        if guesses is casino.guesses.hole:
            fewer = left[:, 10] / 2 * (states * 12 // len(guesses) == 11)
            left, number = left - fewer[:, None] * (np.arange(12) == 10), number - fewer
        return right(guesses, states, card, left, number)

    assert abs(luck_in_errors(casino, 30_000)) < 3.5
    monkeypatch.setattr(luck, "_luck", with_half_the_naturals)
    assert abs(luck_in_errors(casino, 30_000)) > 3.5


def test_a_card_is_weighed_against_exactly_those_it_was_drawn_from_even_from_the_discards():
    shuffle = shuffle_with(np.random.PCG64(1))
    first = Shoes.shuffled(1, 3, shuffle, Table(ONE_DECK, CHART, None, 0).counter)
    shoes, places = first.refilled(first.tops + np.array([40, 44, 45]), shuffle)
    for top, start in zip(shoes.tops, places, strict=True):
        for place in range(start, start + 52):
            end = top + 52 if place < top + 52 else start + 52
            (left,), (number,) = shoes.left_at(np.array([place]))
            assert +Counter(dict(enumerate(left))) == Counter(shoes.cards[place:end].tolist())
            assert number == end - place


def test_no_shoe_can_run_out_during_the_deal():
    """The dealt cards could not then be taken in any order."""
    for decks in range(1, 9):
        rules = HouseRules(decks=decks, penetration=90)
        assert 52 * decks - rules.cut + 1 > 2 * (rules.most_seats + 1)


@pytest.mark.slow
def test_with_no_hole_card_the_mean_is_the_exact_edge():
    rules = HouseRules(decks=8, penetration=0, hole_card=False, max_hands=2)
    (found,) = play_batch(Table(rules, opening.chart(rules), None, 0), 60_000, 1, 0).counts.values()
    assert found.standard_error < 0.0004
    assert abs(found.mean - opening.edge(rules)) < 3 * found.standard_error + 0.00005


@pytest.mark.slow
def test_results_scatter_across_seeds_as_their_errors_say():
    casino = Table(HouseRules(decks=2), CHART, HI_LO, 0)

    def bet_at(count):
        return max(1, min(8, 2 * count - 2))

    runs = [play_batch(casino, 12_000, seed, 0) for seed in range(60)]
    wins = [sum(bet_at(n) * at.mean * run.share(n) for n, at in run.counts.items()) for run in runs]
    errors = [run.standard_error(bet_at) for run in runs]
    assert 0.8 < stdev(wins) / fmean(errors) < 1.25
    assert fmean(errors) < 3 / math.sqrt(12_000) / 3  # A third of what real results would have.
    at_zero = stdev(run[0].mean for run in runs) / fmean(run[0].standard_error for run in runs)
    assert 0.8 < at_zero < 1.25


@pytest.mark.slow
@pytest.mark.parametrize("name", ["ko", "zen"])
def test_each_systems_counts_and_means_match_a_separate_simulator(name):
    reference = {n: list(group) for n, group in groupby(rows("by_system"), lambda r: r["system"])}
    first, total = reference[name][0], sum(int(row["rounds"]) for row in reference[name])
    rules = HouseRules(
        decks=int(first["decks"]),
        soft17=first["soft17"],
        surrender=first["surrender"] == "1",
        penetration=int(first["penetration"]),
    )
    casino = Table(rules, opening.chart(rules), None, int(first["others"]), SYSTEMS[name])
    found = play_batch(casino, 500_000, 1, 0).pooled(40)
    for row in (row for row in reference[name] if int(row["rounds"]) > total / 200):
        count, rounds = int(row["true_count"]), int(row["rounds"])
        error = math.hypot(found[count].standard_error, 1.15 / math.sqrt(rounds))
        assert abs(found[count].mean - float(row["mean"])) < 4 * error, count
        assert found.share(count) == pytest.approx(rounds / total, rel=0.12)

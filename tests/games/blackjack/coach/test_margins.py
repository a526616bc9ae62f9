"""A plan's errors and edges, on figures small enough to work out by hand."""

import statistics

import pytest

from cardgames.games.blackjack.coach.outlook import Outlook, Wishes, best_betting
from cardgames.games.blackjack.coach.ramp import Betting
from cardgames.games.blackjack.coach.simulator.results import MILLIONTHS, AtCount, ByCount
from cardgames.games.blackjack.coach.simulator.survey import Survey
from cardgames.games.blackjack.rules.house import HouseRules

RESULTS = (1, -1, 1, 1, -1, 2, -1, 0, 1, -1)
ONE_ROUND_A_PART = AtCount(
    rounds=len(RESULTS),
    net=10 * sum(RESULTS),
    net_squared=100 * sum(result**2 for result in RESULTS),
    part_rounds=(1,) * len(RESULTS),
    part_earned=tuple(result * MILLIONTHS for result in RESULTS),
)
ERROR = statistics.stdev(RESULTS) / len(RESULTS) ** 0.5


def test_the_error_is_the_sample_standard_error_of_the_parts():
    assert ONE_ROUND_A_PART.standard_error == pytest.approx(ERROR)


def test_a_plans_range_is_two_standard_errors_either_way():
    outlook = Outlook(ByCount({0: ONE_ROUND_A_PART}), Betting((1,) * 5), 1000, 20, 100)
    wins = [walk.win for walk in outlook.extremes()]
    assert wins == pytest.approx([statistics.mean(RESULTS) + n * ERROR for n in (-2, 2)])


def test_the_best_ramp_takes_account_of_the_lowest_count_that_is_played():
    """The next count has twice its edge, and so gets twice its bet."""
    found = ByCount({1: AtCount(1000, 200, 100_000), 2: AtCount(1000, 400, 100_000)})
    betting = best_betting(found, Survey(HouseRules()), Wishes(range(1, 9), sit_out_below=1))
    assert (betting.bet_at(1), betting.bet_at(2)) == (1, 2)

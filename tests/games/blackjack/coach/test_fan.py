import numpy as np
import pytest

from cardgames.games.blackjack.coach.outlook import Walk


@pytest.mark.parametrize("win", [-0.02, 0.02])
def test_the_fan_agrees_with_simulated_bankrolls_that_stay_lost(win):
    paths = 40 + np.random.default_rng(1).normal(win, 1, (3000, 2000)).cumsum(axis=1)
    ends, walk = np.where(paths.min(axis=1) > 0, paths[:, -1], 0), Walk(win, 1)
    for amount in (0, 20, 60, 120):
        expected = pytest.approx((ends <= amount).mean(), abs=0.03)
        assert walk.chance_below(40, 2000, amount) == expected
    low, high = walk.likely_range(40, 2000)
    assert low == 0
    assert (ends > high).mean() < 0.06


def test_a_hopeless_game_overflows_nothing():
    assert Walk(-1, 1).chance_below(1e6, 1e7, 0) == 1
    assert Walk(-1, 1).chance_below(1e6, 10, 0) == 0

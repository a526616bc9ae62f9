"""Where a bankroll is likely to be as the rounds go by. One that is lost stays lost."""

import math
from statistics import NormalDist

from cardgames.games.blackjack.coach.plan.outlook import Walk

_NINE_IN_TEN = NormalDist().inv_cdf(0.95)


def chance_below(walk: Walk, bankroll: float, rounds: float, amount: float) -> float:
    """That the bankroll is at most `amount` after `rounds`. For 0, this is the trip's risk."""
    drift, spread = walk.win * rounds, walk.sd * math.sqrt(rounds)
    chance = _normal_cdf((amount - bankroll - drift) / spread)
    # Add the paths that would have ended higher, had they not gone broke on the way.
    if mirrored := _normal_cdf((drift - bankroll - amount) / spread):
        chance += math.exp(min(0.0, math.log(mirrored) - 2 * walk.win * bankroll / walk.variance))
    return min(1.0, chance)


def likely_range(walk: Walk, bankroll: float, rounds: float) -> tuple[float, float]:
    """The least and the most that nine bankrolls in ten keep within, at any time in `rounds`."""
    times = [rounds * part / 50 for part in range(51)]
    paths = [(bankroll + walk.win * n, _NINE_IN_TEN * walk.sd * math.sqrt(n)) for n in times]
    low = min(middle - luck for middle, luck in paths)
    is_at_risk = walk.trip_risk(bankroll, rounds) > 0.05
    return 0 if is_at_risk else max(0, low), max(middle + luck for middle, luck in paths)


def _normal_cdf(x: float) -> float:
    return math.erfc(-x / math.sqrt(2)) / 2

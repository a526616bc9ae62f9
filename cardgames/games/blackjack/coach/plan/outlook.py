"""What a ramp wins and what it risks, from the results at each count."""

import math
from dataclasses import dataclass
from statistics import NormalDist

from cardgames.games.blackjack.coach.plan.ramp import STEPS, Ramp, Spread, step_of
from cardgames.games.blackjack.coach.simulator.by_count import ByCount

ACCEPTED_RISK = 0.05
USUAL_HOURS = 20
USUAL_ROUNDS_PER_HOUR = 100
USUAL_BANKROLL_BETS = 1000
"""A bankroll is this many of the least bet, unless the player says otherwise."""
_NINE_IN_TEN = NormalDist().inv_cdf(0.95)
_MOST_BETS_TRIED = 400


@dataclass(frozen=True, slots=True)
class Walk:
    """A bankroll as a continuous random walk: each round's mean `win`, and its `variance`."""

    win: float
    variance: float

    @property
    def sd(self) -> float:
        return math.sqrt(self.variance)

    def risk_of_ruin(self, bankroll: float) -> float:
        return math.exp(-2 * self.win * bankroll / self.variance) if self.win > 0 else 1.0

    def trip_risk(self, bankroll: float, rounds: float) -> float:
        """The chance of losing the whole bankroll at some point within `rounds`."""
        return self.chance_below(bankroll, rounds, 0)

    def chance_below(self, bankroll: float, rounds: float, amount: float) -> float:
        """That the bankroll is at most `amount` after `rounds`. One that is lost stays lost."""
        drift, spread = self.win * rounds, self.sd * math.sqrt(rounds)
        ends_below = math.exp(_log_normal_cdf((amount - bankroll - drift) / spread))
        # In logarithms, since in a losing game one factor overflows as the other vanishes.
        comes_back = -2 * self.win * bankroll / self.variance
        comes_back += _log_normal_cdf((drift - bankroll - amount) / spread)
        return min(1.0, ends_below + math.exp(min(0.0, comes_back)))

    def likely_range(self, bankroll: float, rounds: float) -> tuple[float, float]:
        """The bounds that nine bankrolls in ten keep within, at any time in `rounds`."""
        times = [rounds * part / 50 for part in range(51)]
        paths = [(bankroll + self.win * n, _NINE_IN_TEN * self.sd * math.sqrt(n)) for n in times]
        low = min(middle - luck for middle, luck in paths)
        is_at_risk = self.trip_risk(bankroll, rounds) > 0.05
        return 0 if is_at_risk else max(0, low), max(middle + luck for middle, luck in paths)

    def bankroll_needed(self, risk: float = ACCEPTED_RISK) -> float | None:
        return -self.variance * math.log(risk) / (2 * self.win) if self.win > 0 else None

    def rounds_to_outweigh_luck(self) -> float | None:
        """Until the expected win is one standard deviation."""
        return self.variance / self.win**2 if self.win > 0 else None


def _log_normal_cdf(x: float) -> float:
    if x > -30:
        return math.log(math.erfc(-x / math.sqrt(2)) / 2)
    # Not far beyond this, `erfc` is too small for a float. The tail's series is good to 1e-7.
    return -x * x / 2 - math.log(-x * math.sqrt(math.tau)) + math.log1p(-(x**-2) + 3 * x**-4)


def walk_of(found: ByCount, ramp: Ramp) -> Walk:
    return _walk(_steps(found), ramp)


def _steps(found: ByCount) -> list[tuple[float, float, float]]:
    """Each step's share, mean and mean square."""
    steps = found.grouped(step_of)
    return [(steps.share(n), steps[n].mean, steps[n].mean_square) for n in range(len(STEPS))]


def _walk(steps: list[tuple[float, float, float]], ramp: Ramp) -> Walk:
    win = square = 0.0
    for bet, (share, mean, mean_square) in zip(ramp, steps, strict=True):
        win += share * bet * mean
        square += share * bet * bet * mean_square
    return Walk(win, max(square - win * win, 1e-9))  # A handful of rounds may all be alike.


def best_ramp(found: ByCount, spread: Spread) -> Ramp:
    """Bets in proportion to each step's edge over its variance, scaled for the best win for risk.

    If no such ramp wins, the least bet throughout.
    """
    (least, most), steps = spread, _steps(found)
    weights = [mean / mean_square if mean > 0 else 0.0 for _, mean, mean_square in steps]
    # The ramp changes only at a scale where some bet rounds up to the next chip.
    bets = [*range(least, most, max(1, (most - least) // _MOST_BETS_TRIED)), most - 1]
    scales = sorted((bet + 0.500001) / weight for weight in weights if weight for bet in bets)
    flat = (least,) * len(STEPS)
    ramps = [flat, *(tuple(max(least, min(most, round(k * w))) for w in weights) for k in scales)]
    walks = {ramp: _walk(steps, ramp) for ramp in ramps}
    best = max(walks, key=lambda ramp: walks[ramp].win / walks[ramp].sd)
    return best if walks[best].win > 0 else flat


@dataclass(frozen=True, slots=True)
class Outlook:
    """A ramp's prospects, with a `bankroll` in chips, on a trip of `hours`."""

    found: ByCount
    ramp: Ramp
    bankroll: float
    hours: float
    rounds_per_hour: int

    @property
    def walk(self) -> Walk:
        return walk_of(self.found, self.ramp)

    @property
    def win_standard_error(self) -> float:
        return self.found.standard_error(lambda count: self.ramp[step_of(count)])

    @property
    def trip_rounds(self) -> float:
        return self.hours * self.rounds_per_hour

    def extremes(self) -> tuple[Walk, Walk]:
        """The walk with its win two standard errors worse, and two better."""
        walk, margin = self.walk, 2 * self.win_standard_error
        return Walk(walk.win - margin, walk.variance), Walk(walk.win + margin, walk.variance)

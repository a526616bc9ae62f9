"""What a ramp wins and what it risks, from the results at each count."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import NamedTuple

from cardgames.games.blackjack.coach.ramp import Betting
from cardgames.games.blackjack.coach.simulator.by_count import ByCount
from cardgames.games.blackjack.rules.systems import HI_LO, System

ACCEPTED_RISK = 0.05
USUAL_HOURS = 20
USUAL_ROUNDS_PER_HOUR = 100
USUAL_BANKROLL_BETS = 1000
"""A bankroll is this many of the least bet, unless the player says otherwise."""
_NINE_IN_TEN = NormalDist().inv_cdf(0.95)


@dataclass(frozen=True, slots=True)
class Walk:
    """A bankroll as a continuous random walk: each round's mean `win`, and its `variance`."""

    win: float
    variance: float

    @property
    def sd(self) -> float:
        return math.sqrt(self.variance)

    @property
    def score(self) -> float:
        """SCORE, by which games are compared whatever the size of their bets."""
        return 1_000_000 * self.win**2 / self.variance if self.win > 0 else 0.0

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


class Yield(NamedTuple):
    """What some counts add to a round's mean result and to its mean square, on a bet of one."""

    win: float
    square: float


def yields(found: ByCount) -> dict[int, Yield]:
    rounds = found.rounds
    return {
        count: Yield(at.mean * at.rounds / rounds, at.mean_square * at.rounds / rounds)
        for count, at in found.counts.items()
    }


def walk_of(bets: Iterable[int], at: Iterable[Yield]) -> Walk:
    win = square = 0.0
    for bet, each in zip(bets, at, strict=True):
        win += bet * each.win
        square += bet * bet * each.square
    return Walk(win, max(square - win * win, 1e-9))  # A handful of rounds may all be alike.


@dataclass(frozen=True)
class Outlook:
    """A way of betting's prospects, with a `bankroll` in chips, on a trip of `hours`."""

    found: ByCount
    betting: Betting
    bankroll: float
    hours: float
    rounds_per_hour: int
    system: System = HI_LO

    @cached_property
    def walk(self) -> Walk:
        at = yields(self.found)
        return walk_of(map(self.betting.bet_at, at), at.values())

    @cached_property
    def win_standard_error(self) -> float:
        return self.found.standard_error(self.betting.bet_at)

    @property
    def share_played(self) -> float:
        played = (at.rounds for n, at in self.found.counts.items() if not self.betting.sits_out(n))
        return sum(played) / self.found.rounds

    @property
    def trip_rounds(self) -> float:
        return self.hours * self.rounds_per_hour

    def extremes(self) -> tuple[Walk, Walk]:
        """The walk with its win two standard errors worse, and two better."""
        walk, margin = self.walk, 2 * self.win_standard_error
        return Walk(walk.win - margin, walk.variance), Walk(walk.win + margin, walk.variance)

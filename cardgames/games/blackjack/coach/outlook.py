"""What a ramp wins and risks, and finding the one that wins the most for its risk."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, combinations, pairwise
from statistics import NormalDist
from typing import NamedTuple, Self

from cardgames.storage.cache import Cache

from ..rules.systems import HI_LO, System
from .ramp import BETS, HI_LO_STEPS, Betting, Ramp, Steps, parse_sit_out, parse_steps, step_of
from .simulator.results import ByCount
from .simulator.survey import Survey

ACCEPTED_RISK = 0.05
USUAL_HOURS = 20
USUAL_ROUNDS_PER_HOUR = 100
USUAL_BANKROLL_BETS = 1000
"""A bankroll is this many of the least bet, unless the player says otherwise."""
_NINE_IN_TEN = NormalDist().inv_cdf(0.95)
_MOST_BETS_TRIED = 400
_BETS_TRIED_FOR_STEPS = 14  # A rough ramp is enough to compare steps, and there are many of them.
_EQUAL = 1e-9  # Ramps in proportion have the same merit, but for the rounding of floats.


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


@dataclass(frozen=True, slots=True)
class Wishes:
    """What the player has settled. `bets` is their own ramp, or the range to choose one from."""

    bets: Ramp | range
    steps: Steps | None = None
    sit_out_below: int | None = None

    @classmethod
    def read(cls, bets: Ramp | range, steps: str | None, floor: str | None, system: System) -> Self:
        rises = None if steps is None else parse_steps(steps, system)
        return cls(bets, rises, None if floor is None else parse_sit_out(floor, system))

    @property
    def wants_the_best(self) -> bool:
        return isinstance(self.bets, range)


def best_betting(found: ByCount, survey: Survey, wishes: Wishes) -> Betting:
    bets, floor = wishes.bets, wishes.sit_out_below
    played = {n: each for n, each in yields(found).items() if floor is None or n >= floor}

    def ramp_for(at: list[Yield], tries: int) -> Ramp:
        return _best_ramp(at, bets, tries) if isinstance(bets, range) else bets

    @cache
    def merit(steps: Steps) -> float:
        at = _by_step(played, steps)
        return _merit(ramp_for(at, _BETS_TRIED_FOR_STEPS), at)

    steps = wishes.steps or HI_LO_STEPS
    if not wishes.steps and survey.system != HI_LO:
        steps = _climb(_like_hi_lo(survey, floor), merit, survey.system.pooled_from)
    return Betting(ramp_for(_by_step(played, steps), _MOST_BETS_TRIED), steps, floor)


def _by_step(played: dict[int, Yield], steps: Steps) -> list[Yield]:
    wins, squares = [0.0] * BETS, [0.0] * BETS
    for count, each in played.items():
        step = step_of(count, steps)
        wins[step] += each.win
        squares[step] += each.square
    return list(map(Yield, wins, squares))


def _merit(ramp: Ramp, at: list[Yield]) -> float:
    """The win for the risk. A loss counts as it is, or wilder bets would seem to lessen it."""
    walk = walk_of(ramp, at)
    return walk.win / walk.sd if walk.win > 0 else walk.win


def _best_ramp(at: list[Yield], bets: range, tries: int) -> Ramp:
    """Bets in proportion to each step's edge over its variance, scaled for the best win for risk.

    If no such ramp wins, the least bet throughout.
    """
    unit = bets.step
    least, most = bets[0] // unit, bets[-1] // unit
    # A rare step's edge is unsure, so it never bets less than the step below it.
    weights = list(accumulate((max(0.0, win) / (square or 1) for win, square in at), max))
    # The ramp changes only at a scale where some bet rounds up to the next unit.
    units = [*range(least, most, max(1, (most - least) // tries)), most - 1]
    scales = sorted({(n + 0.500001) / weight for weight in weights if weight for n in units})
    best = (bets[0],) * BETS
    to_beat = max(0.0, _merit(best, at))
    for scale in scales:  # From the lowest bets up, so that they win a tie.
        ramp = tuple([unit * max(least, min(most, round(scale * weight))) for weight in weights])
        if (merit := _merit(ramp, at)) > to_beat * (1 + _EQUAL):
            best, to_beat = ramp, merit
    return best


def _like_hi_lo(survey: Survey, floor: int | None) -> Steps:
    """The system's counts that match Hi-Lo's steps, raised clear of those that are sat out."""
    system, decks = survey.system, survey.rules.decks
    top = system.pooled_from
    steps = [-top if floor is None else max(-top, min(floor, top - len(HI_LO_STEPS)))]
    for step in HI_LO_STEPS:
        higher = range(steps[-1] + 1, top + 1)
        steps.append(next(n for n in higher if system.like_hi_lo(n, decks) >= step))
    return tuple(steps[1:])


def _climb(steps: Steps, merit: Callable[[Steps], float], furthest: int) -> Steps:
    """Move to better steps nearby until there are none."""
    while True:
        best = max((near for near in _nearby(steps) if max(map(abs, near)) <= furthest), key=merit)
        if merit(best) <= merit(steps) + _EQUAL * abs(merit(steps)):
            return steps
        steps = best


def _nearby(steps: Steps) -> Iterator[Steps]:
    """With any run of neighbouring steps moved up or down by one, or with any step moved."""
    free = [n for n in range(steps[0] - 2, steps[-1] + 3) if n not in steps]
    for kept in combinations(steps, len(steps) - 1):
        yield from (tuple(sorted((*kept, n))) for n in free)
    for first, end in combinations(range(len(steps) + 1), 2):
        for by in (-1, 1):
            moved = tuple(n + by * (first <= place < end) for place, n in enumerate(steps))
            if all(lower < higher for lower, higher in pairwise(moved)):
                yield moved


_LATEST = Cache("scores", list[float], method=2)
"""The last two that differed, so that asking for a plan again gives the same comparison."""


def score_before(score: float) -> float | None:
    return next((other for other in _LATEST.read(None) or () if other != score), None)


def note_score(score: float) -> None:
    if (latest := (_LATEST.read(None) or [])[:1]) != [score]:
        _LATEST.write(None, [score, *latest])

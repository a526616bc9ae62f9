"""Finding the bets, and the counts at which they rise, that win the most for their risk."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, combinations, pairwise

from cardgames.games.blackjack.coach.plan.outlook import Yield, walk_of, yields
from cardgames.games.blackjack.coach.ramp import (
    BETS,
    HI_LO_STEPS,
    Betting,
    Ramp,
    Steps,
    step_of,
)
from cardgames.games.blackjack.coach.simulator.by_count import ByCount
from cardgames.games.blackjack.coach.simulator.survey import Survey
from cardgames.games.blackjack.rules.systems import HI_LO

_MOST_BETS_TRIED = 400
_BETS_TRIED_FOR_STEPS = 14  # A rough ramp is enough to compare steps, and there are many of them.
_EQUAL = 1e-9  # Ramps in proportion have the same merit, but for the rounding of floats.


@dataclass(frozen=True, slots=True)
class Wishes:
    """What the player has settled. `bets` is their own ramp, or the range to choose one from."""

    bets: Ramp | range
    steps: Steps | None = None
    sit_out_below: int | None = None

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

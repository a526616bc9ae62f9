"""A ramp: five bets in whole chips, and the four counts at which the later ones begin."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise

from cardgames.engine.errors import BadValue, quoted

from ..rules.house import HouseRules
from ..rules.systems import System

Ramp = tuple[int, ...]
Steps = tuple[int, ...]
Spread = tuple[int, int]
HI_LO_STEPS = (2, 3, 4, 5)
BETS = len(HI_LO_STEPS) + 1
_UNITS = (100, 25, 5, 1)
_LONGEST = 100
_BET = r"\d{1,10}"
_GROUPED_BET = rf"\d{{1,3}}(?:,\d{{3}}){{1,3}}|{_BET}"
_MINUS_SIGNS = str.maketrans("\N{MINUS SIGN}–—", "---")


def step_of(count: int, steps: Steps = HI_LO_STEPS) -> int:
    """Which of a ramp's bets goes with this count."""
    return bisect_right(steps, count)


@dataclass(frozen=True, slots=True)
class Betting:
    """What to bet at every count."""

    ramp: Ramp
    steps: Steps = HI_LO_STEPS
    sit_out_below: int | None = None

    def sits_out(self, count: int) -> bool:
        return self.sit_out_below is not None and count < self.sit_out_below

    def bet_at(self, count: int) -> int:
        return 0 if self.sits_out(count) else self.ramp[step_of(count, self.steps)]


def _whole_numbers(typed: str) -> tuple[int, ...]:
    """Empty if anything else is among them."""
    plain = re.sub(r"([-+])\s+", r"\1", typed[:_LONGEST].translate(_MINUS_SIGNS))
    words = re.split(r"\s*[,;]\s*|\s+", plain.strip().strip("[],").strip())
    is_whole = len(typed) <= _LONGEST and all(re.fullmatch(f"[-+]?{_BET}", w) for w in words)
    return tuple(map(int, words)) if is_whole else ()


def parse_ramp(typed: str) -> Ramp:
    if len(bets := _whole_numbers(typed)) != BETS or min(bets) < 1:
        raise BadValue(
            f"{quoted(typed)} is not a ramp: give five whole bets, as in 10,20,40,60,80."
        )
    return bets


def parse_steps(typed: str, system: System) -> Steps:
    if len(steps := _whole_numbers(typed)) != len(HI_LO_STEPS):
        raise BadValue(f"The steps are four whole counts, as in 1,2,3,4, not {quoted(typed)}.")
    if any(lower >= higher for lower, higher in pairwise(steps)):
        raise BadValue(f"Each of the steps must be higher than the last, unlike {quoted(typed)}.")
    if (furthest := max(steps, key=abs)) not in range(-system.pooled_from, system.pooled_from + 1):
        raise BadValue(f"The steps cannot include {furthest:+}: {_pooled(system)}")
    return steps


def parse_sit_out(typed: str, system: System) -> int:
    if len(counts := _whole_numbers(typed)) != 1:
        raise BadValue(f"Sit out below one whole count, such as -1, not {quoted(typed)}.")
    if counts[0] > system.pooled_from:
        raise BadValue(f"You cannot sit out below {counts[0]:+}: {_pooled(system)}")
    return counts[0]


def _pooled(system: System) -> str:
    furthest = system.pooled_from
    return f"a plan's {system.title} counts run from -{furthest} to +{furthest}."


def parse_spread(typed: str) -> Spread:
    """In chips. One number is a flat bet."""
    form = rf"({_GROUPED_BET})(?:\s*(?:[-:–—]|to)\s*({_GROUPED_BET}))?"
    if len(typed) > _LONGEST or not (found := re.fullmatch(form, typed.strip().lower())):
        raise BadValue(
            f"{quoted(typed)} is not a spread: give the least and the most, as in 10-80."
        )
    least, most = (int(bet.replace(",", "")) for bet in (found[1], found[2] or found[1]))
    if least > most:
        raise BadValue(f"The spread {least}-{most} is the wrong way round: try {most}-{least}.")
    return least, most


def check_limits(bets: tuple[int, ...], rules: HouseRules) -> None:
    if outside := [bet for bet in bets if not rules.min_bet <= bet <= rules.max_bet]:
        raise BadValue(
            f"A bet of {outside[0]:,} is outside the table's limits, "
            f"{rules.min_bet:,} to {rules.max_bet:,}."
        )


def usual_spread(rules: HouseRules) -> Spread:
    """10 to 80, or the nearest to eight for one that the table allows."""
    least = max(rules.min_bet, min(10, rules.max_bet // 8))
    return least, min(8 * least, rules.max_bet)


def moved_within(spread: Spread, rules: HouseRules) -> Spread:
    """It rises in proportion with the table's minimum, and stops at the maximum."""
    least, most = spread
    start = min(max(least, rules.min_bet), rules.max_bet)
    return start, min(max(most, most * start // least), rules.max_bet)


def bets_within(spread: Spread, unit: int | None = None) -> range:
    """The multiples of the betting unit, which is by default the largest chip that suits."""
    least, most = spread
    unit = unit or next(chip for chip in _UNITS if least % chip == 0)
    if not (bets := range(least + -least % unit, most + 1, unit)):
        raise BadValue(f"No bet in the spread {least}-{most} is a multiple of the unit, {unit:,}.")
    return bets

"""What the indices that are worked out win, and how long they take to find.

Each pair of strategies plays the same shoes, betting 1-8 by the count.
"""

import os
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import mean, stdev

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the command sets it.

from benchmarks.report import Row, Target, command_line, report
from benchmarks.simulator import _run
from cardgames.games.blackjack.coach.indices import USUAL_SPREAD
from cardgames.games.blackjack.coach.simulator.survey import Survey
from cardgames.games.blackjack.coach.strategy import BASIC, OWN, PUBLISHED
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import HI_LO, SYSTEMS, System

SEEDS, ROUNDS = range(8), 500_000
UNIT = "/100k"
"""Least bets won in 100,000 rounds."""


@cache
def _win(rules: HouseRules, system: System, strategy: str, seed: int) -> float:
    found = deque(Survey(rules, 0, strategy, ROUNDS, seed, system).play(jobs=1)).pop()
    return 100_000 * sum(
        found.share(count)
        * at.mean
        * min(max(system.like_hi_lo(count, rules.decks), 1), USUAL_SPREAD)
        for count, at in found.counts.items()
    )


def _own_against(soft17: str, system: System, rival: str) -> Iterator[Row]:
    """To beat the chart is to be two errors ahead, and to be no worse is not to be two behind."""
    rules = HouseRules(soft17=soft17)
    gains = [_win(rules, system, OWN, seed) - _win(rules, system, rival, seed) for seed in SEEDS]
    error = stdev(gains) / len(gains) ** 0.5
    least = Target(round(2 * error if rival == BASIC else -2 * error, 1), at_least=True)
    yield Row(f"{system.title} over {rival}, soft 17 {soft17}", mean(gains), UNIT, target=least)
    yield Row("  Its standard error", error, UNIT)


def gain(_home: Path) -> Iterator[Row]:
    for soft17 in ("stand", "hit"):
        for system in SYSTEMS.values():
            yield from _own_against(soft17, system, BASIC)
        yield from _own_against(soft17, HI_LO, PUBLISHED)


def speed(home: Path) -> Iterator[Row]:
    for system, decks in (("hi-lo", 6), ("ko", 8), ("zen", 1)):
        words = ("indices", f"--system={system}", f"--decks={decks}")
        for name, target in (("first", Target(3000)), ("again", None)):
            ms = _run(home / system, *words).cpu_seconds * 1000
            yield Row(f"CPU time, {system}, decks {decks}, {name}", ms, "ms", target=target)


MEASURES = {measure.__name__: measure for measure in (speed, gain)}


def main() -> int:
    chosen = command_line(__doc__, MEASURES).parse_args().only or MEASURES
    with tempfile.TemporaryDirectory() as home:
        os.environ["CARDGAMES_HOME"] = home
        return report((row for name in chosen for row in MEASURES[name](Path(home))), "numpy")


if __name__ == "__main__":
    sys.exit(main())

"""The fast simulator against the engine, and how long a plan takes."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from benchmarks.report import Row, Target, command_line, report

RUNS = 3
COUNTING = ("simulate", "--strategy=hi-lo", "--seed=1")


class Ran(NamedTuple):
    answer: dict[str, Any]
    ms: float
    mib: float


def _run(home: Path, *words: str) -> Ran:
    """The memory is the peak of the largest process, workers included."""
    began, command = time.perf_counter(), [sys.executable, "-m", "cardgames", *words, "--json"]
    environment = os.environ | {"CARDGAMES_HOME": str(home)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        answer = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return Ran(answer, (time.perf_counter() - began) * 1000, usage.ru_maxrss / 1024)


def _rate(home: Path, rounds: int, *words: str) -> float:
    return _run(home, *COUNTING, f"--rounds={rounds}", *words).answer["rounds_per_second"]


def rate(home: Path) -> Iterator[Row]:
    """The three take turns, so that a busy machine slows them all."""
    runs = [
        (
            _rate(home, 100_000, "--jobs=1"),
            _rate(home, 30_000_000, "--jobs=1", "--fast"),
            _rate(home, 60_000_000, "--jobs=2", "--fast"),
        )
        for _ in range(RUNS)
    ]
    engine, one, two = map(median, zip(*runs, strict=True))
    yield Row("Rounds on one core, against the engine", one, "/s", engine, _at_least(80))
    yield Row("Rounds on two cores, against one", two, "/s", one, _at_least(1.7))


def _at_least(ratio: float) -> Target:
    return Target(ratio, of_ratio=True, at_least=True)


def memory(home: Path) -> Iterator[Row]:
    for name, words in {
        "6 decks": ("--rounds=100000000",),
        "8 decks, 5 others": ("--rounds=3000000", "--decks=8", "--others=5", "--penetration=90"),
        "1 deck that runs out": ("--rounds=3000000", "--decks=1", "--penetration=90"),
    }.items():
        yield Row(f"Peak memory, {name}", _run(home, "plan", *words).mib, "MiB", None, Target(300))


def plan(home: Path) -> Iterator[Row]:
    homes = [home / f"fresh-{number}" for number in range(RUNS)]
    first = median(_run(each, "plan").ms for each in homes)
    again = median(_run(each, "plan", "--bankroll=5000", "--spread=5-100").ms for each in homes)
    start = median(_run(each, "paths").ms for each in homes)
    yield Row("A first plan, with nothing cached", first, "ms", target=Target(10_000))
    yield Row("Another bankroll and spread, against `paths`", again, "ms", start)


MEASURES = {measure.__name__: measure for measure in (rate, memory, plan)}


def main() -> int:
    chosen = command_line(__doc__, MEASURES).parse_args().only or MEASURES
    with tempfile.TemporaryDirectory() as home:
        return report((row for name in chosen for row in MEASURES[name](Path(home))), "numpy")


if __name__ == "__main__":
    sys.exit(main())

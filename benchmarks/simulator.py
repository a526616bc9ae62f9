"""The Casino simulator against Classic rounds on the engine, and how long a plan takes."""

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

from benchmarks.checkouts import HERE, add_against
from benchmarks.report import Row, Target, command_line, report

RUNS = 3
COUNTING = ("simulate", "--strategy=hi-lo", "--seed=1")


class Ran(NamedTuple):
    answer: dict[str, Any]
    ms: float
    mib: float
    cpu_seconds: float


def _run(home: Path, *words: str, checkout: Path = HERE) -> Ran:
    """The memory is the peak of the largest process, workers included."""
    began, command = time.perf_counter(), [sys.executable, "-m", "cardgames", *words, "--json"]
    environment = os.environ | {"CARDGAMES_HOME": str(home)}
    with subprocess.Popen(
        command, cwd=checkout, env=environment, stdout=subprocess.PIPE
    ) as process:
        answer = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    ms, cpu = (time.perf_counter() - began) * 1000, usage.ru_utime + usage.ru_stime
    return Ran(answer, ms, usage.ru_maxrss / 1024, cpu)


def _rate(home: Path, rounds: int, *words: str) -> float:
    return _run(home, *COUNTING, f"--rounds={rounds}", *words).answer["rounds_per_second"]


def rate(home: Path) -> Iterator[Row]:
    """The three take turns, so that a busy machine slows them all."""
    runs = [
        (
            _rate(home, 100_000, "--jobs=1", "--table=classic", "--strategy=basic"),
            _rate(home, 8_000_000, "--jobs=1"),
            _rate(home, 16_000_000, "--jobs=2"),
        )
        for _ in range(RUNS)
    ]
    engine, one, two = map(median, zip(*runs, strict=True))
    yield Row("Rounds on one core, against Classic on the engine", one, "/s", engine)
    yield Row("Rounds on two cores, against one", two, "/s", one, _at_least(1.7))


def _at_least(ratio: float) -> Target:
    return Target(ratio, of_ratio=True, at_least=True)


def memory(home: Path) -> Iterator[Row]:
    for name, words in {
        "6 decks": ("--rounds=20000000",),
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


def precision(home: Path, old: Path) -> Iterator[Row]:
    """A plan against another checkout's, each with its own usual number of rounds, in turn.

    An error falls with the root of the time, so each is scaled to an error of 0.002 chips a round.
    """
    for name, flags in {
        "6 decks": (),
        "2 decks": ("--decks=2",),
        "full table": ("--others=5",),
    }.items():
        words = ("plan", "--ramp=10,20,40,60,80", "--jobs=1", *flags)
        runs = [
            [_run(Path(tempfile.mkdtemp(dir=home)), *words, checkout=at) for at in (HERE, old)]
            for _ in range(RUNS)
        ]
        cpu, old_cpu = (median(run.cpu_seconds for run in each) for each in zip(*runs, strict=True))
        error, old_error = (run.answer["win_standard_error"] for run in runs[0])
        times = (cpu * (error / 0.002) ** 2, old_cpu * (old_error / 0.002) ** 2)
        tenth, same, third = (None if flags else Target(n, True) for n in (0.1, 1, 0.333))
        yield Row(f"CPU time to a given error, {name}", times[0], "s", times[1], tenth)
        yield Row(f"CPU time of a first plan, {name}", cpu, "s", old_cpu, same)
        yield Row(f"Its error in 1,000 rounds, {name}", error * 1000, "", old_error * 1000, third)


MEASURES = {measure.__name__: measure for measure in (rate, memory, plan)}


def main() -> int:
    add_against(parser := command_line(__doc__, MEASURES))
    chosen = (asked := parser.parse_args()).only or MEASURES
    with tempfile.TemporaryDirectory() as home:
        if asked.against:
            return report(precision(Path(home), asked.against), "numpy")
        return report((row for name in chosen for row in MEASURES[name](Path(home))), "numpy")


if __name__ == "__main__":
    sys.exit(main())

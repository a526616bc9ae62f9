"""Each job at its usual size and at ten times that: time and memory may grow no faster.

Time is CPU time, the best of three. Memory is the peak that Python allocates during the job.
"""

import gc
import os
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from benchmarks.report import Row, Target, command_line, report
from tests.support.sizes import USUAL_SIZES, run

JOBS = {job.__name__.replace("_", "-"): job for job in USUAL_SIZES}
RUNS = 3
# A fifth more, for the noise in a ratio of two times.
IN_STEP = Target(12, of_ratio=True)
Meter = Callable[[list[float]], AbstractContextManager[None]]


@contextmanager
def _cpu_ms(found: list[float]) -> Iterator[None]:
    began = time.process_time()
    yield
    found.append((time.process_time() - began) * 1000)


@contextmanager
def _peak_kib(found: list[float]) -> Iterator[None]:
    tracemalloc.start()
    yield
    found.append(tracemalloc.get_traced_memory()[1] / 1024)
    tracemalloc.stop()


def _once(name: str, times: int, meter: Meter) -> float:
    found: list[float] = []
    gc.collect()
    with tempfile.TemporaryDirectory() as home:
        os.environ["CARDGAMES_HOME"] = home
        run(JOBS[name], USUAL_SIZES[JOBS[name]] * times, meter(found))
    return found[0]


def measure(name: str) -> Iterator[Row]:
    pairs = [[_once(name, times, _cpu_ms) for times in (1, 10)] for _ in range(RUNS)]
    usual, large = map(min, zip(*pairs, strict=True))
    job = f"{USUAL_SIZES[JOBS[name]] * 10:,} {name.replace('-', ' ')}"
    yield Row(f"{job}: time", large, "ms", usual, IN_STEP)
    usual, large = (_once(name, times, _peak_kib) for times in (1, 10))
    yield Row(f"{job}: memory", large, "KiB", usual, IN_STEP)


def main() -> int:
    chosen = command_line(__doc__, JOBS).parse_args().only or JOBS
    return report(row for name in chosen for row in measure(name))


if __name__ == "__main__":
    sys.exit(main())

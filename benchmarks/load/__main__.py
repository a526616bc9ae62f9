"""Measure the server on loopback: a crowd at a human pace, its peak, and the cost of `--data`.

The real server runs in its own process, with no screen, log or TLS, and its limits raised. One
driver plays two-seat Showdown at every table. A move is a hit, stand or ready, and
is answered when both clients have the result. A refusal or a lost connection ends the run.

In the crowd, 2,500 tables each move once a second, timed from when the move was due, so a stall
counts against every move that it holds back. At the peak, 100 tables move as soon as they are
answered, and the server and its baseline take turns of a second. The bare relay forwards about 40
bytes a move, where the server sends each seat about four whole views, and often the room.
Set `TMPDIR` to measure `--data` on another disk.
"""

import gc
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.checkouts import HERE, add_against
from benchmarks.load.driver import Driver
from benchmarks.load.pairs import Pair, ShowdownPair
from benchmarks.load.servers import (
    CONNECTIONS,
    Running,
    Start,
    relay,
    running,
    saving_showdown,
    showdown,
)
from benchmarks.report import Row, Target, command_line, p99, report
from benchmarks.usage import cpu_seconds, resident_kib
from cardgames.net.server.listening import allow_open_files

CROWD_SECONDS = 40
PEAK_TABLES = 100
PEAK_TURNS = 15
TURN_SECONDS = 1


def crowd() -> Iterator[Row]:
    with running(showdown) as server:
        empty = resident_kib(server.pid)
        with _drive(server, ShowdownPair, CONNECTIONS // 2) as driver:
            cpu, began = cpu_seconds(server.pid), time.perf_counter()
            waits = driver.paced(CROWD_SECONDS)
            busy = (cpu_seconds(server.pid) - cpu) / (time.perf_counter() - began)
            memory = (resident_kib(server.pid) - empty) / CONNECTIONS
    yield Row(f"Move to answer, median of {len(waits):,}", median(waits), "ms")
    yield Row("Move to answer, p99", p99(waits), "ms", target=Target(100))
    yield Row("Move to answer, slowest", max(waits), "ms")
    yield Row(f"Memory for each of {CONNECTIONS:,} connections", memory, "KiB", target=Target(40))
    yield Row("Server's use of a core", busy * 100, "%")


class _Entrant(NamedTuple):
    start: Start
    pair: type[Pair] = ShowdownPair
    checkout: Path = HERE


@dataclass
class _Sprints:
    """The totals of one server's turns at full speed."""

    server: Running
    driver: Driver
    moves: Counter[str] = field(default_factory=Counter)
    seconds: float = 0
    server_cpu: float = 0
    driver_cpu: float = 0

    def take_turn(self) -> None:
        server, driver, began = (
            cpu_seconds(self.server.pid),
            time.process_time(),
            time.perf_counter(),
        )
        self.moves += self.driver.flat_out(TURN_SECONDS)
        self.seconds += time.perf_counter() - began
        self.driver_cpu += time.process_time() - driver
        self.server_cpu += cpu_seconds(self.server.pid) - server

    @property
    def rate(self) -> float:
        return self.moves.total() / self.seconds

    @property
    def move_microseconds(self) -> float:
        return self.server_cpu / self.moves.total() * 1e6

    @property
    def server_busy(self) -> float:
        return self.server_cpu / self.seconds * 100

    @property
    def driver_busy(self) -> float:
        return self.driver_cpu / self.seconds * 100


def peak() -> Iterator[Row]:
    game, bare = _race(_Entrant(showdown), _Entrant(relay, Pair))
    over_half = Target(0.55, of_ratio=True, at_least=True)
    decisions = (game.moves["hit"] + game.moves["stand"]) / game.seconds
    yield Row("Peak moves: hit, stand and ready", game.rate, "/s", bare.rate, over_half)
    yield Row("Of those, hit and stand", decisions, "/s", bare.rate)
    yield Row("Server's CPU time a move", game.move_microseconds, "µs", bare.move_microseconds)
    yield Row("Server's use of a core at the peak", game.server_busy, "%", bare.server_busy)
    yield Row("Driver's use of a core at the peak", game.driver_busy, "%", bare.driver_busy)


def peak_against(checkout: Path) -> Iterator[Row]:
    ours, theirs = _race(_Entrant(showdown), _Entrant(showdown, checkout=checkout))
    no_fewer, no_more = Target(1, of_ratio=True, at_least=True), Target(1, of_ratio=True)
    yield Row("Peak moves: hit, stand and ready", ours.rate, "/s", theirs.rate, no_fewer)
    cpu = "Server's CPU time a move"
    yield Row(cpu, ours.move_microseconds, "µs", theirs.move_microseconds, no_more)
    yield Row("Server's use of a core at the peak", ours.server_busy, "%", theirs.server_busy)


def data() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        start = partial(saving_showdown, Path(folder))
        saving, plain = _race(_Entrant(start), _Entrant(showdown))
    most = Target(0.7, of_ratio=True, at_least=True)
    yield Row("Peak moves with --data", saving.rate, "/s", plain.rate, most)
    cpu = "Server's CPU time a move with --data"
    yield Row(cpu, saving.move_microseconds, "µs", plain.move_microseconds)
    yield Row("Server's use of a core with --data", saving.server_busy, "%", plain.server_busy)


def _race(*entrants: _Entrant) -> list[_Sprints]:
    """Short turns in alternation, so that other work on the machine slows all alike."""
    with ExitStack() as stack:
        runners = [_warm_up(stack, entrant) for entrant in entrants]
        for _ in range(PEAK_TURNS):
            for sprints in runners:
                sprints.take_turn()
    return runners


def _warm_up(stack: ExitStack, entrant: _Entrant) -> _Sprints:
    server = stack.enter_context(running(entrant.start, entrant.checkout))
    driver = stack.enter_context(_drive(server, entrant.pair, PEAK_TABLES))
    driver.flat_out(TURN_SECONDS)
    return _Sprints(server, driver)


def _drive(server: Running, kind: type[Pair], tables: int) -> AbstractContextManager[Driver]:
    return closing(Driver(kind(server.port, number) for number in range(tables)))


MEASURES = {"crowd": crowd, "peak": peak, "data": data}


def main() -> int:
    parser = command_line(__doc__, MEASURES)
    add_against(parser)
    options = parser.parse_args()
    if options.against and set(options.only or ()) - {"peak"}:
        parser.error("--against measures only the peak")
    measures = {"peak": partial(peak_against, options.against)} if options.against else MEASURES
    allow_open_files(CONNECTIONS + 100)
    gc.disable()  # The driver's own pauses would be counted against the server.
    rows = (row for name in options.only or measures for row in measures[name]())
    return report(rows, "websockets")


if __name__ == "__main__":
    sys.exit(main())

"""Plays many tables from one thread, with at most one unanswered move at each."""

import heapq
import math
import selectors
from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random
from time import perf_counter

from benchmarks.load.pairs import Pair
from benchmarks.load.wire import PATIENCE_SECONDS


class Driver:
    """A move is answered when both clients at its table have the result."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        self._pairs: list[Pair] = []
        self._awaited: dict[int, int] = {}
        self._moves: Counter[str] = Counter()
        self._selector = selectors.DefaultSelector()
        for pair in pairs:
            self._add(pair)
            list(self._answered(0))  # Seating thousands takes a while, and pings need answers.

    def _add(self, pair: Pair) -> None:
        for wire in pair.wires:
            wire.socket.setblocking(False)  # A timeout costs a system call on every read.
            self._selector.register(wire.socket, selectors.EVENT_READ, (len(self._pairs), wire))
        self._pairs.append(pair)

    def close(self) -> None:
        self._selector.close()
        for pair in self._pairs:
            for wire in pair.wires:
                wire.socket.close()

    def flat_out(self, seconds: float) -> Counter[str]:
        """Each table moves as soon as it is answered. Return the moves made, by name."""
        self._moves, end = Counter(), perf_counter() + seconds
        for table in range(len(self._pairs)):
            self._move(table)
        while self._awaited:
            if perf_counter() > end + PATIENCE_SECONDS:
                raise TimeoutError("The server has stopped answering.")
            for table in self._answered(1):
                if perf_counter() < end:
                    self._move(table)
        return self._moves

    def paced(self, seconds: int) -> list[float]:
        """Each table moves once a second. Return how long each move took, in ms.

        That is from when it was due, so a stall also counts against the moves that it holds back.
        """
        start, chance = perf_counter(), Random(0)
        end, due = start + seconds, [start + chance.random() for _ in self._pairs]
        queue, waits = sorted((at, table) for table, at in enumerate(due)), []
        while (queue or self._awaited) and perf_counter() < end + PATIENCE_SECONDS:
            while queue and queue[0][0] <= perf_counter():
                self._move(heapq.heappop(queue)[1])
            for table in self._answered(queue[0][0] - perf_counter() if queue else 1):
                waits.append((perf_counter() - due[table]) * 1000)
                due[table] += 1
                if due[table] < end:
                    heapq.heappush(queue, (due[table], table))
        return waits + _overdue(due, end)

    def _move(self, table: int) -> None:
        pair = self._pairs[table]
        self._moves[pair.move()] += 1
        self._awaited[table] = len(pair.wires)

    def _answered(self, timeout: float) -> Iterator[int]:
        for key, _ in self._selector.select(timeout):
            table, wire = key.data
            for message in wire.read():
                if table not in self._awaited:
                    raise RuntimeError(f"A message answers no move: {message[:200]!r}")
                self._awaited[table] -= 1
                # A refusal goes to one client only, and may be all that comes.
                if self._awaited[table]:
                    self._pairs[table].see(message)
                else:
                    del self._awaited[table]
                    yield table


def _overdue(due: list[float], end: float) -> list[float]:
    """The moves that an overloaded server never reached count as having waited until now."""
    now = perf_counter()
    return [(now - at - later) * 1000 for at in due for later in range(math.ceil(end - at))]

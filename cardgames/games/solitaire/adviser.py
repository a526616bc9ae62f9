"""What the solver is asked: for a hint, and where a game was lost."""

import time
from bisect import bisect_left
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from .position import Position
from .rules import Layout
from .solver import MOST_POSITIONS, Verdict, solve

SECONDS = 5
"""The most that it thinks about a question, and as long again to find the way back."""


class Answer(NamedTuple):
    """The next `move` of a win; or the one that was played, so many turns `back`, from a win."""

    verdict: Verdict
    move: str = ""
    back: int = 0


class Adviser:
    """It keeps each winning line that it finds, so that its hints never go round in circles."""

    def __init__(self) -> None:
        self._next_moves: dict[Layout, str] = {}

    def hint(
        self, layout: Layout, should_stop: Callable[[], bool], positions: int = MOST_POSITIONS
    ) -> Answer:
        if layout not in self._next_moves:
            solution, now, line = solve(layout, positions, should_stop), layout, {}
            for move in solution.moves:
                line[now], now = move, now.play(move)
            self._next_moves.update(line)
            if not line:
                return Answer(solution.verdict)
        return Answer(Verdict.WINNABLE, self._next_moves[layout])

    def answer(self, position: Position, is_dropped: Callable[[], bool]) -> Answer:
        """Run this in a thread. Any position before one that can be won can be won too."""
        answer = self.hint(position.layout, _within(SECONDS, is_dropped))
        if answer.verdict is not Verdict.LOST:
            return answer
        history = list(position.history())
        share = SECONDS / len(history).bit_length()

        def can_be_won(earlier: Position) -> bool:
            return bool(self.hint(earlier.layout, _within(share, is_dropped)).move)

        back = bisect_left(history, True, lo=1, key=can_be_won)
        return Answer(Verdict.LOST, history[back - 1].turn[0], back) if history[back:] else answer


def _within(seconds: float, is_dropped: Callable[[], bool]) -> Callable[[], bool]:
    end, calls = time.monotonic() + seconds, count()

    def should_stop() -> bool:
        if next(calls) % 16 == 0:  # A rest at every position would cost most of the time.
            time.sleep(0)  # Lets the thread that reads the keys run at once.
        return is_dropped() or time.monotonic() > end

    return should_stop

"""Best-first search, and the numbers by which both games' searches know the cards."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import TypeVar

from cardgames.engine.cards import SUITS, Card, Rank

# Four numbers to a rank, so ordered that twins (of one rank and colour) differ in the last bit
# alone, and a card builds on the twins whose numbers are four higher.
CARDS = tuple(
    Card(rank, SUITS[suit])
    for rank in Rank
    for suit in ((0, 2, 1, 3) if rank % 2 else (1, 3, 0, 2))
)
NUMBER = {card: number for number, card in enumerate(CARDS)}

TO_HOME, TO_CELL, TO_COLUMN = -1, -2, -3
Step = tuple[int, int]
"""A card and where it goes: on to another card, home, to a cell, or to an empty or any column."""

Position = TypeVar("Position", bound=Hashable)


class GaveUp(Exception):
    """The search has settled nothing, and must end."""


@dataclass(slots=True)
class Budget:
    """The positions that may still be looked at, by all the passes of a search together."""

    positions: int
    should_stop: Callable[[], bool]


def best_first(
    start: Position,
    steps_from: Callable[[Position], Iterable[tuple[Step, Position]]],
    distance: Callable[[Position], float],
    budget: Budget,
    at_most: int,
    wide: bool = False,
) -> list[Step] | None:
    """Find steps to a win, whose distance is 0, or None once every position has been seen.

    Each step taken counts as 1, so the larger the distances, the hastier and longer the line.
    A wide search tries the best position at each depth in turn. It is slower to an easy win, but
    does not spend itself on all that follows one early mistake.
    """
    came_from: dict[Position, Position | None] = {start: None}
    queues = {0: [(distance(start), 0, 0, start)]}
    at_most, level = min(at_most, budget.positions), 0
    try:
        while queues:
            if len(came_from) > at_most or budget.should_stop():
                raise GaveUp
            if level not in queues:
                level = min((deeper for deeper in queues if deeper > level), default=min(queues))
            score, _, depth, position = heappop(queues[level])
            if not queues[level]:
                del queues[level]
            if score == depth:
                return _line_to(position, came_from, steps_from)
            level += wide
            for _step, after in steps_from(position):
                if after not in came_from:
                    came_from[after] = position
                    entry = (distance(after) + depth + 1, -len(came_from), depth + 1, after)
                    heappush(queues.setdefault(level, []), entry)
        return None
    finally:
        budget.positions -= len(came_from)


def _line_to(
    position: Position,
    came_from: dict[Position, Position | None],
    steps_from: Callable[[Position], Iterable[tuple[Step, Position]]],
) -> list[Step]:
    line = []
    while (before := came_from[position]) is not None:
        line.append(next(step for step, after in steps_from(before) if after == position))
        position = before
    return line[::-1]

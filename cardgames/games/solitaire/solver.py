"""Whether a layout can be won by someone who sees every card, and how."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto

from . import freecell_search, klondike_search
from .rules import CELL, DRAW, HOME, Layout, move_for
from .search import CARDS, TO_CELL, TO_COLUMN, TO_HOME, Budget, GaveUp, Step
from .shortcuts import safe_move

MOST_POSITIONS = 300_000
"""A search keeps no more than its positions, so this holds it to about 150 MB."""
QUICK_POSITIONS = 1_000
"""Enough to win half or more of deals. To find one that can be won, another shuffle is quicker
than a longer search."""


class Verdict(StrEnum):
    WINNABLE = auto()
    LOST = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    moves: tuple[str, ...] = ()


def solve(
    layout: Layout, positions: int = MOST_POSITIONS, should_stop: Callable[[], bool] = lambda: False
) -> Solution:
    """Search until the verdict is proved, the positions are spent, or `should_stop` says so.

    The same layout and positions give the same answer on every machine. The moves send each safe
    card home just when the table would, so a player who follows them never leaves the line.
    """
    game = freecell_search if layout.is_freecell else klondike_search
    try:
        line = game.winning_line(layout, Budget(positions, should_stop))
    except GaveUp:
        return Solution(Verdict.UNKNOWN)
    if line is None:
        return Solution(Verdict.LOST)
    return Solution(Verdict.WINNABLE, _written_out(layout, line))


def _written_out(layout: Layout, line: list[Step]) -> tuple[str, ...]:
    moves, steps = [], line[::-1]
    while not layout.is_won:
        move = safe_move(layout) or _next_move(layout, steps)
        moves.append(move)
        layout = layout.play(move)
    return tuple(moves)


def _next_move(layout: Layout, steps: list[Step]) -> str:
    """A move toward the last of the steps, which is taken off the list if the move completes it."""
    while _is_needless(layout, steps[-1]):
        steps.pop()
    card, place = CARDS[steps[-1][0]], steps[-1][1]
    run = layout.runs.get(card)
    if run is None:
        return DRAW
    if place == TO_HOME and len(run) > 1:
        return move_for(run[1], next(filter(str.isdigit, layout.places_for(run[1:]))))
    steps.pop()
    if place == TO_HOME or layout.is_safe(card):
        return move_for(card, HOME)
    if place == TO_CELL:
        return move_for(card, CELL)
    top = () if place == TO_COLUMN else (CARDS[place],)
    columns = [number for number in layout.places_for(run) if number.isdigit()]
    return move_for(card, max(columns, key=lambda n: layout.columns[int(n) - 1][-1:] == top))


def _is_needless(layout: Layout, step: Step) -> bool:
    """Whether the card is home already, and either was going there or is safe there."""
    card = CARDS[step[0]]
    return layout.is_home(card) and (step[1] == TO_HOME or layout.is_spare(card))

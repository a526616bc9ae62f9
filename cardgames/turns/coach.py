"""Hints, and the review of a hand. Both judge a move only by what its seat had seen."""

from collections.abc import Sequence

from cardgames.engine.cards import plain_code
from cardgames.turns.contract import Turns, chance_for
from cardgames.turns.position import AnEvent, Cost, Rules, Seen, View
from cardgames.turns.view import Advice

_MOST_MISTAKES = 3
_LEAST_POINTS, _LEAST_MISTAKE = 0.5, 1
"""An error covers the sampling, but not how far a search is from real play."""
_ERRORS = 3
"""Not two: the best of many moves looks better than it is, and a hand has many choices."""


def is_worse(cost: Cost) -> bool:
    """Whether it differs from the best by more than noise, and by enough to matter."""
    return cost.points > max(_LEAST_POINTS, _ERRORS * cost.error)


def hint(
    turns: Turns[Rules, View, AnEvent], seen: Seen[Rules, View, AnEvent]
) -> list[Advice[View]]:
    return [Advice(_costs(turns, seen))]


def review(
    turns: Turns[Rules, View, AnEvent], choices: Sequence[tuple[Seen[Rules, View, AnEvent], str]]
) -> list[Advice[View]]:
    """A page for each of the mistakes that cost most."""
    mistakes = []
    for seen, move in choices:
        costs = _costs(turns, seen) if len(seen.moves) > 1 else ()
        played = next((cost for cost in costs if plain_code(cost.move) == plain_code(move)), None)
        if played and is_worse(played) and played.points >= _LEAST_MISTAKE:
            mistakes.append((played, costs, seen.view))
    worst = sorted(mistakes, key=lambda mistake: -mistake[0].points)[:_MOST_MISTAKES]
    return [
        Advice(costs, view, played.move, page, len(worst))
        for page, (played, costs, view) in enumerate(worst, 1)
    ] or [Advice(())]


def _costs(
    turns: Turns[Rules, View, AnEvent], seen: Seen[Rules, View, AnEvent]
) -> tuple[Cost, ...]:
    costs = turns.costs(seen, chance_for(seen))
    return tuple(Cost(cost.move, round(cost.points, 2), round(cost.error, 2)) for cost in costs)

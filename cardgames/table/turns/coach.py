"""Hints, and the review of a hand. Both judge a move only by what its seat had seen."""

from collections.abc import Sequence

from cardgames.engine.cards import NEW_DECK, Card, plain_code
from cardgames.table.grammar import named
from cardgames.table.scene import BEST, Action, Mark, Scene, Status, Tone
from cardgames.table.turns.position import AnEvent, Cost, Rules, Seen, Turns, View, chance_for
from cardgames.table.turns.view import HINT, REVIEW, Advice, TurnView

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


_CARDS = {card.code: card for card in NEW_DECK}
_NO_MISTAKE = "By the coach's estimates, none of your cards in that hand was clearly a mistake."


def add_coach(scene: Scene, view: TurnView[Rules, View], seat: int) -> None:
    advice = view.advice
    if view.waiting and view.dealt_in(seat) and not view.holder:
        more = advice and advice.page < advice.pages
        label = "Next mistake" if more else "End the review" if advice else "Review"
        scene.actions.append(Action(label, "v", REVIEW, (seat,), words=(REVIEW,)))
    elif view.hints and not (view.waiting or view.covered):
        scene.actions.append(Action("Hint", "c", HINT, (seat,), seat in view.to_move))
    if advice is None:
        return
    scene.advice = _in_words(advice) if advice.costs else _NO_MISTAKE
    if advice.pages:
        scene.status = Status(f"Review: mistake {advice.page} of {advice.pages}", Tone.PLAIN)
        scene.sheets = []
    for place in scene.places:
        if place.name == f"hand {seat}" and advice.costs:
            place.marks = _marks(advice.costs)


def _in_words(advice: Advice[View]) -> str:
    best = _named(advice.costs[0].move)
    if played := next((cost for cost in advice.costs if cost.move == advice.played), None):
        return (
            f"You chose {_named(played.move)}. Choosing {best} was better by about "
            f"{played.points:.1f} points. That is an estimate, from what you could know."
        )
    if len(advice.costs) == 1 or len(_cards_in(advice.costs[0].move)) > 1:
        return f"Try {best}."
    return f"Try {best}. The marks estimate how many more points each other card would cost."


def _marks(costs: tuple[Cost, ...]) -> list[Mark]:
    best, *others = costs
    return [Mark(card, BEST) for card in _cards_in(best.move)] + [
        Mark(_CARDS[cost.move], f"+{cost.points:.1f}" if is_worse(cost) else "good")
        for cost in others
        if cost.move in _CARDS
    ]


def _cards_in(move: str) -> list[Card]:
    return [_CARDS[code] for code in move.split("+") if code in _CARDS]


def _named(move: str) -> str:
    cards = _cards_in(move)
    return named(cards) if cards else move

"""The coach's part of a scene: its actions, its words, and its marks on the cards."""

from cardgames.engine.cards import NEW_DECK, Card
from cardgames.table.scene import BEST, Action, Mark, Scene, Status, Tone
from cardgames.text.grammar import named
from cardgames.turns.coach import is_worse
from cardgames.turns.position import Cost, Rules, View
from cardgames.turns.view import HINT, REVIEW, Advice, TurnView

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

"""Hints, and the review of a hand. Both judge a move only by what its seat had seen."""

from collections.abc import Callable, Container
from functools import partial

from cardgames.engine.cards import NEW_DECK, Card, plain_code
from cardgames.table.grammar import named
from cardgames.table.scene import BEST, GOOD, Action, Mark, Scene, Status, Tone

from .position import AnEvent, Cost, GameInPlay, PastChoice, Rules, Seen, Turns, View, chance_for
from .view import HINT, REVIEW, Advice, TurnView

_LEAST_POINTS, _LEAST_MISTAKE = 0.5, 1
"""An error covers the sampling, but not how far a search is from real play."""
_ERRORS = 3
"""Not two: the best of many moves looks better than it is, and a hand has many choices."""


def is_worse(cost: Cost) -> bool:
    """Whether it differs from the best by more than noise, and by enough to matter."""
    return cost.points > max(_LEAST_POINTS, _ERRORS * cost.error)


def hint(
    turns: Turns[Rules, View, AnEvent], *sights: Seen[Rules, View, AnEvent]
) -> list[Advice[View]]:
    costs = _costs(turns, sights[0])
    return [Advice(costs, reason=turns.reason(costs[0].move, *sights))]


def reviewer(
    turns: Turns[Rules, View, AnEvent],
    play: GameInPlay[Rules, View, AnEvent],
    seat: int,
    played_for: Container[int] = (),
) -> Callable[[], list[Advice[View]]]:
    """The slow work that gives a page for each of the seat's moves. It needs `play` no more."""
    moves = play.choices_of(seat, played_for)
    moves |= {at: "" for at in moves if turns.foregone(play.steps[at - 1][1]) is not None}
    choices = [
        PastChoice(play.seen_by(seat, at), move, *turns.looking_back(play.steps, at, seat))
        for at, move in moves.items()
    ]
    return partial(review, turns, choices)


def review(
    turns: Turns[Rules, View, AnEvent], choices: list[PastChoice[Rules, View, AnEvent]]
) -> list[Advice[View]]:
    judged = [_mistake(turns, choice.seen, choice.move) for choice in choices]
    mistakes = tuple(page for page, (costs, _) in enumerate(judged, 1) if costs)
    return [
        Advice(costs, past.game, played, page, len(choices), past.hands, mistakes)
        for page, ((costs, played), past) in enumerate(zip(judged, choices, strict=True), 1)
    ]


def _mistake(
    turns: Turns[Rules, View, AnEvent], seen: Seen[Rules, View, AnEvent], move: str
) -> tuple[tuple[Cost, ...], str]:
    """The costs, and the move as they spell it; or nothing if it was not clearly a mistake."""
    costs = _costs(turns, seen) if move and len(seen.moves) > 1 else ()
    played = next((cost for cost in costs if plain_code(cost.move) == plain_code(move)), None)
    is_mistake = played and is_worse(played) and played.points >= _LEAST_MISTAKE
    return (costs, played.move) if played and is_mistake else ((), "")


def _costs(
    turns: Turns[Rules, View, AnEvent], seen: Seen[Rules, View, AnEvent]
) -> tuple[Cost, ...]:
    costs = turns.costs(seen, chance_for(seen))
    return tuple(Cost(cost.move, round(cost.points, 2), round(cost.error, 2)) for cost in costs)


_CARDS = {card.code: card for card in NEW_DECK}


def add_coach(scene: Scene, view: TurnView[Rules, View], seat: int) -> None:
    advice = view.advice
    if advice and advice.pages:
        scene.actions += _page_turners(advice, seat)
    elif view.waiting and view.dealt_in(seat) and not view.holder:
        scene.actions.append(Action("Review", "v", REVIEW, (seat,), words=(REVIEW,)))
    elif view.hints and not (view.waiting or view.covered):
        scene.actions.append(Action("Hint", "c", HINT, (seat,), seat in view.to_move))
    if advice is None:
        return
    in_all = f"No mistake here. The coach found {len(advice.mistakes) or 'none'} in the whole hand."
    scene.advice = _in_words(advice) if advice.costs else in_all
    if advice.pages:
        tone, verdict = (Tone.LOSE, ": a mistake") if advice.costs else (Tone.PLAIN, "")
        scene.status = Status(f"Review {advice.page} of {advice.pages}{verdict}", tone)
        scene.sheets, scene.result, scene.goal = [], None, ""
        scene.question = f"{scene.status.text}. {scene.question}"
    hands = {f"hand {number}": cards for number, cards in enumerate(advice.hands, 1)}
    for place in scene.places:
        if hands.get(place.name):
            place.cards = hands[place.name]
        if place.name == f"hand {seat}" and advice.costs:
            place.marks = _marks(advice.costs)


def _page_turners(advice: Advice[View], seat: int) -> list[Action]:
    onward = "Next" if advice.page < advice.pages else "End the review"
    before = max(1, advice.page - 1)
    mistake = min(advice.mistakes, key=lambda page: page <= advice.page, default=advice.page)
    return [
        Action(onward, "v", REVIEW, (seat,), words=(REVIEW,)),
        Action("Previous", "p", f"{REVIEW}:{before}", (seat,), before != advice.page),
        Action("Next mistake", "n", f"{REVIEW}:{mistake}", (seat,), mistake != advice.page),
    ]


def _in_words(advice: Advice[View]) -> str:
    best = _named(advice.costs[0].move)
    if played := next((cost for cost in advice.costs if cost.move == advice.played), None):
        return (
            f"You chose {_named(played.move)}. Choosing {best} was better by about "
            f"{played.points:.1f} points. That is an estimate, from what you could know."
        )
    has_marks = len(advice.costs) > 1 and advice.costs[0].move in _CARDS
    marks = "The marks estimate extra points." if has_marks else ""
    return " ".join(filter(None, [f"Try {best}.", advice.reason, marks]))


def _marks(costs: tuple[Cost, ...]) -> list[Mark]:
    best, *others = costs
    return [Mark(card, BEST) for card in _cards_in(best.move)] + [
        Mark(_CARDS[cost.move], f"+{cost.points:.1f}" if is_worse(cost) else GOOD)
        for cost in others
        if cost.move in _CARDS
    ]


def _cards_in(move: str) -> list[Card]:
    return [_CARDS[code] for code in move.split("+") if code in _CARDS]


def _named(move: str) -> str:
    cards = _cards_in(move)
    return named(cards) if cards else move

"""Solitaire in words: its story, the solver's answers, its rules, and its scene for plain mode."""

from cardgames.engine.cards import Card
from cardgames.table.grammar import count, named, tensed
from cardgames.table.scene import Action, Choice, Page, Place, Scene
from cardgames.table.turns.scene import Reader
from cardgames.table.turns.view import HINT, TurnView

from .adviser import SECONDS
from .position import GIVE_UP, REDO, RESTART, UNDO, Event, Kind, Rules, View
from .rules import CELL, DRAW, HOME, move_for
from .solver import Verdict
from .table import ASK, GO_BACK, SolitaireView

COMMANDS = {
    "u": (UNDO, "Undo"),
    "y": (REDO, "Redo"),
    "c": (HINT, "Hint"),
    "w": (ASK, "Can I still win?"),
    "g": (GO_BACK, "Go back"),
    "r": (RESTART, "Restart"),
    "n": (GIVE_UP, "New deal"),
}
"""By key: the move, and its label."""
STUCK = "No useful move is left. Undo, or press n for a new deal."


def place_name(place: str) -> str:
    return {HOME: "its foundation", CELL: "a free cell"}.get(place, f"column {place}")


def in_words(move: str) -> str:
    """As in "the 7 of Spades to column 5"."""
    code, _, place = move.partition(":")
    return f"the {Card.parse(code)} to {place_name(place)}" if place else "a draw"


def sentence(event: Event, reader: Reader[Rules, View]) -> str:
    who, turned = reader.who(1), event.turned
    match event.kind:
        case Kind.DREW:
            drawn = f"{who.does('draw')} the {turned}."
            return drawn if turned else f"{who.does('turn')} the waste over."
        case Kind.MOVED | Kind.TIDIED if event.move != DRAW:
            goes = f"The {Card.parse(event.move[:2])} {tensed('go', 'goes')} home"
            moved = f"{who.does('move')} {in_words(event.move)}"
            turning = f", turning up the {turned}" if turned else ""
            return f"{goes if event.kind is Kind.TIDIED else moved}{turning}."
        case Kind.WON:
            return f"{who.does('win')} in {count(reader.game.made, 'move')}!"
        case Kind.UNDONE | Kind.REDONE:
            return f"{event.kind.title()}: {in_words(event.move)}."
    return {
        Kind.DEALT: "The cards are dealt.",
        Kind.RESTARTED: "The same cards are dealt again.",
        Kind.GAVE_UP: "The game is given up.",
    }.get(event.kind, "")


def advice(view: TurnView[Rules, View]) -> str:
    """What the solver has to say; or else, that no useful move is left."""
    if not isinstance(view, SolitaireView) or view.game is None:
        return ""
    if (answer := view.answer) is None:
        return "Thinking…" if view.asked else STUCK if view.is_stuck else ""
    is_hidden = view.game.stock or any(None in column for column in view.game.columns)
    peeked = " It has seen the face-down cards." if is_hidden else ""
    if view.asked == GO_BACK:
        return f"You can win from here. Your next move was {in_words(answer.move)}."
    if answer.verdict is Verdict.UNKNOWN:
        return "The solver does not know: it found no win, and no proof that there is none."
    if answer.verdict is Verdict.LOST:
        ago = f"You could win {count(answer.back, 'move')} ago: g goes back there."
        return f"This cannot be won. {ago if answer.back else 'No win was found earlier either.'}"
    if view.asked == ASK:
        return f"Yes: the solver can win from here.{peeked}"
    return f"Solver: {in_words(answer.move)}.{peeked}"


def page(title: str, rules: Rules) -> Page:
    klondike = [
        "Only a King, or its run, goes to an empty column. An uncovered card turns face up.",
        f"A draw turns {count(rules.draw, 'card')} on to the waste, whose top card may be played. "
        "When the stock is empty, it turns the waste over, as often as you like.",
        "The top card of a foundation may come back to a column.",
    ]
    freecell = [
        "Each of four free cells holds one card. Any card or run goes to an empty column.",
        "The longest run that can move is one card more than the empty cells, doubled for each "
        "other empty column. No card comes back from a foundation.",
    ]
    return Page(
        title,
        {
            "How to play": [
                "Send all 52 cards home: each foundation goes up in one suit, from its Ace.",
                "Columns are built down in alternating colours. Such a run moves as one.",
                *(klondike if title == "Klondike" else freecell),
            ],
            "Winning": [
                "A game counts from its first move, and is lost if you give it up for a new deal. "
                "Undo and restart are free.",
                f"The solver sees every card, and thinks for up to {SECONDS} seconds. A win for "
                "which you asked it anything is counted apart, and sets no best time.",
            ],
        },
    )


def lay_out(scene: Scene, reader: Reader[Rules, View], events: list[Event]) -> None:
    game, table = reader.game, reader.table
    piles = {f"Column {n}": column for n, column in enumerate(game.columns, 1)}
    piles |= {"Cells": sum(game.cells, ())} if game.cells else {"Waste": game.waste}
    tops = tuple(card for pile in game.foundations for card in pile[-1:])
    scene.places = [
        *(Place(name.lower(), name, len(cards), cards) for name, cards in piles.items()),
        Place("foundations", "Foundations", sum(map(len, game.foundations)), tops),
        Place("stock", "Stock", game.stock + game.in_waste - len(game.waste), ()),
    ]
    lines = [f"{name}: {_pile_in_words(cards)}." for name, cards in piles.items()]
    lines.append(f"Foundations: {_pile_in_words(tops)}.")
    lines += [] if game.cells else [f"Stock: {count(game.stock, 'card')}."]
    scene.asides = lines if events or (not scene.sentences[1:] and not advice(table)) else []
    scene.advice = advice(table)
    in_sight = [card for cards in (*piles.values(), tops) for card in cards if card]
    scene.actions = [_moving(card, reader) for card in in_sight]
    if not game.cells:
        scene.actions.append(reader.action("Draw", "d", DRAW, DRAW in game.moves))
    can_go_back = isinstance(table, SolitaireView) and table.answer and table.answer.back
    scene.actions += [
        reader.action(label, key, move, move != GO_BACK or bool(can_go_back))
        for key, (move, label) in COMMANDS.items()
    ]


def _pile_in_words(cards: tuple[Card | None, ...]) -> str:
    hidden, shown = cards.count(None), [card for card in cards if card]
    parts = [f"{hidden} face down" if hidden else "", named(shown) if shown else ""]
    return ", then ".join(filter(None, parts)) or "empty"


def _moving(card: Card, reader: Reader[Rules, View]) -> Action:
    game = reader.game
    places = [move[3:] for move in game.moves if move.startswith(card.code)]
    choices = tuple(Choice(place_name(p), p.lower(), move_for(card, p)) for p in places)
    action = reader.action("Move", "", move_for(card, HOME), bool(places), card=card)
    action.choices, action.picked = choices, choices[0].move if len(choices) == 1 else ""
    return action

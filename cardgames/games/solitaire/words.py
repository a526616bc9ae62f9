"""Solitaire in words: its story, the solver's answers, its rules, and its scene for plain mode."""

from datetime import date

from msgspec.structs import asdict, replace

from cardgames.engine.cards import Card
from cardgames.table.grammar import count, minutes, named, tensed
from cardgames.table.scene import Action, Choice, Page, Place, Scene
from cardgames.table.turns.scene import Reader
from cardgames.table.turns.view import HINT

from .adviser import SECONDS
from .position import GIVE_UP, REDO, RESTART, UNDO, Event, Kind, Rules, View
from .rules import CELL, DRAW, HOME, move_for
from .solver import Verdict
from .table import ASK, GO_BACK, LOOK, SolitaireView

COMMANDS = {
    "u": (UNDO, "Undo", "Undo"),
    "g": (GO_BACK, "Go back", "Go back"),
    "c": (HINT, "Hint", "Get a hint"),
    "w": (ASK, "Can I still win?", "Ask if you can win"),
    "n": (GIVE_UP, "New deal", "Give up"),
    "y": (REDO, "Redo", "Redo"),
    "r": (RESTART, "Restart", "Restart"),
}
"""By key: the move, its label in the footer, and its words in plain mode."""
_PLACES = {HOME: "its foundation", CELL: "a free cell"}
_STUCK = "No useful move is left. Undo with u, or ask with w where the game was lost."


def is_possible(move: str, view: SolitaireView) -> bool:
    """Of the `COMMANDS`."""
    made, can_redo = (view.game.made, view.game.can_redo) if view.game else (0, False)
    needs = {UNDO: made, RESTART: made, REDO: can_redo, GIVE_UP: view.may_deal}
    return bool((needs | {GO_BACK: view.answer and view.answer.back}).get(move, True))


def day_name(day: int) -> str:
    """Of a daily deal. Any other deal, or a damaged day, has none."""
    return f"{date.fromordinal(day):%a %d %b}" if 0 < day <= date.max.toordinal() else ""


def in_words(move: str) -> str:
    """As in "the 7 of Spades to column 5"."""
    code, _, place = move.partition(":")
    where = _PLACES.get(place, f"column {place}")
    return f"the {Card.parse(code)} to {where}" if place else "a draw"


def sentence(event: Event, reader: Reader[Rules, View]) -> str:
    who, turned = reader.who(1), event.turned
    match event.kind:
        case Kind.MOVED if event.move == DRAW:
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
        Kind.RESTARTED: "The same cards are dealt again. Redo brings your moves back.",
        Kind.GAVE_UP: "The game is given up.",
    }.get(event.kind, "")


def advice(view: SolitaireView) -> str:
    """What the solver has to say; or else, that no useful move is left."""
    if view.game is None or (answer := view.answer) is None:
        return "Thinking…" if view.asked else _STUCK if view.is_stuck else ""
    is_hidden = view.game.stock or any(None in column for column in view.game.columns)
    peeked = " The solver saw the hidden cards." if is_hidden else ""
    if view.asked == GO_BACK:
        return f"You can win from here. Your next move was {in_words(answer.move)}."
    if answer.verdict is Verdict.UNKNOWN:
        return "The solver does not know: it found no win, and no proof that there is none."
    if answer.verdict is Verdict.LOST:
        ago = f"You could win {count(answer.back, 'move')} ago: g goes back there."
        return f"This cannot be won. {ago if answer.back else 'No win was found earlier either.'}"
    if view.asked == ASK:
        return f"Yes, this can still be won.{peeked}"
    return f"Hint: {'draw a card' if answer.move == DRAW else in_words(answer.move)}.{peeked}"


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
    """After a move it tells only of the piles that changed."""
    game, table = reader.game, reader.table
    piles = {f"Column {n}": column for n, column in enumerate(game.columns, 1)}
    piles |= {"Cells": sum(game.cells, ())} if game.cells else {"Waste": game.waste}
    piles["Foundations"] = tuple(card for pile in game.foundations for card in pile[-1:])
    sizes = {"Waste": game.in_waste, "Foundations": sum(map(len, game.foundations))}
    scene.places = [Place(n.lower(), n, sizes.get(n, len(p)), p) for n, p in piles.items()]
    scene.actions = [_moving(card, reader) for cards in piles.values() for card in cards if card]
    lines = {name: f"{name}: {_pile_in_words(cards)}." for name, cards in piles.items()}
    if not game.cells:
        scene.places.append(Place("stock", "Stock", game.stock, ()))
        scene.actions.append(reader.action("Draw", "d", DRAW, DRAW in game.moves))
        lines["Waste"] += f" Stock: {count(game.stock, 'card')}."
    now = table if isinstance(table, SolitaireView) else SolitaireView(**asdict(table))
    for seat in scene.seats:
        seat.score = f"took {minutes(now.elapsed)}"
    if events and all(event.kind in (Kind.MOVED, Kind.TIDIED) for event in events):
        changed = {f"Column {n}" for event in events for n in event.columns}
        lines = {name: lines[name] for name in lines if name in {*changed, "Cells", "Waste"}}
    scene.asides = [] if table.winners or (now.asked and not events) else [*lines.values()]
    scene.advice = advice(now)
    scene.actions.append(reader.action("Look", "l", LOOK, True))
    for key, (move, _, label) in COMMANDS.items():
        typed = move if move == GIVE_UP else key  # A stray letter must not lose a game.
        scene.actions.append(reader.action(label, typed, move, is_possible(move, now)))
    if now.asked and not now.answer:  # So that a script waits for the answer. A person need not.
        scene.actions = [replace(action, enabled=False) for action in scene.actions]


def _pile_in_words(cards: tuple[Card | None, ...]) -> str:
    hidden, shown = cards.count(None), [card for card in cards if card]
    parts = [f"{hidden} face down" if hidden else "", named(shown) if shown else ""]
    return ", then ".join(filter(None, parts)) or "empty"


def _moving(card: Card, reader: Reader[Rules, View]) -> Action:
    """With nowhere to go it is sent home, so that the table says why it cannot move."""

    def choice(move: str) -> Choice:
        top = reader.game.columns[int(place) - 1][-1:] if (place := move[3:]).isdigit() else ()
        label = _PLACES.get(place, f"the {top[0]}" if top else "an empty column")
        return Choice(label, place.lower(), move)

    moves = [move for move in reader.game.moves if move.startswith(card.code)]
    action = reader.action("Move", "", (*moves, move_for(card, HOME))[0], bool(moves), card=card)
    action.choices, action.picked = tuple(map(choice, moves)), "" if moves[1:] else action.move
    return action

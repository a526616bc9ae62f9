"""Crazy Eights in words."""

from cardgames.engine.cards import Rank, Suit
from cardgames.games.crazy_eights.rules import Event, Kind, Rules, View
from cardgames.table.messages import Update
from cardgames.table.page import Page
from cardgames.table.scene import Status, Tone
from cardgames.table.turns.view import TurnView
from cardgames.text.grammar import Subject, count
from cardgames.text.notices import tell_notice
from cardgames.text.seats import subject
from cardgames.text.turns import turn_status, turn_title

EightsView = TurnView[Rules, View]
EightsUpdate = Update[EightsView, Event]


def suit_name(suit: Suit) -> str:
    return suit.name.title()


def title(view: EightsView, address: str = "") -> str:
    target = f"first to {view.rules.first_to:,}" if view.rules.first_to else ""
    return turn_title("Crazy Eights", view, target, address)


def headline(view: EightsView, my_seat: int | None) -> Status:
    status = turn_status(view, my_seat)
    if not (view.game and 0 in view.game.held):
        return status
    who = subject(view, view.game.held.index(0) + 1, my_seat)
    hand = Status(f"{who.does('win')} the hand", Tone.WIN if who.is_me else Tone.PLAIN)
    return status if status.text else hand


def to_match(game: View) -> str:
    named = f", which names {suit_name(game.suit)}" if game.top.rank is Rank.EIGHT else ""
    return f"The top card is the {game.top}{named}."


def tell(update: EightsUpdate, my_seat: int | None) -> list[str]:
    view, event = update.view, update.event
    if update.notice:
        return list(filter(None, [tell_notice(update.notice, my_seat)]))
    if not (event and view.game):
        return []
    who = subject(view, event.seat, my_seat)
    match event.kind:
        case Kind.DEALT:
            return [f"The cards are dealt, and the {event.card} is turned up. {who.does('lead')}."]
        case Kind.PLAYED:
            return [_played(event, who, view.game)]
        case Kind.DREW:
            return [f"{who.does('draw')} {f'the {event.card}' if event.card else 'a card'}."]
        case Kind.PASSED:
            return [f"{who.does('pass', 'passes')}."]
        case Kind.RESHUFFLED:
            return ["The stock is empty, so the discards are shuffled."]
        case Kind.WENT_OUT:
            return [f"{who.does('go', 'goes')} out, for {count(event.points, 'point')}."]
    total = f", with {count(event.points, 'point')}" if view.rules.first_to else ""
    return [f"{who.does('win')} the game{total}!"]


def _played(event: Event, who: Subject, game: View) -> str:
    naming = f", naming {suit_name(event.suit)}" if event.suit else ""
    last = " One card left!" if game.held[event.seat - 1 : event.seat] == (1,) else ""
    return f"{who.does('play')} the {event.card}{naming}.{last}"


def page(rules: Rules) -> Page:
    game = (
        f"Hands go on until someone has {count(rules.first_to, 'point')}, "
        "and the lead moves on a seat each time."
        if rules.first_to
        else "A game is one hand."
    )
    return Page(
        "Crazy Eights",
        {
            "How to play": [
                "Two players get seven cards each; three or four get five. Only you see yours.",
                "On your turn, play a card of the same rank or the same suit as the top card.",
                "An 8 is wild. Play it on anything, and name the suit that must follow.",
                "Or draw one card, which ends your turn. You may draw although you could play.",
            ],
            "When the stock runs out": [
                "The discards under the top card are shuffled to make a new stock.",
                "With nothing to draw, you must play if you can. If you cannot, pass.",
            ],
            "Who wins": [
                "The first with no cards wins the hand, and scores what the others hold: "
                "50 for an 8, 10 for a picture, 1 for an ace, and the rest their number.",
                game,
            ],
        },
    )

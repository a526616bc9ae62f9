"""Crazy Eights in words."""

from cardgames.engine.cards import Rank, Suit
from cardgames.games.crazy_eights.rules import Event, Kind, Rules, View
from cardgames.table.page import Page
from cardgames.text.grammar import Subject, count
from cardgames.turns.scene import Reader

EightsReader = Reader[Rules, View]


def suit_name(suit: Suit) -> str:
    return suit.name.title()


def to_match(game: View) -> str:
    named = f", which names {suit_name(game.suit)}" if game.top.rank is Rank.EIGHT else ""
    return f"The top card is the {game.top}{named}."


def sentence(event: Event, reader: EightsReader) -> str:
    who = reader.who(event.seat)
    match event.kind:
        case Kind.DEALT:
            return f"The cards are dealt, and the {event.card} is turned up. {who.does('lead')}."
        case Kind.PLAYED:
            return _played(event, who, reader.game)
        case Kind.DREW:
            return f"{who.does('draw')} {f'the {event.card}' if event.card else 'a card'}."
        case Kind.PASSED:
            return f"{who.does('pass', 'passes')}."
        case Kind.RESHUFFLED:
            return "The stock is empty, so the discards are shuffled."
        case Kind.WENT_OUT:
            return f"{who.does('go', 'goes')} out, for {count(event.points, 'point')}."
    total = f", with {count(event.points, 'point')}" if reader.rules.first_to else ""
    return f"{who.does('win')} the game{total}!"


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
                "Two players get seven cards each; three to six get five. Only you see yours.",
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

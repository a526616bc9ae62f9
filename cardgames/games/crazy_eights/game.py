"""Crazy Eights at a table: its words, its scene and its computer."""

from collections import Counter
from random import Random

from cardgames.engine.cards import SUITS, Card, Rank, Suit
from cardgames.engine.chance import below
from cardgames.table.grammar import Subject, count, named
from cardgames.table.messages import Player
from cardgames.table.scene import (
    Action,
    Choice,
    Figure,
    Moved,
    Page,
    Place,
    Result,
    Scene,
    Status,
    Tone,
    Unit,
)
from cardgames.table.turns.entry import EASY
from cardgames.table.turns.game import TurnGame
from cardgames.table.turns.position import Position, Seen
from cardgames.table.turns.scene import Reader, rank_seats
from cardgames.table.turns.view import TurnView

from . import rules
from .entry import ENTRIES
from .rules import DRAW, PASS, Event, Kind, Rules, View, move_for, points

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


def lay_out(scene: Scene, reader: EightsReader, events: list[Event]) -> None:
    game = reader.game
    stock = Place("stock", "Stock", game.stock, (None,) if game.stock else ())
    scene.places = [stock, _discards(game), *reader.hands(game.hand, game.held)]
    scene.actions = [
        *(_play(card, reader) for card in game.hand),
        reader.action("Draw", "d", DRAW, DRAW in game.moves, place="stock"),
        reader.action("Pass", "p", PASS, PASS in game.moves),
    ]
    scene.moved = [moved for event in events if (moved := _moved(event))]
    scene.question = _question(reader) if game.moves else ""
    if game.moves and not any(map(game.moves_with, game.hand)):
        scene.status = Status(f"{scene.status.text}: no card fits", scene.status.tone)
    scene.result = _result(reader) if 0 in game.held else None
    rank_seats(scene, [-score for score in game.scores] if reader.rules.first_to else game.held)


def _discards(game: View) -> Place:
    suit, is_named = suit_name(game.suit), game.top.rank is Rank.EIGHT
    figures = [Figure("The 8 names" if is_named else "To follow", suit, Unit.SUIT, suit=game.suit)]
    if not is_named:
        figures.append(Figure("or any", game.top.rank.label, Unit.STATE))
    return Place("discards", "Discards", game.discards, (game.top,), note=suit, figures=figures)


def _play(card: Card, reader: EightsReader) -> Action:
    hand = reader.game.hand
    action = reader.action("Play", "", card.code, bool(reader.game.moves_with(card)), card=card)
    if card.rank is Rank.EIGHT:
        action.choices = tuple(
            Choice(suit_name(suit), suit.lower(), move_for(card, suit), (suit.symbol,))
            for suit in SUITS
        )
        others = [held.suit for held in hand if held.rank is not Rank.EIGHT]
        action.asks, action.usual = "Name a suit", move_for(card, max(SUITS, key=others.count))
        action.picked = move_for(card, card.suit) if hand == (card,) else ""
    return action


def _moved(event: Event) -> Moved | None:
    if event.kind is Kind.PLAYED:
        return Moved(f"hand {event.seat}", "discards")
    return Moved("stock", f"hand {event.seat}") if event.kind is Kind.DREW else None


def _question(reader: EightsReader) -> str:
    game = reader.game
    others = [
        f"{reader.who(seat)} has {count(held, 'card')}."
        for seat, held in enumerate(game.held, 1)
        if seat != reader.seat
    ]
    hand = f"You have {named(game.hand)}."
    return " ".join([*others, hand, to_match(game)])


def _result(reader: EightsReader) -> Result:
    game, winner = reader.game, reader.game.held.index(0) + 1
    who = reader.who(winner)
    figures = [Figure(who.does("score"), count(game.points, "point"), Unit.POINTS)]
    for seat, (total, held) in enumerate(zip(game.scores, game.held, strict=True), 1):
        left = f"{count(held, 'card')} left" if held else "out", Unit.CARDS
        standing = (count(total, "point"), Unit.POINTS) if reader.rules.first_to else left
        figures.append(Figure(str(reader.who(seat)), *standing, seat))
    tone = Tone.WIN if who.is_me else Tone.PLAIN
    return Result(f"{who.does('win')} the hand", tone, (winner,), figures)


_MISSES = 0.15


def computer_move(view: View) -> str:
    """Save the 8s, and keep to the longest suit."""
    plain = [card for card in view.hand if card.rank is not Rank.EIGHT]
    length = Counter(card.suit for card in plain)

    def merit(card: Card) -> tuple[int, int, int]:
        # A card whose rank is held twice is a way into another suit, so it is kept for later.
        namesakes = sum(other.rank is card.rank for other in plain)
        return length[card.suit], -namesakes, points([card])

    if playable := [card for card in plain if card.code in view.moves]:
        return max(playable, key=merit).code
    if eight := next((card for card in view.hand if card.rank is Rank.EIGHT), None):
        return move_for(eight, max(SUITS, key=length.__getitem__))
    return view.moves[0]


def easy_move(view: View, chance: Random) -> str:
    """Any card that fits, and now and then it misses one and draws."""
    plays = [move for move in view.moves if move != DRAW]
    if not plays or (DRAW in view.moves and chance.random() < _MISSES):
        return DRAW
    return plays[below(len(plays), chance)]


class CrazyEights(TurnGame[Rules, View, Event]):
    entry = ENTRIES[0]
    types = Rules, View, Event
    start = staticmethod(rules.start)
    page = staticmethod(page)
    sentence = staticmethod(sentence)
    lay_out = staticmethod(lay_out)

    def choose(self, seen: Seen[Rules, View, Event], level: str, chance: Random) -> str:
        return easy_move(seen.view, chance) if level == EASY else computer_move(seen.view)

    def score(self, view: TurnView[Rules, View], player: Player) -> str:
        if view.rules.first_to:
            return super().score(view, player)
        return count(player.wins, "win") if player.wins else ""

    def figures(self, end: Position[View, Event]) -> dict[str, object]:
        return {"winner": end.winners[0], "points": max(end.scores)} | super().figures(end)

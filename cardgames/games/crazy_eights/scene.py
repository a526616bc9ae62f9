"""A Crazy Eights table as a scene."""

from cardgames.engine.cards import SUITS, Card, Rank
from cardgames.games.crazy_eights.rules import DRAW, PASS, Event, Kind, View, move_for
from cardgames.games.crazy_eights.words import EightsReader, suit_name, to_match
from cardgames.table.scene import Action, Choice, Figure, Moved, Place, Result, Scene, Tone, Unit
from cardgames.text.grammar import count, named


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
    scene.result = _result(reader) if 0 in game.held else None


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
    figures = [Figure("This hand", count(game.points, "point"), Unit.POINTS)]
    for seat, total in enumerate(game.scores if reader.rules.first_to else (), 1):
        figures.append(Figure(str(reader.who(seat)), count(total, "point"), Unit.POINTS, seat))
    who = reader.who(winner)
    tone = Tone.WIN if who.is_me else Tone.PLAIN
    return Result(f"{who.does('win')} the hand", tone, (winner,), figures)

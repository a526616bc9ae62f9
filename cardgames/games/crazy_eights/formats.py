"""Crazy Eights on the wire and on disk. Golden files pin these."""

from typing import Annotated

from msgspec import Meta

from cardgames.engine.cards import Card
from cardgames.games.crazy_eights import rules
from cardgames.table.formats import Count, Declared
from cardgames.table.turns.formats import Seat, Types, turn_formats

Cards = Annotated[int, Meta(ge=0, le=52)]


class Rules(Declared):
    first_to: Count


class View(Declared):
    hand: Annotated[tuple[Card, ...], Meta(max_length=52)]
    moves: Annotated[tuple[str, ...], Meta(max_length=52)]
    held: tuple[Cards, ...]
    scores: tuple[Count, ...]
    top: Card
    suit: str
    stock: Cards
    discards: Cards
    points: Count = 0


class Event(Declared):
    kind: str
    seat: Seat
    card: Card | None
    suit: str | None
    points: Count


FORMATS = turn_formats(Types(Rules, View, Event), Types(rules.Rules, rules.View, rules.Event))

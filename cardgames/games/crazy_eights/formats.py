"""Crazy Eights on the wire and on disk. These were released apart from the rules' own types."""

from typing import Annotated

from msgspec import Meta

from cardgames.engine.cards import Card
from cardgames.table.formats import Count, Declared
from cardgames.table.turns.formats import Seat, Types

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


DECLARED = Types(Rules, View, Event)

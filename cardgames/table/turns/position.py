"""What the rules of a game of turns must offer, and the record that rebuilds such a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, Self, TypeVar

from cardgames.engine.cards import Card, codes, parse_cards
from cardgames.engine.chance import Chance, shuffled
from cardgames.engine.errors import IllegalMove
from cardgames.table.deals import Deals

Rules = TypeVar("Rules")

SHUFFLE = 0
"""The seat of an action that is a shuffle."""


class Event(Protocol):
    def seen_by(self, seat: int | None) -> Self:
        """Without whatever that seat, or a watcher, may not know."""


class Position(Protocol):
    """A whole game at one moment, secrets and all. It never changes: a move makes new ones.

    The rules hold no chance. When they need some, they ask for cards `to_shuffle`.
    """

    @property
    def turn(self) -> int | None:
        """The seat that must move, if any must."""

    @property
    def winner(self) -> int | None: ...

    @property
    def to_shuffle(self) -> tuple[Card, ...]:
        """Play waits for `deal` to be given these, shuffled. All 52 begin a new hand."""

    def deal(self, cards: Sequence[Card]) -> Sequence[tuple[Event, Self]]:
        """What happens, step by step: each event with the position that it leaves."""

    def play(self, seat: int, move: str) -> Sequence[tuple[Event, Self]]:
        """The same for a move. Raises `IllegalMove`, with the reason, if it is not legal."""

    def view(self, seat: int | None) -> Any:
        """What that seat, or a watcher, may know. Its `moves` are the seat's legal ones."""


Step = tuple[Event, Position]
Start = Callable[[Any, int], Position]
"""The position before the first deal, given the rules and the number of seats."""


def is_between_hands(position: Position) -> bool:
    return len(position.to_shuffle) == 52


@dataclass(slots=True)
class TurnRecord(Generic[Rules]):
    """Each action is a seat and its move, or `SHUFFLE` and the order that the cards took."""

    rules: Rules
    seats: int
    actions: list[tuple[int, str]] = field(default_factory=list)

    def rebuild(self, start: Start) -> list[Step]:
        position = start(self.rules, self.seats)
        steps: list[Step] = []
        for seat, move in self.actions:
            if seat == SHUFFLE:
                steps += position.deal(_checked_shuffle(move, position))
            else:
                steps += position.play(seat, move)
            position = steps[-1][1]
        return steps


def _checked_shuffle(order: str, position: Position) -> tuple[Card, ...]:
    cards = parse_cards(order)
    if len(cards) != len(position.to_shuffle) or set(cards) != set(position.to_shuffle):
        raise IllegalMove("Those are not the cards that were to be shuffled.")
    return cards


class GameInPlay:
    """A position that moves on, with the shuffles that it asks for and the record of it all."""

    def __init__(self, start: Start, record: TurnRecord[Any], deals: Deals) -> None:
        self.record = record
        self.position = start(record.rules, record.seats)
        self.deal_number: int | None = None
        self._deals = deals
        self._chance: Chance | None = None
        if steps := record.rebuild(start):
            self.position = steps[-1][1]

    def deal(self) -> list[Step]:
        """Begin a hand."""
        deal = self._deals.next()
        self._chance, self.deal_number = deal.chance, deal.number
        return self._note(SHUFFLE, codes(deal.cards), self.position.deal(deal.cards))

    def play(self, seat: int, move: str) -> list[Step]:
        return self._note(seat, move, self.position.play(seat, move))

    def _note(self, seat: int, move: str, steps: Sequence[Step]) -> list[Step]:
        self.record.actions.append((seat, move))
        self.position = position = steps[-1][1]
        if not position.to_shuffle or is_between_hands(position):
            return list(steps)
        if self._chance is None:  # The hand was carried on, and its number tells no more of it.
            self._chance, self.deal_number = self._deals.next().chance, None
        cards = shuffled(position.to_shuffle, self._chance)
        return [*steps, *self._note(SHUFFLE, codes(cards), position.deal(cards))]

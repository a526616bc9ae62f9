"""What a game of turns must offer a table, and the record that rebuilds such a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from random import Random
from typing import Annotated, Generic, NamedTuple, Protocol, Self, TypeVar

from msgspec import Meta, Struct

from cardgames.engine.cards import Card, codes, parse_cards
from cardgames.engine.chance import Chance, shuffled
from cardgames.engine.errors import IllegalMove
from cardgames.table.deals import Deals

Seat = Annotated[int, Meta(ge=1, le=8)]
Hands = tuple[tuple[Card, ...], ...]
SHUFFLE = 0
"""The seat of an action that is a shuffle."""


class Event(Protocol):
    def seen_by(self, seat: int | None) -> Self:
        """Without whatever that seat, or a watcher, may not know."""


class SeatView(Protocol):
    @property
    def moves(self) -> tuple[str, ...]:
        """The seat's legal ones."""


Rules = TypeVar("Rules")
View = TypeVar("View", bound=SeatView, covariant=True)
AnEvent = TypeVar("AnEvent", bound=Event)
_AnEvent = TypeVar("_AnEvent", bound=Event, covariant=True)


class Position(Protocol[View, _AnEvent]):
    """A whole game at one moment, secrets and all. It never changes: a move makes new ones.

    The rules hold no chance. When they need some, they ask for cards `to_shuffle`.
    """

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that must choose now. Several may, in any order."""

    @property
    def scores(self) -> tuple[int, ...]:
        """In seat order."""

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the game is over."""

    @property
    def is_between_hands(self) -> bool:
        """Whether the next shuffle begins a hand, for which the players must be ready."""

    @property
    def to_shuffle(self) -> tuple[Card, ...]:
        """Play waits for `deal` to be given these, shuffled. A hand begins with a whole deck."""

    def deal(self, cards: Sequence[Card]) -> Sequence[tuple[_AnEvent, Self]]:
        """What happens, step by step: each event with the position that it leaves."""

    def play(self, seat: int, move: str) -> Sequence[tuple[_AnEvent, Self]]:
        """The same for a move. Raises `IllegalMove`, with the reason, if it is not legal."""

    def view(self, seat: int | None) -> View:
        """What that seat, or a watcher, is sent."""

    def known_to(self, seat: int | None) -> object:
        """All that the seat may know, as a tuple of the position's own parts.

        The secrecy test holds what is sent to this, so do not build it from `view`.
        """


Step = tuple[AnEvent, Position[View, AnEvent]]
Steps = Sequence[Step[AnEvent, View]]


@dataclass(frozen=True, slots=True)
class Seen(Generic[Rules, View, AnEvent]):
    """All that a computer or the coach is given: a seat's view, and its events since the deal."""

    rules: Rules
    seat: int
    view: View
    events: tuple[AnEvent, ...]

    @property
    def moves(self) -> tuple[str, ...]:
        return self.view.moves


class PastChoice(NamedTuple, Generic[Rules, View, AnEvent]):
    """For a review, with the `game` and `hands` to show. No `move` is one that is not judged."""

    seen: Seen[Rules, View, AnEvent]
    move: str
    game: View
    hands: Hands


@dataclass(frozen=True, slots=True)
class Cost:
    """About how many more `points` a move costs than the best, with their standard `error`."""

    move: str
    points: float
    error: float


class TurnRecord(Struct, Generic[Rules], omit_defaults=True):
    """Each action is a seat and its move, or `SHUFFLE` and the order that the cards took.

    `figures` are what a table notes that the moves do not tell, such as the time taken.
    """

    rules: Rules
    seats: Seat
    actions: list[tuple[int, str]] = []
    figures: dict[str, int] = {}


class GameInPlay(Generic[Rules, View, AnEvent]):
    """A position that moves on, with the shuffles that it asks for and the record of it all.

    It begins by playing `record` through, and raises `IllegalMove` if that cannot be done.
    """

    def __init__(
        self,
        start: Callable[[Rules, int], Position[View, AnEvent]],
        record: TurnRecord[Rules],
        deals: Deals | None = None,
    ) -> None:
        self.record = TurnRecord(record.rules, record.seats, figures=dict(record.figures))
        self.position = start(record.rules, record.seats)
        self.steps: list[Step[AnEvent, View]] = []
        self.deal_number: int | None = None
        self._deals = deals or Deals()
        self._chance: Chance | None = None
        self._dealt_at = 0
        self._choices: dict[int, int] = {}
        """This hand's moves, by their place in the record: the number of steps before each."""
        for seat, move in record.actions:
            self.act(seat, move)

    def deal(self) -> list[Step[AnEvent, View]]:
        """Begin a hand."""
        deal = self._deals.next()
        self._chance, self.deal_number = deal.chance, deal.number
        return self.act(SHUFFLE, codes(deal.cards))

    def play(self, seat: int, move: str) -> list[Step[AnEvent, View]]:
        steps = self.act(seat, "".join(move.split()))
        while self.position.to_shuffle and not self.position.is_between_hands:
            if self._chance is None:  # The hand was carried on, and its number tells no more of it.
                self._chance, self.deal_number = self._deals.next().chance, None
            steps += self.act(SHUFFLE, codes(shuffled(self.position.to_shuffle, self._chance)))
        return steps

    def seen_by(self, seat: int, steps: int | None = None) -> Seen[Rules, View, AnEvent]:
        """Now, or after that many `steps`."""
        hand = self.steps[self._dealt_at : steps]
        events = tuple([event.seen_by(seat) for event, _ in hand])
        return Seen(self.record.rules, seat, hand[-1][1].view(seat), events)

    def choices_of(self, seat: int, but: Container[int] = ()) -> dict[int, str]:
        """Its moves in this hand, by the steps before each. Those at some places are left empty."""
        made = [(n, *self.record.actions[n], at) for n, at in self._choices.items()]
        return {at: "" if n in but else move for n, by, move, at in made if by == seat}

    def act(self, seat: int, move: str) -> list[Step[AnEvent, View]]:
        """One action of a record."""
        position = self.position
        if seat == SHUFFLE:
            steps = position.deal(_checked_shuffle(move, position.to_shuffle))
            if position.is_between_hands:
                self._dealt_at, self._choices = len(self.steps), {}
        else:
            steps = position.play(seat, move)
            self._choices[len(self.record.actions)] = len(self.steps)
        self.record.actions.append((seat, move))
        self.steps += steps
        self.position = steps[-1][1]
        return list(steps)


def _checked_shuffle(order: str, wanted: tuple[Card, ...]) -> tuple[Card, ...]:
    cards = parse_cards(order)
    if not cards or len(cards) != len(wanted) or {*cards} != {*wanted}:
        raise IllegalMove("Those are not the cards that were to be shuffled.")
    return cards


def chance_for(seen: Seen[Rules, View, AnEvent]) -> Random:
    """The same each time for the same sight, so that a deal number repeats a whole game."""
    return Random(repr(seen.view))


class Turns(ABC, Generic[Rules, View, AnEvent]):
    """`choose` and `costs` run in a thread, so they must share nothing that changes."""

    name: str
    has_coach = False

    @abstractmethod
    def start(self, rules: Rules, seats: int) -> Position[View, AnEvent]:
        """The position before the first deal."""

    @abstractmethod
    def choose(self, seen: Seen[Rules, View, AnEvent], level: str, chance: Random) -> str:
        """The computer's move. For a level that it lacks, it plays as well as it can."""

    def adviser(self, play: GameInPlay[Rules, View, AnEvent]) -> Callable[[int, str, Random], str]:
        """What gives a Python program a seat's move at a level, whenever it asks."""
        return lambda seat, level, chance: self.choose(play.seen_by(seat), level, chance)

    def costs(self, seen: Seen[Rules, View, AnEvent], chance: Random) -> list[Cost]:
        """For a game that `has_coach`: the seat's moves, best first."""
        raise NotImplementedError

    def reason(self, move: str, *sights: Seen[Rules, View, AnEvent]) -> str:
        """Why a hint is right, from the seat's sight now, and then at its last move if any."""
        return ""

    def looking_back(self, steps: Steps[AnEvent, View], at: int, seat: int) -> tuple[View, Hands]:
        """For a review: what to show of the seat's move, which is the step `at`."""
        raise NotImplementedError

    def foregone(self, position: Position[View, AnEvent]) -> int | None:
        """Once no choice matters: the seat that must take the rest, or 0 if none need."""
        return None

    def pause_after(self, event: AnEvent) -> float:
        """How long a step stays on show before the same move's next, in placement delays."""
        return 0

"""What happens in a game, and what can be seen of it. No seat knows more than another."""

from dataclasses import dataclass
from enum import StrEnum, auto

from cardgames.engine.cards import Card


class Kind(StrEnum):
    DEALT = auto()
    PLACED = auto()
    SNAPPED = auto()
    TIED = auto()
    FALSE_SNAP = auto()
    TOO_LATE = auto()
    NO_MATCH_LEFT = auto()
    RAN_OUT = auto()
    WON = auto()
    BURNT = auto()
    COLLECTED = auto()
    LEFT = auto()


@dataclass(frozen=True, slots=True)
class Claim:
    """A snap at the `card`th card of the game, `ms` after it appeared.

    The `head_start` comes off that time when claims are compared.
    """

    seat: int
    card: int
    ms: int
    head_start: int = 0

    @property
    def time(self) -> int:
        return self.ms - self.head_start


@dataclass(frozen=True, slots=True)
class Event:
    """`claims` are fastest first. `taken` is the size of a pile that `seat` took.

    So the seat of a `FALSE_SNAP` is the one that gained by it. A `BURNT` takes one card from the
    seat's stock, face down, or none if it has none.
    """

    kind: Kind
    seat: int | None = None
    card: Card | None = None
    claims: tuple[Claim, ...] = ()
    taken: int = 0

    @property
    def reactions(self) -> tuple[Claim, ...]:
        """The claims that are new in a race. Being too late repeats the winner's."""
        if self.kind is Kind.TOO_LATE:
            return self.claims[1:]
        return self.claims if self.kind in (Kind.SNAPPED, Kind.TIED) else ()


@dataclass(frozen=True, slots=True)
class Debt:
    maker: int
    payer: int
    owed: int


@dataclass(frozen=True, slots=True)
class SlapView:
    """`top` is the last three of the `pile` of placed cards, topmost last.

    `burnt` more lie under them. The `barred` seats have burnt, and so cannot snap this pile.
    `settled` is whether the match on top ended in a tie.
    """

    stocks: tuple[int, ...]
    scores: tuple[int, ...]
    pile: int
    top: tuple[Card, ...]
    placed: int
    turn: int | None
    winner: int | None
    out: tuple[int, ...] = ()
    burnt: int = 0
    barred: tuple[int, ...] = ()
    debt: Debt | None = None
    settled: bool = False

    @property
    def debt_is_due(self) -> bool:
        """Whether no more will be paid, so that the pile is the maker's unless it is snapped."""
        return self.debt is not None and not (self.debt.owed and self.stocks[self.debt.payer - 1])


Step = tuple[Event, SlapView]

"""What passes between a table and the people at it, whatever the game.

A busy server spends much of its time making and encoding these, which a Struct does fastest.
"""

from enum import StrEnum, auto

from msgspec import Struct


class Verb(StrEnum):
    """What a seat may ask of a table, besides a Blackjack move."""

    READY = auto()
    BET = auto()
    REBUY = auto()
    HURRY = auto()
    PLACE = auto()
    SNAP = auto()
    SHOWN = auto()
    PAUSE = auto()
    RESUME = auto()


class Request(Struct, gc=False):
    """A `Verb` or a Blackjack move, and the `state` of the view that it answers.

    A bet has an `amount`; a snap names a `card`, and the `ms` since it was shown.
    """

    move: str
    state: int
    amount: int = 0
    card: int = 0
    ms: int = 0


class Player(Struct, gc=False):
    """Someone in a seat. Views share these, so a change makes a new one.

    `playing` is whether they have a hand in the round on the table.
    """

    seat: int
    name: str
    connected: bool = True
    ready: bool = False
    playing: bool = False
    chips: int = 0
    bet: int = 0
    wins: int = 0
    losses: int = 0
    ties: int = 0


class News(StrEnum):
    JOINED = auto()
    LEFT = auto()
    DROPPED = auto()
    RETURNED = auto()
    READY = auto()
    BET = auto()
    REBOUGHT = auto()
    TIMED_OUT = auto()
    SAT_OUT = auto()
    CUT_CARD = auto()
    SHUFFLED = auto()
    PAUSED = auto()
    RESUMED = auto()


class Notice(Struct, gc=False):
    """Something that happened at the table rather than in the game.

    `kind` is a `News`, unless a newer server has news that is unknown here.
    """

    kind: str
    seat: int | None = None
    name: str = ""
    amount: int | None = None

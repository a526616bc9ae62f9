"""What passes between a table and the people at it, whatever the game, and its JSON.

A busy server spends much of its time making and encoding these, which a Struct does fastest.
A game's own types go on the wire and the disk as they are, and golden files pin them. So a field
that is added needs a default, and one that is renamed keeps its key: `field(name="old_name")`.
"""

from enum import StrEnum, auto
from operator import attrgetter
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from cardgames.engine.cards import Card
from cardgames.engine.errors import CardGamesError

View = TypeVar("View", bound="SeatedView", covariant=True)
Event = TypeVar("Event", covariant=True)
Record = TypeVar("Record")
Seen = TypeVar("Seen")
T = TypeVar("T")

Count = Annotated[int, msgspec.Meta(ge=0, le=10**15)]


class Command(StrEnum):
    """What a seat may ask of a table, besides its game's own moves."""

    READY = auto()
    HURRY = auto()
    SHOWN = auto()
    PAUSE = auto()
    RESUME = auto()


class Request(Struct, gc=False):
    """A `Command` or a move, and the `state` of the view that it answers.

    A move may have an `amount`. One in a race names a `card`, and the `ms` since it was shown.
    """

    move: str
    state: int
    amount: int = 0
    card: int = 0
    ms: int = 0


class Player(Struct, gc=False):
    """Someone in a seat. Views share these, so a change makes a new one.

    One who is not `connected` is away: offline, not looking, or out of time twice running.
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
    computer: bool = False


class SeatedView:
    """What every game's view has. `state` is the number that a move must name.

    The `departed` played the cards on show, and have since given up their seats.
    `awaited` are the seats that are not yet ready, while the timer runs before a deal.
    """

    __slots__ = ()
    state: int
    players: tuple[Player, ...]
    departed: tuple[Player, ...]
    awaited: tuple[int, ...]

    def player(self, seat: int | None) -> Player | None:
        return next((player for player in self.players if player.seat == seat), None)

    def leaver(self, seat: int | None) -> Player | None:
        return next((player for player in self.departed if player.seat == seat), None)

    def still_has(self, seat: int | None) -> bool:
        """Whether the cards on show in a seat belong to the one who sits there."""
        return self.player(seat) is not None and self.leaver(seat) is None


class NoticeKind(StrEnum):
    JOINED = auto()
    LEFT = auto()
    DROPPED = auto()
    RETURNED = auto()
    READY = auto()
    TIMED_OUT = auto()
    PAUSED = auto()
    RESUMED = auto()
    RENAMED = auto()
    SAT_OUT = auto()
    PLAYED_FOR = auto()
    """The next move is made at once for someone who is away."""
    STOPPED = auto()


class Notice(Struct, gc=False):
    """Something that happened at the table rather than in the game.

    `kind` is a `NoticeKind` or one of the game's own. A newer server may send others.
    `was` is a renamed player's old name, or whose cards a player who has joined takes over.
    A player who has dropped `for_good` has left, and their seat is kept until the round ends.
    """

    kind: str
    seat: int | None = None
    name: str = ""
    amount: int | None = None
    was: str = ""
    for_good: bool = False


def is_done_for(notice: Notice | None, seat: int) -> bool:
    """Whether it says that the seat's next move is the table's, and not its player's."""
    kinds = (NoticeKind.TIMED_OUT, NoticeKind.PLAYED_FOR)
    return notice is not None and notice.seat == seat and notice.kind in kinds


class Update(Struct, Generic[View, Event], gc=False):
    """What one seat may see of a table, with the event or notice that led to it."""

    view: View
    event: Event | None = None
    notice: Notice | None = None


TableUpdate = Update[SeatedView, object]
"""An update of any game, for code that needs only what all of them have."""


class StoredGame(Struct, Generic[Record, Seen]):
    """A finished game. A local one keeps its record; a remote one, the updates that it saw."""

    seat: int
    names: list[str] = []
    record: Record | None = None
    seen: list[Seen] = []


DAMAGE = (msgspec.MsgspecError, CardGamesError, LookupError)
"""What reading and rebuilding a damaged game can raise."""
encode = msgspec.json.Encoder(enc_hook=attrgetter("code")).encode


def decoder(kind: object) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=_decode_card)


def _decode_card(kind: type, code: object) -> Card:
    if kind is not Card or not isinstance(code, str):
        raise TypeError("Expected a card's code")
    return Card.parse(code)


class Format(Generic[T]):
    """A type as JSON."""

    def __init__(self, kind: type[T]) -> None:
        self._decoder: msgspec.json.Decoder[T] = decoder(kind)

    def write(self, value: T) -> bytes:
        return encode(value)

    def read(self, data: str | bytes | msgspec.Raw) -> T:
        """Raises `msgspec.MsgspecError` for anything else."""
        return self._decoder.decode(data)


class RenamedFormat(Format[StoredGame[Record, Seen]]):
    """For a kind of `StoredGame` that has keys of its own, which a plain one would not write."""

    def write(self, value: StoredGame[Record, Seen]) -> bytes:
        return encode(self._decoder.type(*msgspec.structs.astuple(value)))


class Formats(NamedTuple, Generic[Seen, T, Record]):
    """A game's: one update, a table as `Table.save` gives it, and a finished game."""

    update: Format[Seen]
    saved: Format[T]
    finished: Format[StoredGame[Record, Seen]]

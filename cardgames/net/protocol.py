"""The messages on the wire. docs/protocol.md describes them for bot writers."""

from collections.abc import Callable
from enum import StrEnum, auto
from types import UnionType
from typing import Annotated, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct

from cardgames.engine.errors import CardGamesError
from cardgames.table.messages import Count, TableUpdate, decoder
from cardgames.table.names import sanitize
from cardgames.table.options import Value
from cardgames.table.scene import Scene

VERSION = 2
LONGEST_CHAT = 200
PHRASES = ("Good game!", "Nice one!", "So close!", "Your turn", "One more?", "Back in a minute")
DEALER = "Dealer"
"""The name of a host who has the dealer's view. No guest can have it."""

T = TypeVar("T")


class Cause(StrEnum):
    """Why a connection is refused or ended."""

    MALFORMED = auto()
    PROTOCOL = auto()
    WRONG_CODE = auto()
    BAD_NAME = auto()
    FULL = auto()
    NO_NEW_TABLES = auto()
    BUSY = auto()
    TOO_FAST = auto()
    REPLACED = auto()
    CLOSED = auto()
    RESTARTING = auto()


class NetError(CardGamesError):
    """A plain sentence about what went wrong. No `cause` means that nobody answered."""

    def __init__(self, reason: str, cause: str | None = None, locked: bool = False) -> None:
        super().__init__(reason)
        self.cause, self.locked = cause, locked

    @property
    def has_a_line(self) -> bool:
        """Whether someone who was refused a seat could watch, and wait for one."""
        return self.cause == Cause.FULL and not self.locked


# What a client sends.


class Hello(Struct, tag="hello", omit_defaults=True):
    protocol: int
    code: str = ""
    name: str = ""
    token: str = ""
    watch: bool = False
    new: bool = False
    earlier: Annotated[list[str], Meta(max_length=6)] = []
    scenes: bool = False
    can_host: bool = False
    catalogue: bool = False
    views: bool = True
    away: bool = False


class Play(Struct, tag="move", omit_defaults=True):
    move: str
    state: Count
    amount: Annotated[int, Meta(ge=-(10**15), le=10**15)] = 0
    card: Count = 0
    ms: Count = 0


class Leave(Struct, tag="leave"):
    pass


class Ping(Struct, tag="ping"):
    """For a browser, whose script cannot send the WebSocket's own."""


class Carry(Struct, tag="carry"):
    """Asks for the private link that takes this person to another device."""


class Say(Struct, tag="say"):
    text: str


class Sit(Struct, tag="sit"):
    """Take a free seat, or else a place in line for one."""


class Stand(Struct, tag="stand"):
    """Give up a seat or a place in line, and watch."""


class Rename(Struct, tag="rename"):
    name: str


class Away(Struct, tag="away"):
    """The page is hidden."""


class Back(Struct, tag="back"):
    """Someone who was away is here again. Any other request says so too."""


class Start(Struct, tag="start"):
    """Deal without waiting for anyone else."""


class Fill(Struct, tag="fill"):
    """Seat a computer in each empty seat."""


class Remove(Struct, tag="remove"):
    name: str


class Next(Struct, tag="next", omit_defaults=True):
    """`table` and `options` are named as `serve` names them, with underscores for hyphens.

    With `now`, the game on the table is stopped, and is scored for nobody.
    """

    table: str
    options: dict[str, Value] = {}
    now: bool = False


class Cancel(Struct, tag="cancel"):
    """Forget the game that was to come next."""


class Lock(Struct, tag="lock"):
    """While the room is locked, only those who are already in it can come back."""

    locked: bool = True


HostRequest = Start | Fill | Remove | Next | Cancel | Lock
RoomRequest = Say | Sit | Stand | Rename | Away | Back | HostRequest


# What a server sends.


class Pong(Struct, tag="pong"):
    pass


class Welcome(Struct, tag="welcome", omit_defaults=True):
    """A client gets another whenever its game or its seat changes.

    `note` tells this person what they missed while away, or why the game has changed.
    """

    protocol: int
    game: str
    code: str
    seat: int | None
    name: str
    token: str
    note: str = ""


class Updates(Struct, tag="updates", omit_defaults=True):
    """Each update is in its game's own format. The scene is for a client that has asked."""

    updates: list[TableUpdate]
    scene: Scene | None = None


class ClientsUpdates(Struct, tag="updates"):
    """As a client reads them that draws the views itself."""

    updates: Annotated[list[msgspec.Raw], Meta(min_length=1)]


class Refused(Struct, tag="refused"):
    reason: str


class Goodbye(Struct, tag="goodbye", omit_defaults=True):
    cause: str
    reason: str
    locked: bool = False


class Renamed(Struct, tag="renamed"):
    """The answer to `Rename`, with the name that was given: it is numbered if it was taken."""

    name: str


class Chat(Struct, tag="chat"):
    name: str
    text: str


class Phase(StrEnum):
    LOBBY = auto()
    """Nobody here has been dealt in at this table yet."""
    PLAYING = auto()
    BETWEEN = auto()


class Person(Struct):
    name: str
    seat: int | None = None
    ready: bool = False
    away: bool = False
    computer: bool = False
    in_line: bool = False


class Standing(Struct):
    """`wins` has a number for each of the games."""

    name: str
    total: int
    wins: Annotated[list[int], Meta(max_length=50)]


class StandingsView(Struct):
    games: Annotated[list[str], Meta(max_length=50)]
    rows: Annotated[list[Standing], Meta(max_length=200)]
    note: str = ""


class RoomView(Struct, tag="room"):
    """`people` are in order: seats, the line, watchers. The room also remembers the `absent`.

    `free` counts the seats that could be taken now. `next` is a game that waits for this to end.
    `browser` is whether the server has the page, and so whether the room's link leads anywhere.
    The `host` may only stand in for another. `table` and `options` are this table's own, as
    `Next` takes them. Nobody is `unnamed`.
    """

    title: str
    phase: str
    seats: Annotated[int, Meta(ge=1, le=50)]
    free: int
    host: str
    people: Annotated[list[Person], Meta(max_length=200)]
    unnamed: int
    next: str
    standings: StandingsView
    phrases: Annotated[list[str], Meta(max_length=9)]
    browser: bool
    locked: bool
    stands_in_for: str
    absent: Annotated[list[str], Meta(max_length=200)]
    table: str
    options: Annotated[dict[str, Value], Meta(max_length=50)]

    @property
    def players(self) -> list[str]:
        """The people who want to play, in the order that they would get seats."""
        return [p.name for p in self.people if (p.seat or p.in_line) and not p.computer]

    def person(self, name: str) -> Person | None:
        return next((person for person in self.people if person.name == name), None)


class _AnyHello(Struct):
    """The one field that every version's hello will have."""

    protocol: int


class Decoder(Generic[T]):
    """Reads messages of `kinds`, and raises `NetError` for anything else at all."""

    def __init__(self, kinds: type[T] | UnionType) -> None:
        self._decode: Callable[[str | bytes], T] = decoder(kinds).decode

    def __call__(self, frame: str | bytes) -> T:
        try:
            return self._decode(frame)
        except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
            reason = f"That message is malformed: {sanitize(str(error), 120)}"
            raise NetError(reason, Cause.MALFORMED) from None


_Request = Play | Leave | Ping | Carry | RoomRequest
decode_request = Decoder[_Request](_Request)
_decode_version, _decode_hello = Decoder(_AnyHello), Decoder(Hello)


def decode_hello(frame: str | bytes) -> Hello:
    version = _decode_version(frame).protocol
    if version != VERSION:
        raise NetError(
            f"The server speaks protocol {VERSION} "
            f"and this client speaks {str(version)[:9]}. Update the older one.",
            Cause.PROTOCOL,
        )
    hello = _decode_hello(frame)
    hello.views |= not hello.scenes
    return hello

"""What the protocol says of the room around a table: its people, standings and chat."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct

from cardgames.table.options import Value

LONGEST_CHAT = 200
PHRASES = ("Good game!", "Nice one!", "So close!", "Your turn", "One more?", "Back in a minute")
DEALER = "Dealer"
"""The name of a host who has the dealer's view. No guest can have it."""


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
    pass


class Fill(Struct, tag="fill"):
    pass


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

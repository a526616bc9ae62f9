"""The formats of a game of turns, around the three types that are the game's own."""

from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from msgspec import Meta

from cardgames.table import messages
from cardgames.table.formats import Count, Declared, Format, Formats, Notice, Player
from cardgames.table.turns.entry import NORMAL
from cardgames.table.turns.position import TurnRecord
from cardgames.table.turns.view import SavedTurns, TurnView

R = TypeVar("R")
V = TypeVar("V")
E = TypeVar("E")

Seat = Annotated[int, Meta(ge=1, le=8)]


class Cost(Declared):
    move: str
    points: float
    error: float


class Advice(Declared, Generic[V]):
    costs: tuple[Cost, ...]
    game: V | None
    played: str
    page: Count
    pages: Count


class View(Declared, Generic[R, V]):
    state: int
    rules: R
    seats: Seat
    players: tuple[Player, ...]
    game: V | None
    turn: Seat | None
    winner: Seat | None
    waiting: bool
    seconds: Count | None
    deal: int | None
    departed: tuple[Player, ...] = ()
    awaited: tuple[int, ...] = ()
    to_move: tuple[Seat, ...] = ()
    winners: tuple[Seat, ...] = ()
    scores: tuple[int, ...] = ()
    hints: bool = False
    advice: Advice[V] | None = None


class Update(Declared, Generic[R, V, E]):
    view: View[R, V]
    event: E | None = None
    notice: Notice | None = None


class Record(Declared, Generic[R]):
    rules: R
    seats: Seat
    actions: list[tuple[int, str]]


class Setup(Declared, Generic[R]):
    rules: R
    seats: Seat
    delay_ms: Count
    turn_seconds: Count
    level: str = NORMAL
    hints: bool = False
    names: tuple[str, ...] = ()


class Saved(Declared, Generic[R], omit_defaults=True):
    setup: Setup[R]
    players: tuple[Player, ...]
    computers: tuple[Player, ...]
    gone: tuple[Seat, ...]
    record: Record[R] | None
    deal: int | None
    played_for: tuple[int, ...] = ()


class Finished(Declared, Generic[R, V, E]):
    seat: Seat
    names: list[str]
    record: Record[R] | None
    seen: list[Update[R, V, E]]


class Types(NamedTuple):
    rules: Any
    view: Any
    event: Any


def turn_formats(declared: Types, own: Types) -> Formats[Any, Any, Any]:
    # These types are put together as the program runs, which a type checker cannot follow.
    generic: Any = (Update, Saved, Finished, messages.Update, messages.StoredGame)
    update, saved, finished, own_update, own_finished = generic
    own_generic: Any = (TurnView, SavedTurns, TurnRecord)
    own_view, own_saved, own_record = own_generic
    one_update = own_update[own_view[own.rules, own.view], own.event]
    return Formats(
        Format(update[*declared], one_update),
        Format(saved[declared.rules], own_saved[own.rules]),
        Format(finished[*declared], own_finished[own_record[own.rules], one_update]),
    )

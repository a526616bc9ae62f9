"""The slap games on the wire and on disk. Golden files pin these."""

from typing import Annotated, Literal

from msgspec import Meta, field

from cardgames.engine.cards import Card
from cardgames.table.formats import Count, Declared, Format, Formats, Notice, Player
from cardgames.table.messages import StoredGame

from .rules import SlapRecord
from .view import SavedSlap, SlapUpdate


class Rules(Declared):
    sandwiches: bool
    first_to: int
    game: Literal["snap", "slapjack", "ratscrew"] = "snap"
    seats: Annotated[int, Meta(ge=2, le=6)] = 2
    doubles: bool = True


class Claim(Declared):
    seat: int
    card: int
    ms: int
    head_start: int = 0


class Event(Declared):
    kind: str
    seat: int | None
    card: Card | None
    claims: tuple[Claim, ...]
    taken: int


class Debt(Declared):
    maker: int
    payer: int
    owed: int


class Game(Declared):
    stocks: tuple[int, ...]
    scores: tuple[int, ...]
    pile: int
    top: tuple[Card, ...]
    placed: int
    turn: int | None
    winner: int | None
    out: tuple[int, ...] = ()
    burnt: Count = 0
    barred: tuple[int, ...] = ()
    debt: Debt | None = None
    settled: bool = False


class Drill(Declared):
    matches: int
    times: tuple[int, ...]
    false_snaps: int


class View(Declared):
    state: int
    rules: Rules
    players: tuple[Player, ...]
    game: Game | None
    paused: bool
    deal: int | None
    head_start_ms: int
    pings: tuple[Count | None, ...]
    drill: Drill | None
    may_resume: tuple[int, ...] | None = None
    seconds: Count | None = None
    computers: tuple[int, ...] = ()
    departed: tuple[Player, ...] = ()
    awaited: tuple[int, ...] = ()
    paused_by: tuple[int, ...] = ()
    last_race: Event | None = None
    may_not_pause: tuple[int, ...] = ()


class Update(Declared):
    view: View
    event: Event | None = None
    notice: Notice | None = None


class Action(Declared, omit_defaults=True):
    at: int
    seat: int | None
    cards: str
    claims: tuple[Claim, ...]
    move: str = ""


class Record(Declared):
    rules: Rules
    actions: list[Action]


class Setup(Declared):
    rules: Rules
    delay_ms: int
    head_start_ms: int = 0
    online: bool = False
    turn_seconds: Annotated[int, Meta(ge=1, le=3600)] = 30


class Saved(Declared, omit_defaults=True):
    setup: Setup
    players: tuple[Player, ...]
    record: Record | None
    deal: int | None
    computers: tuple[Player, ...] = ()


class Finished(Declared, omit_defaults=True):
    seat: int
    names: list[str] = []
    record: Record | None = field(default=None, name="snap")
    seen: list[Update] = field(default=[], name="snap_seen")


FORMATS = Formats(
    Format(Update, SlapUpdate),
    Format(Saved, SavedSlap),
    Format(Finished, StoredGame[SlapRecord, SlapUpdate]),
)

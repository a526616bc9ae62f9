"""Snap on the wire, in both protocols, and on disk. Golden files pin these."""

from msgspec import field

from cardgames.engine.cards import Card
from cardgames.games.slap.rules import SnapRecord
from cardgames.games.slap.table.view import SavedSnap, SnapUpdate
from cardgames.table.formats import Count, Declared, Format, Formats, Notice, Player
from cardgames.table.messages import StoredGame


class Rules(Declared):
    sandwiches: bool
    first_to: int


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


class Game(Declared):
    stocks: tuple[int, int]
    scores: tuple[int, int]
    pile: int
    top: tuple[Card, ...]
    placed: int
    turn: int | None
    winner: int | None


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
    pings: tuple[Count | None, Count | None]
    drill: Drill | None
    may_resume: tuple[int, ...] | None = None


class Update(Declared):
    view: View
    event: Event | None = None
    notice: Notice | None = None


class Action(Declared):
    at: int
    seat: int | None
    cards: str
    claims: tuple[Claim, ...]


class Record(Declared):
    rules: Rules
    actions: list[Action]


class Setup(Declared):
    rules: Rules
    delay_ms: int
    head_start_ms: int = 0
    online: bool = False


class Saved(Declared):
    setup: Setup
    players: tuple[Player, ...]
    record: Record | None
    deal: int | None


class Finished(Declared, omit_defaults=True):
    seat: int
    names: list[str] = []
    record: Record | None = field(default=None, name="snap")
    seen: list[Update] = field(default=[], name="snap_seen")


FORMATS = Formats(
    Format(Update, SnapUpdate),
    Format(Saved, SavedSnap),
    Format(Finished, StoredGame[SnapRecord, SnapUpdate]),
)

"""Blackjack on the wire and on disk. Golden files pin these."""

from msgspec import field

from cardgames.engine.cards import Card
from cardgames.table.formats import Count, Declared, Format, Formats, Notice, Player
from cardgames.table.messages import StoredGame

from .rules.record import RoundRecord
from .view import BlackjackUpdate, SavedBlackjack


class House(Declared):
    decks: int
    soft17: str
    pays: str
    double: str
    das: bool
    max_hands: int
    resplit_aces: bool
    surrender: bool
    hole_card: bool
    penetration: int
    min_bet: int
    max_bet: int


class Hand(Declared):
    seat: int | None
    cards: tuple[Card | None, ...]
    total: int | None
    soft: bool
    bet: int
    outcome: str | None
    net: int


class Purse(Declared):
    seat: int
    chips: int
    insurance: int
    net: int


class Round(Declared):
    hands: tuple[Hand, ...]
    dealer: Hand
    turn: int | None
    moves: tuple[str, ...]
    purses: tuple[Purse, ...]
    cards_left: int
    over: bool


class View(Declared):
    state: int
    phase: str
    variant: str
    rules: House | None
    seats: int
    players: tuple[Player, ...]
    round: Round | None
    cards_left: int
    dealer_wins: int
    seconds: Count | None
    deal: int | None
    coach: bool = False
    first_seat: Count = 1
    departed: tuple[Player, ...] = ()
    awaited: tuple[int, ...] = ()


class Event(Declared):
    kind: str
    hand: int | None
    card: Card | None
    reason: str | None
    amount: int | None


class Update(Declared):
    view: View
    event: Event | None = None
    notice: Notice | None = None


class Stake(Declared):
    seat: int
    bet: int
    bankroll: int


class Record(Declared):
    variant: str
    stakes: list[Stake]
    shoe: str
    dealt: int
    refill: str
    rules: House | None
    stick: int
    moves: list[tuple[int, str, int]]


class Setup(Declared):
    variant: str
    rules: House | None
    seats: int
    delay_ms: int
    turn_seconds: int
    bankroll: int | None
    coach: bool = False


class Shoe(Declared):
    order: str
    dealt: int
    number: int | None
    last: Record | None
    open: bool


class Saved(Declared, omit_defaults=True):
    setup: Setup
    players: tuple[Player, ...]
    shoe: Shoe
    dealer_wins: int
    leader: int
    computers: tuple[Player, ...] = ()
    aids: dict[str, str] = {}


class Finished(Declared, omit_defaults=True):
    seat: int
    names: list[str] = []
    record: Record | None = field(default=None, name="round")
    seen: list[Update] = field(default=[], name="round_seen")


FORMATS = Formats(
    Format(Update, BlackjackUpdate, are_alike=True),
    Format(Saved, SavedBlackjack),
    Format(Finished, StoredGame[RoundRecord, BlackjackUpdate]),
)

"""How a Blackjack table is set up and put away, and what the people at it are told."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto

import msgspec

from cardgames.engine.cards import Card, parse_cards
from cardgames.engine.errors import BadValue
from cardgames.engine.money import CHIP, FRESH_BANKROLL, chips
from cardgames.table import messages
from cardgames.table.clock import DEFAULT_DELAY_MS
from cardgames.table.grammar import count
from cardgames.table.options import Option

from .rules.events import Event, HandView, Move, Purse, RoundView, Variant
from .rules.house import MOST_SHOWDOWN_SEATS, HouseRules, decks_of
from .rules.record import RoundRecord

MY_SEAT = 1
NAMES = {2: "Ada", 3: "Bo", 4: "Cy", 5: "Dee", 6: "Eli"}
"""The other players at a local table, by seat. Short names fit a full table on a small screen."""
MOST_BETS = 9
"""What one round can stake: four doubled hands, and insurance."""
DISCARDS: Option[tuple[Card, ...]] = Option("discards", (), parse_cards, "The cards seen so far.")

# Requests that only a local Casino table takes.
SIT_OUT = "sit-out"
"""Deal a round to the others alone."""
AID = "aid:"
"""As in "aid:count=asked": remember how the player is being helped."""
PACE = "pace"
SPEEDS = (1, 2, 4, 8)
"""The amounts of `PACE`, which divide the placement delay."""


class BetCommand(StrEnum):
    BET = auto()
    REBUY = auto()


class DealerNotice(StrEnum):
    BET = auto()
    REBOUGHT = auto()
    CUT_CARD = auto()
    SHUFFLED = auto()


@dataclass(frozen=True, slots=True)
class BlackjackSetup:
    """Only a Casino table has `rules`. A table with no `turn_seconds` waits for ever."""

    variant: Variant
    rules: HouseRules | None = None
    seats: int = 1
    delay_ms: int = DEFAULT_DELAY_MS
    turn_seconds: int = 0
    bankroll: int | None = None
    coach: bool = False

    def __post_init__(self) -> None:
        most = self.rules.most_seats if self.rules else MOST_SHOWDOWN_SEATS
        if not 1 <= self.seats <= most:
            why = ": two for each deck, and six in all" if self.rules else ""
            raise BadValue(f"This table seats 1 to {most}, not {self.seats}{why}.")
        if self.rules and self.rules.is_broke(self.fresh_bankroll):
            raise BadValue(
                f"A bankroll of {chips(self.fresh_bankroll)} is under "
                f"the minimum bet of {self.rules.min_bet:,}."
            )

    @property
    def fresh_bankroll(self) -> int:
        """By default enough for at least ten minimum bets."""
        if self.rules is None:
            return 0
        usual = max(FRESH_BANKROLL, 10 * self.rules.min_bet) * CHIP
        return usual if self.bankroll is None else self.bankroll


def seats_of(others: int) -> range:
    """In order of play, which ends with `MY_SEAT`."""
    return range(MY_SEAT + 1, MY_SEAT + 1 + others)


def check_room(others: int, rules: HouseRules) -> None:
    if others >= (seats := rules.most_seats):
        raise BadValue(
            f"A table of {count(rules.decks, 'deck')} has {seats} seats, so there can "
            f"be at most {count(seats - 1, 'other player')}, not {others}."
        )


def going_round(seats: Iterable[int], first: int) -> list[int]:
    return sorted(seats, key=lambda seat: (seat < first, seat))


class Phase(StrEnum):
    WAITING = auto()
    DEALING = auto()
    DECIDING = auto()


class TableView(msgspec.Struct, messages.SeatedView, gc=False):
    """Between rounds, `round` is the last one played.

    `seconds` is what is left on the timer, if one runs. `deal` is the number of the last
    deck or shoe that was finished with. `coach` is whether a host allows one.
    Casino play goes round from `first_seat`, which is 1 at every table that is on the wire.
    """

    state: int
    phase: Phase
    variant: Variant
    rules: HouseRules | None
    seats: int
    players: tuple[messages.Player, ...]
    round: RoundView | None
    cards_left: int
    dealer_wins: int = 0
    seconds: messages.Count | None = None
    deal: int | None = None
    coach: bool = False
    first_seat: messages.Count = 1
    departed: tuple[messages.Player, ...] = ()
    awaited: tuple[int, ...] = ()

    @property
    def discards(self) -> int:
        """The cards in a Casino table's tray. A round's cards join them when it ends."""
        live = self.round if self.phase is not Phase.WAITING else None
        on_table = sum(len(hand.cards) for hand in (*live.hands, live.dealer)) if live else 0
        return max(0, decks_of(self.rules) * 52 - self.cards_left - on_table)

    def hands(self, seat: int | None) -> list[HandView]:
        player = self.player(seat)
        if not (self.round and player and player.playing):
            return []
        return [hand for hand in self.round.hands if hand.seat == seat]

    def moves(self, seat: int | None) -> tuple[Move, ...]:
        return self.round.moves if self.round and self.round.seat_to_move == seat else ()

    def may_start(self, seat: int | None) -> bool:
        """Whether the table waits for this seat to bet or to ask to be dealt in."""
        player = self.player(seat)
        return self.phase is Phase.WAITING and player is not None and not player.ready

    def purse(self, player: messages.Player) -> Purse | None:
        purses = self.round.purses if self.round and player.playing else ()
        return next((purse for purse in purses if purse.seat == player.seat), None)

    def chips(self, player: messages.Player) -> int:
        """A player's chips, less any that are on the table."""
        purse = self.purse(player)
        return (
            purse.chips if purse and self.phase is not Phase.WAITING else player.chips - player.bet
        )

    def is_broke(self, player: messages.Player) -> bool:
        return self.rules is not None and self.rules.is_broke(player.chips)


BlackjackUpdate = messages.Update[TableView, Event]


@dataclass(slots=True)
class SavedShoe:
    """`last` is the latest round. While that is `open` it has the shoe, and `order` is empty."""

    order: str
    dealt: int
    number: int | None
    last: RoundRecord | None
    open: bool


@dataclass(slots=True)
class SavedBlackjack:
    """An open round's result is not yet in the players' chips and scores.

    `aids` are a local player's coach, count, system and yardstick, by name.
    """

    setup: BlackjackSetup
    players: tuple[messages.Player, ...]
    shoe: SavedShoe
    dealer_wins: int
    leader: int
    computers: tuple[messages.Player, ...] = ()
    aids: dict[str, str] = field(default_factory=dict)


class StoredRound(messages.StoredGame[RoundRecord, BlackjackUpdate], omit_defaults=True):
    """Read by any other keys, the games in people's histories would be empty, with no error."""

    record: RoundRecord | None = msgspec.field(default=None, name="round")
    seen: list[BlackjackUpdate] = msgspec.field(default=[], name="round_seen")


FORMATS = messages.Formats(
    messages.Format(BlackjackUpdate),
    messages.Format(SavedBlackjack),
    messages.RenamedFormat(StoredRound),
)

"""How a table of turns is set up, what the people at it are told, and how it is put away."""

from dataclasses import dataclass
from typing import Generic

from msgspec import Struct

from cardgames.table.messages import Count, Player, SeatedView, Update

from .entry import NORMAL
from .position import AnEvent, Cost, Hands, Rules, Seat, SeatView, TurnRecord, View

HINT, REVIEW, UNCOVER = "hint", "review", "uncover"
"""What a seat may ask of a table of turns, besides being ready and its game's own moves."""


@dataclass(frozen=True, slots=True)
class TurnSetup(Generic[Rules]):
    """A table with no `turn_seconds` is local, and waits for ever.

    `level` is the computers'. `names` are those of the people who share its keyboard, if any do.
    """

    rules: Rules
    seats: Seat
    delay_ms: Count
    turn_seconds: Count
    level: str = NORMAL
    hints: bool = False
    names: tuple[str, ...] = ()


class Advice(Struct, Generic[View]):
    """The `costs` of a seat's moves, best first: now for a hint, or earlier in a review.

    A review has `pages`, one for each of the seat's moves, with the `game` and all the `hands`.
    Only a page with a mistake has costs, and the move that was `played`.
    """

    costs: tuple[Cost, ...]
    game: View | None = None
    played: str = ""
    page: Count = 0
    pages: Count = 0
    hands: Hands = ()
    mistakes: tuple[Count, ...] = ()
    """The pages that have one."""
    reason: str = ""


class TurnView(Struct, SeatedView, Generic[Rules, View]):
    """`game` is the rules' own view for this seat, and None before the first deal.

    The table is `waiting` for its players to be ready before each game and each hand.
    `deal` is the number of a hand that is over. One that is `foregone` is being played out by the
    table: that is the seat that must take the rest, or 0.
    """

    state: int
    rules: Rules
    seats: Seat
    players: tuple[Player, ...]
    game: View | None = None
    turn: Seat | None = None
    winner: Seat | None = None
    waiting: bool = True
    seconds: Count | None = None
    deal: int | None = None
    departed: tuple[Player, ...] = ()
    awaited: tuple[int, ...] = ()
    to_move: tuple[Seat, ...] = ()
    winners: tuple[Seat, ...] = ()
    scores: tuple[int, ...] = ()
    hints: bool = False
    advice: Advice[View] | None = None
    foregone: int | None = None

    def __post_init__(self) -> None:
        """Release 1.1.0 stored only the first of each list, and the scores only in the `game`."""
        self.scores = self.scores or getattr(self.game, "scores", ())
        self.to_move = self.to_move or ((self.turn,) if self.turn else ())
        self.winners = self.winners or ((self.winner,) if self.winner else ())
        self.turn, self.winner = next(iter(self.to_move), None), next(iter(self.winners), None)

    @property
    def holder(self) -> int | None:
        return None

    @property
    def covered(self) -> bool:
        return False

    def dealt_in(self, seat: int | None) -> Player | None:
        """Who played the game on the table from that seat, unless they have left it since."""
        player = self.player(seat)
        return player if player and player.playing else None

    def may_start(self, seat: int | None) -> bool:
        player = self.player(seat)
        return self.waiting and player is not None and not player.ready


class SharedView(TurnView[Rules, View]):
    """The keyboard is with the seat `holder`, whose hand may be `covered`. It is never sent."""

    holder: int = 1
    covered: bool = True


TurnUpdate = Update[TurnView[Rules, View], AnEvent]
AnyTurnView = TurnView[object, SeatView]
"""For a screen that serves every game of turns."""


@dataclass(slots=True)
class SavedTurns(Generic[Rules]):
    """`players` are the people. The computer plays out the cards of any who have `gone`."""

    setup: TurnSetup[Rules]
    players: tuple[Player, ...]
    computers: tuple[Player, ...]
    gone: tuple[Seat, ...]
    record: TurnRecord[Rules] | None
    deal: int | None
    played_for: tuple[int, ...] = ()
    """The places in the record of this hand's moves that were not a person's own."""

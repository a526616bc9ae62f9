"""How a table of turns is set up, what the people at it are told, and how it is put away."""

from dataclasses import dataclass
from typing import Generic

from msgspec import Struct

from cardgames.table.messages import Player, SeatedView, Update
from cardgames.table.turns.entry import NORMAL
from cardgames.table.turns.position import AnEvent, Cost, Rules, TurnRecord, View

HINT, REVIEW, UNCOVER = "hint", "review", "uncover"
"""What a seat may ask of a table of turns, besides being ready and its game's own moves."""


@dataclass(frozen=True, slots=True)
class TurnSetup(Generic[Rules]):
    """A table with no `turn_seconds` is local, and waits for ever.

    `level` is the computers'. `names` are those of the people who share its keyboard, if any do.
    """

    rules: Rules
    seats: int
    delay_ms: int
    turn_seconds: int
    level: str = NORMAL
    hints: bool = False
    names: tuple[str, ...] = ()


class Advice(Struct, Generic[View]):
    """The `costs` of a seat's moves, best first: now for a hint, or earlier in a review.

    A review has `pages`, each with the `game` as the seat saw it, and the move that was `played`.
    One that found no mistake has no costs.
    """

    costs: tuple[Cost, ...]
    game: View | None = None
    played: str = ""
    page: int = 0
    pages: int = 0


class TurnView(Struct, SeatedView, Generic[Rules, View]):
    """`game` is the rules' own view for this seat, and None before the first deal.

    The table is `waiting` for its players to be ready before each game and each hand.
    `deal` is the number of a hand that is over. A shared keyboard is with the seat `holder`,
    whose hand may be `covered`.
    """

    state: int
    rules: Rules
    seats: int
    players: tuple[Player, ...]
    game: View | None = None
    turn: int | None = None
    winner: int | None = None
    waiting: bool = True
    seconds: int | None = None
    deal: int | None = None
    departed: tuple[Player, ...] = ()
    awaited: tuple[int, ...] = ()
    to_move: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    hints: bool = False
    advice: Advice[View] | None = None
    holder: int | None = None
    covered: bool = False

    def __post_init__(self) -> None:
        """Release 1.1.0 sends and reads only one `turn` and one `winner`."""
        self.to_move = self.to_move or ((self.turn,) if self.turn else ())
        self.winners = self.winners or ((self.winner,) if self.winner else ())
        self.turn, self.winner = next(iter(self.to_move), None), next(iter(self.winners), None)

    def dealt_in(self, seat: int | None) -> Player | None:
        """Who played the game on the table from that seat, unless they have left it since."""
        player = self.player(seat)
        return player if player and player.playing else None

    def may_start(self, seat: int | None) -> bool:
        player = self.player(seat)
        return self.waiting and player is not None and not player.ready


TurnUpdate = Update[TurnView[Rules, View], AnEvent]


@dataclass(slots=True)
class SavedTurns(Generic[Rules]):
    """`players` are the people. Only release 1.1.0 kept seats for people who had `gone`."""

    setup: TurnSetup[Rules]
    players: tuple[Player, ...]
    computers: tuple[Player, ...]
    gone: tuple[int, ...]
    record: TurnRecord[Rules] | None
    deal: int | None
    played_for: tuple[int, ...] = ()
    """The places in the record of this hand's moves that were not a person's own."""

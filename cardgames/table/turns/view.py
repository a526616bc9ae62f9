"""How a table of turns is set up, what the people at it are told, and how it is put away."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from msgspec import Struct

from cardgames.table.messages import Player, SeatedView
from cardgames.table.turns.position import Rules, TurnRecord

View = TypeVar("View")


@dataclass(frozen=True, slots=True)
class TurnSetup(Generic[Rules]):
    """A table with no `turn_seconds` is for one person, and waits for ever."""

    rules: Rules
    seats: int
    delay_ms: int
    turn_seconds: int


class TurnView(Struct, SeatedView, Generic[Rules, View]):
    """`game` is the rules' own view for this seat, and None before the first deal.

    The table is `waiting` for its players to be ready before each game and each hand.
    `deal` is the number of a hand that is over.
    """

    state: int
    rules: Rules
    seats: int
    players: tuple[Player, ...]
    game: View | None
    turn: int | None
    winner: int | None
    waiting: bool
    seconds: int | None = None
    deal: int | None = None
    departed: tuple[Player, ...] = ()
    awaited: tuple[int, ...] = ()

    def dealt_in(self, seat: int | None) -> Player | None:
        """Who played the game on the table from that seat, unless they have left it since."""
        player = self.player(seat)
        return player if player and player.playing else None

    def may_start(self, seat: int | None) -> bool:
        player = self.player(seat)
        return self.waiting and player is not None and not player.ready


@dataclass(slots=True)
class SavedTurns(Generic[Rules]):
    """`players` are the people. Only release 1.1.0 kept seats for people who had `gone`."""

    setup: TurnSetup[Rules]
    players: tuple[Player, ...]
    computers: tuple[Player, ...]
    gone: tuple[int, ...]
    record: TurnRecord[Rules] | None
    deal: int | None

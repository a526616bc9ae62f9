"""How a slap table is set up, and what the people at it are told."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated

import msgspec

from cardgames.table import messages
from cardgames.table.clock import DEFAULT_DELAY_MS
from cardgames.table.options import TURN_SECONDS

from .matches import FEWEST_SEATS, SlapRules
from .rules import Event, SlapRecord, SlapView

BARRED = "barred"
"""The kind of notice for a snap that comes to nothing, because its seat has burnt."""


class SlapCommand(StrEnum):
    PLACE = auto()
    SNAP = auto()


@dataclass(frozen=True, slots=True)
class SlapSetup:
    """Seat 1 has the head start. The players at an `online` table are a network away.

    Only they are timed: after `turn_seconds` the game goes on without them.
    """

    rules: SlapRules = field(default_factory=SlapRules)
    delay_ms: int = DEFAULT_DELAY_MS
    head_start_ms: int = 0
    online: bool = False
    turn_seconds: Annotated[int, msgspec.Meta(ge=1, le=3600)] = TURN_SECONDS.default


@dataclass(slots=True)
class SavedSlap:
    """A slap table, as it is put away. `deal` is the number of the deck in play."""

    setup: SlapSetup
    players: tuple[messages.Player, ...]
    record: SlapRecord | None
    deal: int | None
    computers: tuple[messages.Player, ...] = ()


@dataclass(frozen=True, slots=True)
class DrillView:
    matches: int
    times: tuple[int, ...] = ()
    false_snaps: int = 0

    @property
    def is_over(self) -> bool:
        return len(self.times) >= self.matches


@dataclass(slots=True)
class TableView(messages.SeatedView):
    """`game` is None until the seats are taken, and has no `top` while `paused`.

    `deal` is the number of the last deck that was finished with. `pings` are round trips in ms.
    """

    state: int
    rules: SlapRules
    players: tuple[messages.Player, ...]
    game: SlapView | None
    paused: bool = False
    deal: int | None = None
    head_start_ms: int = 0
    pings: tuple[messages.Count | None, ...] = ()
    drill: DrillView | None = None
    may_resume: tuple[int, ...] | None = None
    """The seats that can lift a pause. Stored views may not say."""
    seconds: messages.Count | None = None
    """Until a card is placed for its player, a match is a tie, or anyone may lift the pause."""
    computers: tuple[int, ...] = ()
    departed: tuple[messages.Player, ...] = ()
    awaited: tuple[int, ...] = ()
    paused_by: tuple[int, ...] = ()
    may_not_pause: tuple[int, ...] = ()
    last_race: Event | None = None
    """The last snap of this game, or the last pile taken, with everyone who was heard."""

    @property
    def in_play(self) -> bool:
        return self.game is not None and self.game.winner is None

    @property
    def anyone_may_resume(self) -> bool:
        """Whether a pause at a server has lasted a turn's time, or its makers have left."""
        is_stale = self.seconds is None or not self.paused_by
        return self.paused and is_stale and len(self.may_resume or ()) > 1

    @property
    def people_are_out(self) -> bool:
        """Whether only computers play on, so that the rest can be skipped."""
        if not (self.game and self.game.turn):
            return False
        return {*self.game.out, *self.computers} >= set(self.rules.seat_numbers)

    @property
    def may_get_ready(self) -> bool:
        """Before a first game. Two-seat Snap needs no asking, unless its other player is away."""
        return self.rules.seats > FEWEST_SEATS or len(self.players) == FEWEST_SEATS

    @property
    def seats_dealt_in(self) -> list[int]:
        """The rules treat a seat that was empty at the deal as out, but nobody is shown it."""
        return sorted({player.seat for player in (*self.players, *self.departed) if player.playing})

    def is_ready(self, seat: int | None) -> bool:
        player = self.player(seat)
        return player is not None and player.ready

    def ping(self, seat: int) -> int | None:
        return self.pings[seat - 1] if seat <= len(self.pings) else None


SlapUpdate = messages.Update[TableView, Event]


class StoredSlap(messages.StoredGame[SlapRecord, SlapUpdate], omit_defaults=True):
    """Read by any other keys, the games in people's histories would be empty, with no error."""

    record: SlapRecord | None = msgspec.field(default=None, name="snap")
    seen: list[SlapUpdate] = msgspec.field(default=[], name="snap_seen")


FORMATS = messages.Formats(
    messages.Format(SlapUpdate), messages.Format(SavedSlap), messages.RenamedFormat(StoredSlap)
)

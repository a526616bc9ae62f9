"""How a Snap table is set up, and what the people at it are told."""

from dataclasses import dataclass, field

from cardgames.engine.snap import Event, SnapRecord, SnapRules, SnapView
from cardgames.tables.clock import DEFAULT_DELAY_MS
from cardgames.tables.messages import Notice, Player


@dataclass(frozen=True, slots=True)
class SnapSetup:
    """Seat 1 has the head start. The players at an `online` table are a network away."""

    rules: SnapRules = field(default_factory=SnapRules)
    delay_ms: int = DEFAULT_DELAY_MS
    head_start_ms: int = 0
    online: bool = False


@dataclass(slots=True)
class SavedSnap:
    """A Snap table, as it is put away. `deal` is the number of the deck in play."""

    setup: SnapSetup
    players: tuple[Player, ...]
    record: SnapRecord | None
    deal: int | None

    def checked(self) -> "SavedSnap":
        """Raise an error if its cards or moves make no sense."""
        if self.record:
            self.record.rebuild()
        return self


@dataclass(frozen=True, slots=True)
class DrillView:
    matches: int
    times: tuple[int, ...] = ()
    false_snaps: int = 0

    @property
    def is_over(self) -> bool:
        return len(self.times) >= self.matches


@dataclass(slots=True)
class TableView:
    """`game` is None until both seats are taken, and has no `top` while `paused`.

    `deal` is the number of the last deck that was finished with. `pings` are round trips in ms.
    """

    state: int
    rules: SnapRules
    players: tuple[Player, ...]
    game: SnapView | None
    paused: bool = False
    deal: int | None = None
    head_start_ms: int = 0
    pings: tuple[int | None, int | None] = (None, None)
    drill: DrillView | None = None

    def player(self, seat: int | None) -> Player | None:
        return next((player for player in self.players if player.seat == seat), None)

    @property
    def in_play(self) -> bool:
        return self.game is not None and self.game.winner is None


@dataclass(slots=True)
class Update:
    view: TableView
    event: Event | None = None
    notice: Notice | None = None

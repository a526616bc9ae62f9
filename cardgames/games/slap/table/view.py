"""How a Snap table is set up, and what the people at it are told."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from cardgames.games.slap.rules import Event, SnapRecord, SnapRules, SnapView
from cardgames.table.clock import DEFAULT_DELAY_MS
from cardgames.table.messages import Player, SeatedView, Update


class SlapCommand(StrEnum):
    PLACE = auto()
    SNAP = auto()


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


@dataclass(frozen=True, slots=True)
class DrillView:
    matches: int
    times: tuple[int, ...] = ()
    false_snaps: int = 0

    @property
    def is_over(self) -> bool:
        return len(self.times) >= self.matches


@dataclass(slots=True)
class TableView(SeatedView):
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
    may_resume: tuple[int, ...] | None = None
    """The seats that can lift a pause. An older server does not say."""

    @property
    def in_play(self) -> bool:
        return self.game is not None and self.game.winner is None


SnapUpdate = Update[TableView, Event]

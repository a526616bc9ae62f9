"""How a Snap table is set up, and what the people at it are told."""

from dataclasses import dataclass, field

from cardgames.engine.snap import Event, SnapRecord, SnapRules, SnapView
from cardgames.tables.messages import Notice, Player
from cardgames.tables.table import DEFAULT_DELAY_MS


@dataclass(frozen=True, slots=True)
class SnapSetup:
    rules: SnapRules = field(default_factory=SnapRules)
    delay_ms: int = DEFAULT_DELAY_MS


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


@dataclass(slots=True)
class TableView:
    """`game` is None until both seats are taken, and has no `top` while `paused`.

    `deal` is the number of the last deck that was finished with.
    """

    state: int
    rules: SnapRules
    players: tuple[Player, ...]
    game: SnapView | None
    paused: bool = False
    deal: int | None = None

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

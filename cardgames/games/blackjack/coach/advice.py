"""What the coach is asked, and what it answers."""

from dataclasses import dataclass
from enum import StrEnum

from cardgames.engine.errors import BadValue, quoted
from cardgames.games.blackjack.coach.values import CasinoRules, letter, total_of
from cardgames.games.blackjack.rules.events import Move
from cardgames.games.blackjack.rules.systems import HI_LO, SYSTEMS


class Yardstick(StrEnum):
    BASIC = "basic"
    HI_LO = "hi-lo"
    OWN = "own"
    EXACT = "exact"


@dataclass(frozen=True, slots=True)
class Spot:
    """A decision, as its seat sees it. Cards are point values.

    `seen` is every other card that the seat has seen from this shoe, and `hands` is how
    many hands the seat holds. `system` names the one of `SYSTEMS` that the seat counts by.
    """

    table: CasinoRules
    hand: tuple[int, ...]
    upcard: int
    moves: tuple[Move, ...]
    seen: tuple[int, ...] = ()
    hands: int = 1
    system: str = HI_LO.name

    def __post_init__(self) -> None:
        if self.system not in SYSTEMS:  # Spots are read back from the history.
            raise BadValue(f"There is no counting system called {quoted(self.system)}.")

    @property
    def row(self) -> str:
        """Its row of the chart, such as H16, S18 or P8; or "insurance"."""
        if Move.DECLINE in self.moves:
            return "insurance"
        total, soft = total_of(self.hand)
        return f"P{letter(self.hand[0])}" if Move.SPLIT in self.moves else total_row(total, soft)


def total_row(total: int, soft: bool) -> str:
    return f"{'S' if soft else 'H'}{total}"


@dataclass(frozen=True, slots=True)
class Odds:
    """Each move's expected gain for each chip bet.

    Rounds in which the shoe would run out count as ties; `runs_out` is their greatest chance.
    """

    values: dict[Move, float]
    bust: float = 0.0
    dealer_natural: float = 0.0
    runs_out: float = 0.0

    @property
    def best(self) -> Move:
        return max(self.values, key=self.values.__getitem__)


@dataclass(frozen=True, slots=True)
class Advice:
    """`move` is the yardstick's, which now and then is not quite `odds.best`.

    `true_count` is the count of the spot's system, which for KO is a running count.
    """

    odds: Odds
    move: Move
    yardstick: Yardstick = Yardstick.EXACT
    true_count: int | None = None

    def cost(self, played: Move) -> float:
        """For each chip bet. The yardstick's move, and any that is as good, costs nothing."""
        cost = self.odds.values[self.move] - self.odds.values[played]
        return cost if cost > 1e-9 else 0.0

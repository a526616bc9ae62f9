"""All that it takes to rebuild a game at any point."""

from dataclasses import dataclass, field

from cardgames.games.slap.rules.events import Claim
from cardgames.games.slap.rules.matches import SlapRules

COLLECT, LEAVE, TIE = "collect", "leave", "tie"


@dataclass(frozen=True, slots=True)
class Action:
    """A named `move`, a deal (`cards`), a snap (`claims`) or else a card placed by `seat`.

    It came `at` ms into the game.
    """

    at: int
    seat: int | None = None
    cards: str = ""
    claims: tuple[Claim, ...] = ()
    move: str = ""


@dataclass(slots=True)
class SlapRecord:
    """Actions are only ever added."""

    rules: SlapRules
    actions: list[Action] = field(default_factory=list)

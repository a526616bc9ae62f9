"""The index plays that were found, and the few of them that are played by."""

from typing import NamedTuple

from cardgames.games.blackjack.coach.strategy import Index, Indices, Plays
from cardgames.games.blackjack.rules.events import Move

LEARNT = 22
"""As many as are published for Hi-Lo. Insurance is one of them."""
USUAL_SPREAD = 8


class Play(NamedTuple):
    """`worth` is its gain over the chart, in least bets for each 100 rounds at the usual spread."""

    row: str
    upcard: int
    rule: Index
    worth: float


class Found(NamedTuple):
    """`plays` has the one that is worth most first."""

    plays: list[Play]
    insurance: int
    insurance_worth: float

    def best(self) -> Indices:
        plays: Plays = {}
        for row, upcard, index, _ in self.plays:
            if len(plays) < LEARNT - 1:
                plays.setdefault((row, upcard, Move.SURRENDER in index[1:]), index)
        return Indices(plays, self.insurance)

"""The index plays that were found, the few that are played by, and both as a table of words."""

import textwrap
from typing import NamedTuple

from ..rules.events import Move
from ..rules.systems import System
from .advice import ACE, letter
from .strategy import Index, Indices, Plays
from .words import ORDER_OF_MOVES, count_name, signed

LEARNT = 22
"""As many as are published for Hi-Lo. Insurance is one of them."""
USUAL_SPREAD = 8
HEADINGS = ("Hand", "Vs", "Index", "From it", "Below")
Row = tuple[str, str, str, str, str]
_COLUMNS = "{:>3}  {:<10} {:<6} {:>5}  {:<12} {:<10} {:>7}"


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

    def best(self, most: int = LEARNT - 1) -> Indices:
        plays: Plays = {}
        for row, upcard, index, _ in self.plays:
            if len(plays) < most:
                plays.setdefault((row, upcard, Move.SURRENDER in index[1:]), index)
        return Indices(plays, self.insurance)


def index_rows(indices: Indices) -> list[Row]:
    """Under `HEADINGS`: insurance, and then the plays in their own order."""
    plays = [_play_row(row, upcard, index) for (row, upcard, _), index in indices.plays.items()]
    return [_insurance_row(indices.insurance), *plays]


def listing(found: Found, system: System) -> list[str]:
    """Each play that is worth something, numbered from the one that is worth most."""
    rows = [(found.insurance_worth, _insurance_row(found.insurance))]
    rows += [(play.worth, _play_row(play.row, play.upcard, play.rule)) for play in found.plays]
    rows = sorted((row for row in rows if round(row[0], 4)), key=lambda row: -row[0])
    lines = [_COLUMNS.format(n, *row, f"{worth:.4f}") for n, (worth, row) in enumerate(rows, 1)]
    return [
        f"An index is a {count_name(system)} in {system.title}.",
        _COLUMNS.format("", "Hand", "Upcard", "Index", "At or above", "Below", "Worth"),
        *lines,
        ORDER_OF_MOVES,
        f"Worth: the gain over the chart, in least bets per 100 rounds, betting 1-{USUAL_SPREAD}.",
        f"--strategy own plays by insurance and the best {LEARNT - 1} others.",
    ]


def differences(found: Found, taught: Indices) -> list[str]:
    """Where the published indices, which a learner is drilled on, are not those that were found."""
    exact = {row[:2] + row[3:]: row[2] for row in index_rows(found.best(len(found.plays)))}
    differing = [
        f"{hand} against {upcard}, {move} from {index}"
        for hand, upcard, index, move, below in index_rows(taught)
        if exact.get((hand, upcard, move, below), index) != index
    ]
    opening = "These are worked out for the rules. The trainer's published indices differ for"
    return textwrap.wrap(f"{opening}: {'; '.join(differing)}.", 79) if differing else []


def _insurance_row(start: int) -> Row:
    return "Insurance", letter(ACE), signed(start), "insure", "decline"


def _play_row(row: str, upcard: int, index: Index) -> Row:
    kind, which = row[0], row[1:]
    hand = {"H": f"Hard {which}", "S": f"Soft {which}", "P": f"Pair {which},{which}"}[kind]
    return hand, letter(upcard), signed(index.start), index.move.value, index.otherwise.value

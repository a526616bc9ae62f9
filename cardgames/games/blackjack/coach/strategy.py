"""Playing by a chart, and by the count."""

from collections.abc import Callable
from typing import NamedTuple

from ..rules.events import Move
from ..rules.systems import HI_LO, System
from .advice import ACE, TEN, VALUES, letter, total_row

Chart = dict[str, dict[int, str]]
"""By row and upcard: H, S or P; or D or R, and in lower case what to do if that is not allowed."""
ROWS = (
    *(f"H{total}" for total in range(5, 22)),
    *(f"S{total}" for total in range(13, 22)),
    *(f"P{letter(value)}" for value in VALUES),
)
MOVES = {"H": Move.HIT, "S": Move.STAND, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}
BASIC, PUBLISHED, OWN = STRATEGIES = ("basic", "hi-lo", "own")
"""The chart alone; with Hi-Lo's published indices; or with those worked out for the table."""
CODES = {move: code for code, move in MOVES.items()}
INSURE_FROM = 3


def counting_strategy(system: System, asked: str) -> str:
    """Whose indices a counter plays by. Only Hi-Lo has published ones."""
    return OWN if asked == OWN or system != HI_LO else PUBLISHED


class Index(NamedTuple):
    """From this count up, play `move`; below it, `otherwise`."""

    start: int
    move: Move
    otherwise: Move

    def at(self, count: int) -> Move:
        return self.move if count >= self.start else self.otherwise

    def overrule(self, codes: str, count: int) -> str:
        """Change the chart's moves, in capitals. A split or a double that is not at issue stays."""
        both = CODES[self.move] + CODES[self.otherwise]
        kept = "" if "P" in both else "P" if "D" in both else "PD"
        chosen = both if count >= self.start else both[::-1]
        # Only a double may be barred, and so needs something to fall back on.
        chosen = chosen.replace("P", "") + "H" if chosen[0] == "D" else chosen[0]
        return "".join(code for code in codes if code in kept) + chosen


Plays = dict[tuple[str, int, bool], Index]
"""By row, upcard, and whether the index is for surrender."""


class Indices(NamedTuple):
    """How the count overrules the chart. Insure from the count `insurance` up."""

    plays: Plays
    insurance: int


def _indices(move: Move, otherwise: Move, *plays: tuple[str, int, int]) -> Plays:
    return {(row, up, move is Move.SURRENDER): Index(n, move, otherwise) for row, up, n in plays}


# Don Schlesinger's "Illustrious 18" (with insurance) and "Fab 4".
INDICES: Plays = {
    **_indices(Move.STAND, Move.HIT, ("H16", 9, 5), ("H16", TEN, 0), ("H15", TEN, 4)),
    **_indices(Move.STAND, Move.HIT, ("H13", 2, -1), ("H13", 3, -2), ("H12", 2, 3), ("H12", 3, 2)),
    **_indices(Move.STAND, Move.HIT, ("H12", 4, 0), ("H12", 5, -2), ("H12", 6, -1)),
    **_indices(Move.DOUBLE, Move.HIT, ("H11", ACE, 1), ("H10", TEN, 4), ("H10", ACE, 4)),
    **_indices(Move.DOUBLE, Move.HIT, ("H9", 2, 1), ("H9", 7, 3)),
    **_indices(Move.SPLIT, Move.STAND, ("PT", 5, 5), ("PT", 6, 4)),
    **_indices(Move.SURRENDER, Move.HIT, ("H15", 9, 2), ("H15", TEN, 0), ("H15", ACE, 1)),
    **_indices(Move.SURRENDER, Move.HIT, ("H14", TEN, 3)),
}


class Strategy:
    """`cell` looks up the chart. With `indices`, the count can overrule it."""

    def __init__(self, cell: Callable[[str, int], str], indices: Indices | None = None) -> None:
        self._cell, self._indices = cell, indices

    @classmethod
    def of(cls, chart: Chart, indices: Indices | None = None) -> "Strategy":
        return cls(lambda row, upcard: chart[row][upcard], indices)

    def insures(self, count: int) -> bool:
        return self._indices is not None and count >= self._indices.insurance

    def move(
        self,
        total: int,
        soft: bool,
        pair: int,
        upcard: int,
        allows: Callable[[Move], bool],
        count: int,
    ) -> Move:
        """`pair` is the value of a pair that may be split, or else 0."""
        row = total_row(total, soft)
        if pair:
            action = self._cell(f"P{letter(pair)}", upcard)
        else:  # A pair of 2s or aces that may not be split is below the chart.
            action = "H" if row in ("H4", "S12") else self._cell(row, upcard)
        if self._indices:
            action = self._by_count(action, row, pair, upcard, count)
        for code in action.upper():
            if allows(MOVES[code]):
                return MOVES[code]
        return Move.STAND

    def _by_count(self, action: str, row: str, pair: int, upcard: int, count: int) -> str:
        """Surrender is considered first, then a split, then the rest.

        A pair that is not split follows the indices of its total, unless it has its own.
        """
        plays, codes = self._indices.plays if self._indices else {}, action.upper()
        own = f"P{letter(pair)}" if pair else row
        rest = codes.removeprefix("R")
        if index := plays.get((own, upcard, False)):
            rest = index.overrule(rest, count)
        if pair and "P" not in rest and (not index or Move.SPLIT in index[1:]):
            index = plays.get((row, upcard, False))
            rest = index.overrule(rest, count) if index else rest
        index = plays.get((own, upcard, True))
        if index is None and "P" not in rest:
            index = plays.get((row, upcard, True))
        surrenders = index.at(count) is Move.SURRENDER if index else codes[0] == "R"
        return "R" + rest if surrenders else rest

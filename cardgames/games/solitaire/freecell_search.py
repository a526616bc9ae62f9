"""The search for a win at FreeCell.

It leaves out nothing that could win: only the order of the columns and of the cells, and
whatever might be done before sending a safe card home.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import accumulate, pairwise

from cardgames.engine.cards import SUITS

from .rules import Layout, highest_safe_rank
from .search import CARDS, NUMBER, TO_CELL, TO_COLUMN, TO_HOME, Budget, GaveUp, Step, best_first

Heights = tuple[int, ...]
Position = tuple[Heights, bytes, tuple[bytes, ...]]
"""The foundations' heights, the cards in cells, and the columns; the last two sorted."""
Weights = tuple[float, float, float, float, float, float]
"""What each of these counts: a card not home, one above a lower one, one of those that heads a
run, a full cell, a column in use, and a card above one that a foundation takes next."""

# One way of judging positions now and then leads far astray, where another wins at once.
# Each pass has its weights, its positions, and whether it is wide.
_QUICK_PASSES: tuple[tuple[Weights, int, bool], ...] = (
    ((1, 1, 2, 1.5, 1.5, 0.5), 3000, False),
    ((2, 0, 4, 3, 3, 1), 3000, False),
    ((2, 1, 1, 4, 4, 0), 15_000, True),
    ((1, 2, 1, 2, 2, 0.5), 10_000, True),
)
_LAST_PASS: Weights = (1, 1, 2, 5, 5, 0.5)

_SUIT = [SUITS.index(card.suit) for card in CARDS]
_ONE = [bytes([card]) for card in range(len(CARDS))]


def winning_line(layout: Layout, budget: Budget) -> list[Step] | None:
    columns = [bytes(NUMBER[card] for card in column) for column in layout.columns]
    cells = bytes(sorted(NUMBER[card] for cell in layout.cells for card in cell))
    start = _settled(tuple(map(len, layout.foundations)), cells, columns)
    for weights, positions, wide in _QUICK_PASSES:
        with suppress(GaveUp):
            distance = partial(_distance, weights)
            return best_first(start, _steps_from, distance, budget, positions, wide)
    distance = partial(_distance, _LAST_PASS)
    return best_first(start, _steps_from, distance, budget, budget.positions, wide=True)


@lru_cache(maxsize=1024)
def _next_home(heights: Heights) -> tuple[bytes, bytes]:
    """The cards that the foundations take next, and those of them that are safe."""
    cards = bytes(n for n, suit in enumerate(_SUIT) if n // 4 == heights[suit])
    return cards, bytes(n for n in cards if n // 4 < highest_safe_rank(_SUIT[n], heights))


def _raised(heights: Heights, card: int) -> Heights:
    suit = _SUIT[card]
    return (*heights[:suit], heights[suit] + 1, *heights[suit + 1 :])


def _settled(heights: Heights, cells: bytes, columns: list[bytes]) -> Position:
    """The position once every safe card has gone home."""
    safe = _next_home(heights)[1]
    for at, column in enumerate(columns):
        if column and column[-1] in safe:
            columns[at] = column[:-1]
            return _settled(_raised(heights, column[-1]), cells, columns)
    for card in cells:
        if card in safe:
            return _settled(_raised(heights, card), cells.replace(_ONE[card], b""), columns)
    columns.sort()
    return heights, cells, tuple(columns)


def _steps_from(position: Position) -> Iterator[tuple[Step, Position]]:
    heights, cells, columns = position
    next_home = _next_home(heights)[0]
    empty = columns.count(b"")
    longest = (5 - len(cells)) << empty
    takers: dict[int, tuple[int, ...]] = {}  # For each pair of twins, the columns that take them.
    for at in range(empty, len(columns)):
        twins = (columns[at][-1] >> 1) - 2
        takers[twins] = (*takers.get(twins, ()), at)
    runs = [(_ONE[card], -1) for card in cells]
    runs += [(run, at) for at in range(empty, len(columns)) for run in _runs(columns[at])[:longest]]
    for run, source in runs:
        card, is_single = run[0], len(run) == 1
        targets = takers.get(card >> 1, ())
        if empty and len(run) <= longest // 2:
            targets += (0,)  # Sorting puts an empty column first.
        rest, held = list(columns), cells
        if source < 0:
            held = cells.replace(run, b"")
        else:
            rest[source] = rest[source][: -len(run)]
        if is_single and card in next_home:
            yield (card, TO_HOME), _settled(_raised(heights, card), held, rest.copy())
        for target in targets:
            built, under = rest.copy(), columns[target]
            built[target] += run
            yield (card, under[-1] if under else TO_COLUMN), _settled(heights, held, built)
        if is_single and source >= 0 and len(cells) < 4:
            yield (card, TO_CELL), _settled(heights, bytes(sorted(cells + run)), rest)


@lru_cache(maxsize=4096)
def _runs(column: bytes) -> tuple[bytes, ...]:
    """The runs at the top of a column, from the shortest."""
    at = len(column) - 1
    while at and column[at - 1] >> 1 == (column[at] >> 1) + 2:
        at -= 1
    return tuple(column[start:] for start in reversed(range(at, len(column))))


@lru_cache(maxsize=4096)
def _disorder(column: bytes) -> tuple[int, int]:
    """How many cards lie above a lower one, and how many of those head a run."""
    lowest = accumulate((card // 4 for card in column), min)
    above = [(a, b) for (a, b), low in zip(pairwise(column), lowest, strict=False) if b // 4 > low]
    return len(above), sum(a >> 1 != (b >> 1) + 2 for a, b in above)


def _distance(weights: Weights, position: Position) -> float:
    heights, cells, columns = position
    left, blocking, breaks, full_cell, full_column, burying = weights
    blockers, heads = map(sum, zip(*map(_disorder, columns), strict=True))
    row = b"\xff".join(columns) + b"\xff"
    buried = 0
    for card in _next_home(heights)[0]:
        if (at := row.find(card)) >= 0:
            buried += row.find(255, at) - at - 1
    return (
        left * (52 - sum(heights))
        + blocking * blockers
        + breaks * heads
        + full_cell * len(cells)
        + full_column * (len(columns) - columns.count(b""))
        + burying * buried
    )

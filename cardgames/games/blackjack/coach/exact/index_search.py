"""Find the count at which each move overtakes the rest, and which published indices hold.

A shoe's **tilt** is how far its cards' average tag has fallen, in standard deviations of a tag.
A true count is nearly a tilt by another name. A running count is a mild tilt early in the shoe
and a steep one late, so every count is treated as a mixture of tilts, over all depths.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from ...rules.events import Move
from ...rules.house import HouseRules
from ...rules.systems import HI_LO, System
from ..advice import ACE, TEN, VALUES, letter, playing_rules, shoe_without, spot_for, total_row
from ..indices import USUAL_SPREAD, Found, Play
from ..strategy import CODES, INDICES, INSURE_FROM, Chart, Index, Indices, Plays
from . import hands
from .hands import Floats, Ints, Start, tree_from
from .odds import SURRENDER, odds
from .solver import Solution, split_values

TILTS = np.linspace(-0.45, 0.45, 37)
"""Out to about 20 either way, in Hi-Lo's true counts."""
_ON_SHOW = 3  # The player's two cards and the upcard.
_RARE = 0.0005
_MOST_DEPTHS = 48
ORDER = (Move.SURRENDER, Move.SPLIT, Move.DOUBLE, Move.STAND, Move.HIT)
"""The order in which a player considers them."""
BARRED = -9.0
"""The value of a move that is not allowed: worse than any that is."""
_SOLVED = np.linspace(-0.3, 0.3, 7)  # Values are nearly straight in between, and solving is slow.
_MOST_CARDS = 6  # Longer hands are many, and hardly ever held.
HANDS = np.flatnonzero((hands.SIZE >= 2) & (hands.SIZE <= _MOST_CARDS) & (hands.TOTAL < 21))
_ROUNDS = 100
_ROUNDING = 1e-12
_HARDLY_EVER = 0.05
_CONTRADICTS = 0.01


def between(points: Floats, grid: Floats) -> Floats:
    """By point, the weights on an even grid that draw a straight line through the nearest two."""
    place = (points - grid[0]) / (grid[1] - grid[0])
    left, rows = place.astype(int).clip(0, len(grid) - 2), np.arange(len(points))
    weights = np.zeros((len(points), len(grid)))
    weights[rows, left], weights[rows, left + 1] = left + 1 - place, place - left
    return weights


class CountTilts:
    """`all` are those that a decision can be made at, and `usual` those that come up."""

    def __init__(self, rules: HouseRules, system: System) -> None:
        self._system, self._full = system, np.array(shoe_without(rules, []), dtype=float)
        self._cards = 52 * rules.decks
        self.tags = np.array(system.tags)
        self._mean = system.imbalance / 52
        self._deviation = np.average((self.tags - self._mean) ** 2, weights=self._full) ** 0.5
        self._unseen, self._running, self._share = self._before_the_deal(rules)
        counts = self._count(self._running, self._unseen)
        bets = [system.like_hi_lo(count, rules.decks) for count in counts.tolist()]
        self._bet = np.clip(bets, 1, USUAL_SPREAD)
        self.all = range(counts.min(), counts.max() + 1)
        so_far = np.bincount(counts - self.all[0], self._share).cumsum()
        lowest, highest = so_far.searchsorted([_RARE, 1 - _RARE])
        self.usual = self.all[lowest : highest + 1]
        self.mixture = cache(self._mixture)
        self.shoes = np.array([self.shoe(tilt) for tilt in TILTS]).T
        """By value and `TILTS`."""

    def shoe(self, tilt: float) -> Floats:
        """Of full size, as a random part of a shoe deals just as the whole does."""
        shoe: Floats = self._full * (1 - tilt * (self.tags - self._mean) / self._deviation)
        return shoe

    def _mixture(self, shown: int) -> Floats:
        """The share of rounds, by the count once tags worth `shown` are dealt, and by `TILTS`.

        It is given twice: plain, and times the usual bet, which is made before those cards.
        """
        running, unseen = self._running + shown, self._unseen - _ON_SHOW
        rows = (self._count(running, unseen) - self.all[0]).clip(0, len(self.all) - 1)
        # The full shoe that, less those cards, has the same average tag as the unseen ones.
        tags = (self._system.imbalance - running) / unseen * (self._cards - _ON_SHOW) + shown
        tilts = (self._mean - tags / self._cards) / self._deviation
        shares = between(tilts.clip(TILTS[0], TILTS[-1]), TILTS) * self._share[:, None]
        cells = (rows[:, None] * len(TILTS) + np.arange(len(TILTS))).ravel()
        both = [
            np.bincount(cells, each.ravel(), len(self.all) * len(TILTS))
            for each in (shares, shares * self._bet[:, None])
        ]
        return np.array(both, dtype=float).reshape(2, -1, len(TILTS))

    def _count(self, running: Ints, unseen: Ints) -> Ints:
        return running * 52 // unseen if self._system.has_true_count else running

    def _before_the_deal(self, rules: HouseRules) -> tuple[Ints, Ints, Floats]:
        """Each number of cards unseen and running count, with its share by the bell curve."""
        cut = max(rules.cut, self._cards // 4)  # With less, there are too few counts to compare.
        depths = np.unique(np.linspace(0, cut - 1, _MOST_DEPTHS).round().astype(int))[:, None]
        spread = self._deviation * np.sqrt(depths * (self._cards - depths) / (self._cards - 1))
        sums = np.arange(-self._cards, self._cards)
        away = (sums - depths * self._mean) / np.maximum(spread, 1e-9)
        share = np.exp(-(away**2) / 2) * (abs(away) < 5)
        share /= share.sum(axis=1, keepdims=True) * len(depths)
        at, of = share.nonzero()
        running = self._system.start(rules.decks) + sums[of]
        return self._cards - depths[at, 0], running, share[at, of]


class Tilted(NamedTuple):
    """By `HANDS` and `TILTS`. `values` is first by `ORDER`, and in the terms of `Solution`."""

    chances: Floats
    values: Floats


def tilted(rules: HouseRules, counts: CountTilts, upcard: int) -> Tilted:
    solved = [_solve(rules, counts.shoe(tilt), upcard) for tilt in _SOLVED]
    chances, values = (np.stack(each, axis=-1) for each in zip(*solved, strict=True))
    spread = between(TILTS, _SOLVED).T
    # A hand that one of the shoes lacks the cards for has no value there to draw a line through.
    dealable = ~np.isnan(values).any(axis=(0, 2))
    chances = (chances @ spread).clip(0) * dealable[:, None]
    values = np.nan_to_num(values) @ spread
    _add_resplits(rules, counts, values)
    return Tilted(chances, values)


def _add_resplits(rules: HouseRules, counts: CountTilts, values: Floats) -> None:
    """Each resplit gains about what the first split does. Solving them would double the time."""
    _, split, _, stand, hit = values
    for pair, cards in zip(VALUES, counts.shoes, strict=True):
        if pair != ACE or rules.resplit_aces:
            at = HANDS.searchsorted(hands.row_of([pair] * 2))
            unsplit = stand[at] if pair == ACE else np.maximum(stand[at], hit[at])
            again = (cards - 2).clip(0) / (counts.shoes.sum(axis=0) - 3)
            third = 1 - (1 - again) ** 2
            fourth = third - 2 * again * (1 - again) ** 3
            split[at] += sum([third, fourth][: rules.max_hands - 2]) * (split[at] - unsplit).clip(0)


def _solve(rules: HouseRules, full: Floats, upcard: int) -> tuple[Floats, Floats]:
    left = full - (np.array(VALUES) == upcard)
    shoe = tuple(np.maximum(left, 2).round(9).tolist())  # Every pair can still be dealt.
    tree = tree_from(shoe, Start())
    solution = Solution(rules, upcard, shoe, tree)
    values = _values(rules, upcard, shoe, solution)
    solution.hits &= values[:, :-1].argmax(axis=0) == ORDER.index(Move.HIT)
    chances = np.append(solution.reached(always_draws=2), 0) * full[upcard - VALUES[0]] / full.sum()
    values[:, -1] = np.nan
    nodes = tree.node[0, HANDS]
    return chances[nodes], values[:, nodes]


def _values(rules: HouseRules, upcard: int, shoe: tuple[float, ...], solution: Solution) -> Floats:
    values = np.full((len(ORDER), len(solution.stand)), BARRED)
    surrender, split, double, stand, hit = values
    stand[:], hit[:], node_of = solution.stand, solution.hit, solution.tree.node_of
    for two in combinations_with_replacement(VALUES, 2):
        node, moves = node_of(two), spot_for(rules, two, upcard).moves
        if Move.DOUBLE in moves:
            double[node] = solution.double[node]
        if Move.SURRENDER in moves:
            surrender[node] = SURRENDER * solution.goes_on[node]
    for pair, value in split_values(rules, upcard, shoe, dict.fromkeys(VALUES, 0), 2).items():
        split[node_of([pair] * 2)] = value
    return values


def find(rules: HouseRules, system: System, chart: Chart) -> Found:
    counts = CountTilts(rules, system)
    plays = [play for upcard in VALUES for play in _plays(rules, counts, chart, upcard)]
    return Found(sorted(plays, key=lambda play: -play.worth), *_insurance(counts))


@cache
def _rows() -> dict[str, Ints]:
    """Where each row of the chart has its hands, in `HANDS`."""

    def row_of(hand: int) -> str:
        if hands.SIZE[hand] == hands.CARDS[hand].max() == 2:
            return f"P{letter(VALUES[hands.CARDS[hand].argmax()])}"
        return total_row(hands.TOTAL[hand], hands.SOFT[hand])

    rows = np.array([row_of(hand) for hand in HANDS.tolist()])
    return {row: np.flatnonzero(rows == row) for row in sorted(set(rows.tolist()))}


def _plays(rules: HouseRules, counts: CountTilts, chart: Chart, upcard: int) -> Iterator[Play]:
    chances, values = tilted(rules, counts, upcard)
    shown = hands.CARDS[HANDS] @ counts.tags + counts.tags[upcard - VALUES[0]]
    best = values.argmax(axis=0)
    for place, move in enumerate(ORDER[:-1]):
        # A hand faces this choice only if no move that is considered earlier is its best.
        faces = chances * (best >= place) * (values[place] > BARRED / 2)
        for row, these in _rows().items():
            if (held := these[faces[these].any(axis=1)]).size:
                sums = _by_count(counts, shown[held], faces[held] * values[place:, held])
                found = _index(counts, place, sums, CODES[move] in chart[row][upcard].upper())
                if found and _is_faced(counts, found[0], shown[held], faces[held], chances[held]):
                    yield Play(row, upcard, *found)


def _is_faced(
    counts: CountTilts, index: Index, shown: Ints, faces: Floats, chances: Floats
) -> bool:
    """It is no index if, just above or below it, the hand is hardly ever left with this choice."""
    start = counts.all.index(index.start)
    sums = _by_count(counts, shown, np.array([faces, chances]))[0]
    sides = (sums[:start][-2:].sum(axis=0), sums[start:][:2].sum(axis=0))
    return all(faced >= _HARDLY_EVER * held for faced, held in sides)


def _by_count(counts: CountTilts, shown: Ints, gains: Floats) -> Floats:
    """From gains by move, hand and tilt, to their sums by count and move: plain, and as bet."""
    each = [
        counts.mixture(tags) @ gains[:, shown == tags].sum(axis=1).T for tags in set(shown.tolist())
    ]
    sums: Floats = np.sum(each, axis=0)
    return sums


def _index(
    counts: CountTilts, place: int, sums: Floats, by_chart: bool
) -> tuple[Index, float] | None:
    """The index of the first move of `sums` against the best of the rest, and its worth."""
    gain, as_bet = sums[..., 0] - sums[..., 1:].max(axis=-1)
    way = max((1, -1), key=lambda way: _from_each(way * gain).max() - max(0, way * gain.sum()))
    start = int(_from_each(way * gain).argmax())
    above, below = way * gain[start:].sum(), -way * gain[:start].sum()
    if min(above, below) < _ROUNDING or counts.all[start] not in counts.usual[1:]:
        return None
    plays = (np.arange(len(gain)) >= start) == (way > 0)
    near = sums[0, max(0, start - 2) : start + 2, 1:].sum(axis=0)
    moves = (ORDER[place], ORDER[place + 1 + int(near.argmax())])[::way]
    worth = float(as_bet @ (plays.astype(float) - by_chart))
    return Index(counts.all[start], *moves), _ROUNDS * max(0.0, worth)


def _from_each(gain: Floats) -> Floats:
    """The gain from each count up. Its peak is the index, even if the sign wavers near it."""
    return gain[::-1].cumsum()[::-1]


def _insurance(counts: CountTilts) -> tuple[int, float]:
    """The side bet is half the bet, at 2 to 1, whatever two cards are held."""
    shoes = counts.shoes
    first, second = np.indices((len(VALUES), len(VALUES))).reshape(2, -1)
    ten, ace, cards = TEN - VALUES[0], ACE - VALUES[0], shoes[:, 0].sum()
    firsts = shoes[first] - (first == ace)[:, None]
    seconds = shoes[second] - (second == ace)[:, None] - (second == first)[:, None]
    chances = shoes[ace] * firsts * seconds.clip(0) / (cards * (cards - 1) * (cards - 2))
    tens = shoes[ten] - (first == ten)[:, None] - (second == ten)[:, None]
    gains = chances * (3 * tens / (cards - 3) - 1) / 2
    shown = counts.tags[first] + counts.tags[second] + counts.tags[ace]
    gain, as_bet = _by_count(counts, shown, gains[None])[..., 0]
    start = int(_from_each(gain).argmax())
    return counts.all[start], _ROUNDS * float(as_bet[start:].sum())


def fitting_indices(rules: HouseRules) -> Indices:
    """The indices were found for a shoe whose dealer peeks and stands on soft 17."""
    if rules.decks >= 4 and rules.soft17 == "stand" and rules.hole_card:
        return Indices(INDICES, INSURE_FROM)
    return Indices(_uncontradicted(playing_rules(rules)), INSURE_FROM)


@lru_cache(maxsize=8)
def _uncontradicted(table: HouseRules | None) -> Plays:
    return {key: index for key, index in INDICES.items() if _holds(table, key[0], key[1], index)}


def typical_hand(row: str) -> tuple[int, int]:
    total = 20 if row == "PT" else int(row[1:])
    return (TEN, total - TEN) if total > 11 else (total - 4, 4)


def _holds(table: HouseRules | None, row: str, upcard: int, index: Index) -> bool:
    """Try the index on a typical shoe at its own count, and at the count below."""
    spot = spot_for(table, typical_hand(row), upcard)
    if index.move not in spot.moves:
        return False
    for count, sign in ((index.start + 0.5, 1), (index.start - 0.5, -1)):
        full = shoe_without(table, [])
        shoe = tuple(
            n * (1 - HI_LO.tag(value) * count / 40) for n, value in zip(full, VALUES, strict=True)
        )
        values = odds(spot, shoe).values
        if sign * (values[index.move] - values[index.otherwise]) < -_CONTRADICTS:
            return False
    return True

"""Find the count at which each move overtakes those that are considered after it."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from cardgames.games.blackjack.coach.advice import total_row
from cardgames.games.blackjack.coach.exact import hands
from cardgames.games.blackjack.coach.exact.hands import Floats, Ints
from cardgames.games.blackjack.coach.indices.counts import TILTS, Counts
from cardgames.games.blackjack.coach.indices.plays import Found, Play
from cardgames.games.blackjack.coach.indices.tilted import BARRED, HANDS, ORDER, tilted
from cardgames.games.blackjack.coach.strategy import CODES, Chart, Index
from cardgames.games.blackjack.coach.values import ACE, TEN, VALUES, letter
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import System

_ROUNDS = 100
_ROUNDING = 1e-12
_HARDLY_EVER = 0.05


def find(rules: HouseRules, system: System, chart: Chart) -> Found:
    counts = Counts(rules, system)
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


def _plays(rules: HouseRules, counts: Counts, chart: Chart, upcard: int) -> Iterator[Play]:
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


def _is_faced(counts: Counts, index: Index, shown: Ints, faces: Floats, chances: Floats) -> bool:
    """It is no index if, just above or below it, the hand is hardly ever left with this choice."""
    start = counts.all.index(index.start)
    sums = _by_count(counts, shown, np.array([faces, chances]))[0]
    sides = (sums[:start][-2:].sum(axis=0), sums[start:][:2].sum(axis=0))
    return all(faced >= _HARDLY_EVER * held for faced, held in sides)


def _by_count(counts: Counts, shown: Ints, gains: Floats) -> Floats:
    """From gains by move, hand and tilt, to their sums by count and move: plain, and as bet."""
    each = [
        counts.mixture(tags) @ gains[:, shown == tags].sum(axis=1).T for tags in set(shown.tolist())
    ]
    sums: Floats = np.sum(each, axis=0)
    return sums


def _index(counts: Counts, place: int, sums: Floats, by_chart: bool) -> tuple[Index, float] | None:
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


def _insurance(counts: Counts) -> tuple[int, float]:
    """The side bet is half the bet, at 2 to 1, whatever two cards are held."""
    shoes = np.array([counts.shoe(tilt) for tilt in TILTS]).T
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

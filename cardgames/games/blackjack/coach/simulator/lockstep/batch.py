"""Whole shoes, each to its cut card, and what their rounds add up to."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cardgames.games.blackjack.coach.simulator.by_count import (
    MILLIONTHS,
    PARTS,
    TENTHS,
    AtCount,
    ByCount,
)
from cardgames.games.blackjack.coach.simulator.lockstep.round import Casino, Round
from cardgames.games.blackjack.coach.simulator.lockstep.shoes import Shoes, Shuffle, shuffle_with
from cardgames.games.blackjack.coach.simulator.lockstep.tables import Ints

# More take more memory, and are no quicker.
_MOST_SHOES, _MOST_CARDS = 16_000, 3_800_000
# A little over the average, so that one lot of shoes is seldom short of the rounds wanted.
_CARDS_A_HAND = 2.8
_HIGHEST_COUNT = 128


class Played(NamedTuple):
    """One round of each shoe that is not yet spent: its count before the deal, and its result."""

    shoes: Ints
    true_count: Ints
    net: Ints
    luck: Ints


def play_shoes(casino: Casino, shoes: Shoes, shuffle: Shuffle) -> Iterator[Played]:
    """`shuffle` is for the discards of a shoe that runs out in mid-round."""
    numbers, places = np.arange(len(shoes.tops)), shoes.tops
    while numbers.size:
        round_ = Round(casino, shoes, places)
        dealt = round_.at - shoes.tops[numbers]
        if (ran_out := np.flatnonzero(dealt >= shoes.width)).size:
            again = Round(casino, *shoes.refilled(places[ran_out], shuffle))
            round_.net[ran_out], round_.luck[ran_out] = again.net, again.luck
        count = casino.counter.count.take(shoes.seen.take(places))
        yield Played(numbers, count, round_.net, round_.luck)
        goes_on = dealt < casino.rules.cut
        numbers, places = numbers.compress(goes_on), round_.at.compress(goes_on)


def play_batch(casino: Casino, rounds: int, seed: int, number: int) -> ByCount:
    shuffle = shuffle_with(np.random.PCG64([number, seed]))
    rounds_a_shoe = max(1, casino.rules.cut / (_CARDS_A_HAND * (len(casino.others) + 2)))
    found = ByCount()
    while wanted := rounds - found.rounds:
        how_many = min(
            _MOST_CARDS // (52 * casino.rules.decks), _MOST_SHOES, int(wanted / rounds_a_shoe) + 1
        )
        shoes = Shoes.shuffled(casino.rules.decks, how_many, shuffle, casino.counter)
        played = Played(*map(np.concatenate, zip(*play_shoes(casino, shoes, shuffle), strict=True)))
        del shoes  # Or two lots would be in memory at once.
        kept = _first_rounds(played.shoes, wanted)
        found += _add_up(Played(*(column[kept] for column in played)))
    return found


def _first_rounds(shoes: Ints, wanted: int) -> Ints | slice:
    """As one player would meet them, shoe after shoe.

    Stopping every shoe early instead would leave out the counts that come late in one.
    """
    if len(shoes) <= wanted:
        return slice(None)
    so_far = np.bincount(shoes).cumsum()
    last = np.searchsorted(so_far, wanted)
    kept, of_last = shoes < last, np.flatnonzero(shoes == last)
    kept[of_last[: wanted - kept.sum()]] = True
    return kept


def _add_up(played: Played) -> ByCount:
    counts = played.true_count.clip(-_HIGHEST_COUNT, _HIGHEST_COUNT).astype(np.intp)
    lowest, net = int(counts.min()), played.net.astype(float)
    cells, size = (counts - lowest) * PARTS + played.shoes % PARTS, (counts.max() - lowest + 1)
    rounds, nets, squares, luck = (
        np.bincount(cells, each, size * PARTS).reshape(-1, PARTS).round().astype(np.int64)
        for each in (None, net, net * net, played.luck * float(MILLIONTHS // TENTHS))
    )
    earned = nets * (MILLIONTHS // TENTHS) - luck
    return ByCount(
        {
            lowest + row: AtCount(
                int(rounds[row].sum()),
                int(nets[row].sum()),
                int(squares[row].sum()),
                int(luck[row].sum()),
                tuple(rounds[row].tolist()),
                tuple(earned[row].tolist()),
            )
            for row in np.flatnonzero(rounds.sum(axis=1)).tolist()
        }
    )

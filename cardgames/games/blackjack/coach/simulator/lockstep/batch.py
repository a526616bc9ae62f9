"""Whole shoes, each to its cut card, and what their rounds add up to."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cardgames.games.blackjack.coach.simulator.by_count import AtCount, ByCount
from cardgames.games.blackjack.coach.simulator.lockstep.round import Casino, Round
from cardgames.games.blackjack.coach.simulator.lockstep.shoes import Shoes, Shuffle, shuffle_with
from cardgames.games.blackjack.coach.simulator.lockstep.tables import TRUE_COUNT, Ints

# More take more memory, and are no quicker.
_MOST_SHOES = 20_000
# A little over the average, so that one lot of shoes is seldom short of the rounds wanted.
_CARDS_A_HAND = 2.8
_HIGHEST_COUNT = 52


class Played(NamedTuple):
    """One round of each shoe that is not yet spent: its count before the deal, and its result."""

    shoes: Ints
    true_count: Ints
    net: Ints


def play_shoes(casino: Casino, shoes: Shoes, shuffle: Shuffle) -> Iterator[Played]:
    """`shuffle` is for the discards of a shoe that runs out in mid-round."""
    numbers, places = np.arange(len(shoes.tops)), shoes.tops
    while numbers.size:
        round_ = Round(casino, shoes, places)
        dealt = round_.at - shoes.tops[numbers]
        if (ran_out := np.flatnonzero(dealt >= shoes.width)).size:
            round_.net[ran_out] = Round(casino, *shoes.refilled(places[ran_out], shuffle)).net
        yield Played(numbers, TRUE_COUNT.take(shoes.seen.take(places)), round_.net)
        goes_on = dealt < casino.rules.cut
        numbers, places = numbers.compress(goes_on), round_.at.compress(goes_on)


def play_batch(casino: Casino, rounds: int, seed: int, number: int) -> ByCount:
    shuffle = shuffle_with(np.random.PCG64([number, seed]))
    rounds_a_shoe = max(1, casino.rules.cut / (_CARDS_A_HAND * (len(casino.seats) + 1)))
    found = ByCount()
    while wanted := rounds - found.rounds:
        how_many = min(_MOST_SHOES, int(wanted / rounds_a_shoe) + 1)
        shoes = Shoes.shuffled(casino.rules.decks, how_many, shuffle)
        played = Played(*map(np.concatenate, zip(*play_shoes(casino, shoes, shuffle), strict=True)))
        kept = _first_rounds(played.shoes, wanted)
        found += _add_up(played.true_count[kept], played.net[kept])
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


def _add_up(true_count: Ints, net: Ints) -> ByCount:
    rows, net = (true_count + _HIGHEST_COUNT).astype(np.intp), net.astype(float)
    rounds, nets, squares = (np.bincount(rows, each) for each in (None, net, net * net))
    return ByCount(
        {
            int(row) - _HIGHEST_COUNT: AtCount(int(rounds[row]), int(nets[row]), int(squares[row]))
            for row in np.flatnonzero(rounds)
        }
    )

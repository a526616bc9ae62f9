"""What the coach is asked and what it answers. Cards are point values, with 11 for an ace."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache, reduce
from random import Random

from cardgames.engine.cards import Card, plain_code, words
from cardgames.engine.errors import BadCard, BadValue, quoted
from cardgames.engine.money import CHIP

from ..rules.casino import CasinoRound, Stake
from ..rules.events import Move
from ..rules.house import HouseRules, decks_of
from ..rules.round import ClassicRound, Hand, Shoe, add_points
from ..rules.systems import HI_LO, SYSTEMS

ACE, TEN = 11, 10
VALUES = range(2, 12)
Counts = tuple[float, ...]
"""How many there are of each of `VALUES`."""
CasinoRules = HouseRules | None
"""A Casino table's rules, or None for the Classic table."""


def letter(value: int) -> str:
    return {ACE: "A", TEN: "T"}.get(value, str(value))


def parse_values(typed: str) -> tuple[int, ...]:
    """Read "T6", "10,6" or "KH 6d"."""
    values: list[int] = []
    for word in words(typed):
        code = plain_code(word)
        if not re.fullmatch(r"([A2-9TJQK][CDHS]?)+", code):
            raise BadCard(f"{quoted(word)} is not a hand: write it as T6, 10,6 or KH 6D.")
        values += [Card.parse(rank + "S").points for rank in code if rank not in "CDHS"]
    return tuple(values)


def total_of(values: Iterable[int]) -> tuple[int, bool]:
    """The best total, and whether it is soft."""
    return reduce(lambda hand, points: add_points(hand[0], hand[1], points), values, (0, False))


def shoe_without(table: CasinoRules, gone: Sequence[int]) -> Counts:
    decks = decks_of(table)
    counts = []
    for value in VALUES:
        held, taken = decks * (16 if value == TEN else 4), gone.count(value)
        if taken > held:
            name = {ACE: "aces", TEN: "ten-value cards"}.get(value, f"{value}s")
            raise BadCard(f"That is {taken} {name}, but the shoe holds only {held}.")
        counts.append(held - taken)
    return tuple(counts)


def adjusted(counts: Counts, values: Sequence[int], by: int) -> Counts:
    return tuple(n + by * values.count(value) for n, value in zip(counts, VALUES, strict=True))


def playing_rules(table: CasinoRules) -> CasinoRules:
    """Without the rules that change no decision, so that results are shared between tables."""
    return table and replace(table, pays="3:2", penetration=0, min_bet=1, max_bet=1)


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
    def unseen(self) -> Counts:
        return shoe_without(self.table, [*self.hand, self.upcard, *self.seen])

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

    `count` is the one that the spot's system plays by: a true count, or for KO a running count.
    """

    odds: Odds
    move: Move
    yardstick: Yardstick = Yardstick.EXACT
    count: int | None = None

    def cost(self, played: Move) -> float:
        """For each chip bet. The yardstick's move, and any that is as good, costs nothing."""
        cost = self.odds.values[self.move] - self.odds.values[played]
        return cost if cost > 1e-9 else 0.0


def spot_for(
    table: CasinoRules, hand: Sequence[int], upcard: int, seen: Sequence[int] = ()
) -> Spot:
    """The first hand of a player with chips to spare, after any insurance."""
    if len(hand) < 2:
        raise BadValue("A hand has at least two cards.")
    if (total := total_of(hand)[0]) > 21:
        raise BadValue(f"That hand is already bust, with {total}.")
    moves = (Move.STAND,) if total == 21 else _legal_moves(table, tuple(hand))
    return Spot(table, tuple(hand), upcard, moves, tuple(seen))


@lru_cache(maxsize=1024)
def _legal_moves(table: CasinoRules, values: tuple[int, ...]) -> tuple[Move, ...]:
    shoe, bet = Shoe((), Random(0)), (table.min_bet if table else 0) * CHIP
    round_ = CasinoRound(shoe, table, [Stake(1, bet, 2 * bet)]) if table else ClassicRound(shoe, 17)
    hand: Hand = round_.hands[0]
    for value in values:
        hand.take(Card.parse(letter(value) + "S"))
    round_.turn = 0
    return round_.legal_moves()

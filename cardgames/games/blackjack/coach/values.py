"""Cards by point value, which is all that the odds depend on: 2 to 10, and 11 for an ace."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce

from cardgames.engine.cards import Card, plain_code, words
from cardgames.engine.errors import BadCard, quoted
from cardgames.games.blackjack.rules.hand import add_points
from cardgames.games.blackjack.rules.house import HouseRules, decks_of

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

"""Spots made up from a hand and an upcard, with the moves that the engine itself allows."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from cardgames.coach.advice import Spot
from cardgames.coach.values import Table, letter, total_of
from cardgames.engine.blackjack.casino import CasinoRound, Stake
from cardgames.engine.blackjack.classic import ClassicRound
from cardgames.engine.blackjack.events import Move
from cardgames.engine.blackjack.hand import Hand
from cardgames.engine.blackjack.shoe import Shoe
from cardgames.engine.cards import Card
from cardgames.engine.errors import BadValue
from cardgames.engine.money import CHIP


def spot_for(table: Table, hand: Sequence[int], upcard: int, seen: Sequence[int] = ()) -> Spot:
    """The first hand of a player with chips to spare, after any insurance."""
    if len(hand) < 2:
        raise BadValue("A hand has at least two cards.")
    if (total := total_of(hand)[0]) > 21:
        raise BadValue(f"That hand is already bust, with {total}.")
    moves = (Move.STAND,) if total == 21 else _legal_moves(table, tuple(hand))
    return Spot(table, tuple(hand), upcard, moves, tuple(seen))


@lru_cache(maxsize=1024)
def _legal_moves(table: Table, values: tuple[int, ...]) -> tuple[Move, ...]:
    shoe, bet = Shoe((), Random(0)), (table.min_bet if table else 0) * CHIP
    round_ = CasinoRound(shoe, table, [Stake(1, bet, 2 * bet)]) if table else ClassicRound(shoe, 17)
    hand: Hand = round_.hands[0]
    for value in values:
        hand.take(Card.parse(letter(value) + "S"))
    round_.turn = 0
    return round_.legal_moves()

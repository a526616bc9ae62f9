"""Spots made up from a hand and an upcard, with the moves that the engine itself allows."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from cardgames.engine.cards import Card
from cardgames.engine.errors import BadValue
from cardgames.engine.money import CHIP
from cardgames.games.blackjack.coach.advice import Spot
from cardgames.games.blackjack.coach.values import CasinoRules, letter, total_of
from cardgames.games.blackjack.rules.casino import CasinoRound, Stake
from cardgames.games.blackjack.rules.classic import ClassicRound
from cardgames.games.blackjack.rules.events import Move
from cardgames.games.blackjack.rules.hand import Hand
from cardgames.games.blackjack.rules.shoe import Shoe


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

"""The computer's play. It is given its own seat's view, and nothing else."""

from collections import Counter
from random import Random

from cardgames.engine.cards import SUITS, Card, Rank
from cardgames.engine.chance import below
from cardgames.games.crazy_eights.rules import DRAW, View, move_for, points

_MISSES = 0.15


def computer_move(view: View) -> str:
    """Save the 8s, and keep to the longest suit."""
    plain = [card for card in view.hand if card.rank is not Rank.EIGHT]
    length = Counter(card.suit for card in plain)

    def merit(card: Card) -> tuple[int, int, int]:
        # A card whose rank is held twice is a way into another suit, so it is kept for later.
        namesakes = sum(other.rank is card.rank for other in plain)
        return length[card.suit], -namesakes, points([card])

    if playable := [card for card in plain if card.code in view.moves]:
        return max(playable, key=merit).code
    if eight := next((card for card in view.hand if card.rank is Rank.EIGHT), None):
        return move_for(eight, max(SUITS, key=length.__getitem__))
    return view.moves[0]


def easy_move(view: View, chance: Random) -> str:
    """Any card that fits, and now and then it misses one and draws."""
    plays = [move for move in view.moves if move != DRAW]
    if not plays or (DRAW in view.moves and chance.random() < _MISSES):
        return DRAW
    return plays[below(len(plays), chance)]

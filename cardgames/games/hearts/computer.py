"""The computer players of Hearts. `easy` and `normal` go by rules of thumb; `strong` searches."""

from random import Random

from cardgames.engine.cards import Card

from .card_sense import Sight, natural_card, sensible_cards, to_pass, without_jack, without_queen
from .rules import PASSED_CARDS, height, move_of


def choose(seen: Sight, level: str, chance: Random) -> str:
    view = seen.view
    if len(view.moves) == 1:
        return view.moves[0]
    if level == "strong":
        from .search import costs  # NumPy is slow to load.

        return costs(seen, chance)[0].move
    if view.is_passing:
        high = sorted(without_jack(view.hand, seen), key=height)[len(view.hand) // 2 :]
        worst = chance.sample(high, PASSED_CARDS) if level == "easy" else to_pass(seen)
        return move_of(worst[:PASSED_CARDS])
    return (_easy_card(seen, chance) if level == "easy" else natural_card(seen)).code


def _easy_card(seen: Sight, chance: Random) -> Card:
    """A beginner's: it often plays low, and so is left with its high cards at the end."""
    trick, legal = seen.view.trick.cards, sensible_cards(seen)
    if trick and legal[0].suit is trick[0].suit and chance.random() < 0.5:
        return min(legal, key=height)
    return chance.choice(without_queen(legal))

"""The computer players of Hearts. `easy` and `normal` go by rules of thumb; `strong` searches."""

from random import Random

from cardgames.engine.cards import Card, Suit

from .memory import OVER_QUEEN, Sight, danger, in_suit, unseen, winning_card
from .rules import PASSED_CARDS, QUEEN, SEATS, Cards, View, height, move_of, points

_MOON_ALARM = 17
"""A seat that has this many points, and all so far, is taken to be shooting the moon."""


def choose(seen: Sight, level: str, chance: Random) -> str:
    view = seen.view
    if len(view.moves) == 1:
        return view.moves[0]
    if level == "strong":
        from .search import costs  # NumPy is slow to load.

        return costs(seen, chance)[0].move
    if view.is_passing:
        return move_of(_easy_pass(view.hand, chance) if level == "easy" else _pass(view.hand))
    legal = tuple(map(Card.parse, view.moves))
    return (_easy_card(view, legal, chance) if level == "easy" else _card(seen, legal)).code


def _easy_pass(hand: Cards, chance: Random) -> list[Card]:
    return chance.sample(sorted(hand, key=height)[len(hand) // 2 :], PASSED_CARDS)


def _easy_card(view: View, legal: Cards, chance: Random) -> Card:
    """A beginner's: it often plays low, and so is left with its high cards at the end."""
    if view.trick.cards and legal[0].suit is view.trick.cards[0].suit and chance.random() < 0.5:
        return min(legal, key=height)
    return chance.choice(_without_queen(legal))


def _pass(hand: Cards) -> list[Card]:
    return sorted(hand, key=lambda card: danger(card, hand))[-PASSED_CARDS:]


def _card(seen: Sight, legal: Cards) -> Card:
    view, out = seen.view, unseen(seen)
    if not view.trick.cards:
        return min(legal, key=lambda card: _risk_of_leading(card, view.hand, out))
    feeds_moon = view.points[view.trick.taker - 1] == sum(view.points) >= _MOON_ALARM
    if legal[0].suit is not view.trick.cards[0].suit:
        # Against a moon, a high card may yet take a point.
        return min(legal, key=height) if feeds_moon else _discard(legal, view.hand, out)
    highest = max(_without_queen(legal), key=height)
    if feeds_moon and points(view.trick.cards) and height(highest) > height(winning_card(view)):
        return highest
    return _follow(view, legal, out)


def _risk_of_leading(card: Card, hand: Cards, out: Cards) -> float:
    rivals = in_suit(out, card.suit)
    if not rivals:
        return 20 + points([card])  # It takes the trick, and whatever is thrown on it.
    below = sum(height(rival) < height(card) for rival in rivals)
    risk = 10 * below / len(rivals) + len(in_suit(hand, card.suit)) / 2
    if card is QUEEN or (card in OVER_QUEEN and QUEEN in out):
        return risk + 15 * (below > 0)
    if card.suit is Suit.SPADES and QUEEN in (*hand, *out):
        # Low spades drive the Queen out, unless they are needed to guard a high one.
        return risk + (6 if {QUEEN, *OVER_QUEEN} & {*hand} else -5)
    return risk


def _discard(legal: Cards, hand: Cards, out: Cards) -> Card:
    if QUEEN in legal:
        return QUEEN
    return max(legal, key=lambda card: danger(card, hand, is_queen_out=QUEEN in out))


def _follow(view: View, legal: Cards, out: Cards) -> Card:
    under = [card for card in legal if height(card) < height(winning_card(view))]
    if QUEEN in under:
        return QUEEN
    led, is_last = legal[0].suit, len(view.trick.cards) == len(SEATS) - 1
    choices = _without_queen(legal)
    if QUEEN in out and not is_last:
        choices = tuple(card for card in choices if card not in OVER_QUEEN) or choices
    # While the others hold plenty of a suit they will follow it, so a high card goes for nothing.
    is_safe = is_last or not any(view.taken) or len(in_suit(out, led)) >= 7
    if is_safe and not points(view.trick.cards):
        return max(choices, key=height)
    if under:
        return max(under, key=height)
    return max(choices, key=height) if is_last else min(choices, key=height)


def _without_queen(cards: Cards) -> Cards:
    return tuple(card for card in cards if card is not QUEEN) or cards

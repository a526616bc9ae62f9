"""What a seat can tell from its hand and from the cards that it has seen played."""

from collections.abc import Iterable, Iterator

from cardgames.engine.cards import NEW_DECK, Card, Suit, parse_cards
from cardgames.table.turns.position import Seen

from .rules import QUEEN, Cards, Event, Kind, Rules, Trick, View, height

Sight = Seen[Rules, View, Event]
OVER_QUEEN = parse_cards("KS AS")


def in_suit(cards: Iterable[Card], suit: Suit) -> Cards:
    return tuple(card for card in cards if card.suit is suit)


def winning_card(view: View) -> Card:
    return dict(view.trick.plays)[view.trick.taker]


def plays(seen: Sight) -> Iterator[tuple[int, Card, Cards]]:
    """Each seat that has played, its card, and the cards that were in the trick before it."""
    trick: Cards = ()
    for event in seen.events:
        if event.kind is Kind.PLAYED and event.seat:
            yield event.seat, event.cards[0], trick
            trick = () if Trick(cards=trick + event.cards).is_full else trick + event.cards


def unseen(seen: Sight) -> Cards:
    """The cards in the other three hands."""
    gone = {*seen.view.hand, *(card for _, card, _ in plays(seen))}
    return tuple(card for card in NEW_DECK if card not in gone)


def danger(card: Card, hand: Cards, is_queen_out: bool = True) -> float:
    """A rough order for getting rid of cards: high ones first, unless low ones guard them."""
    suit = in_suit(hand, card.suit)
    if card.suit is Suit.SPADES and (is_queen_out or QUEEN in hand):
        if height(card) < height(QUEEN):
            return height(card) - 12
        guards = sum(height(other) < height(QUEEN) for other in suit)
        return (22 if card is QUEEN else 6 + height(card)) - 3 * max(guards - 2, 0)
    guards = sum(height(other) < min(height(card), 6) for other in suit)
    return height(card) - guards + (2 if card.suit is Suit.HEARTS else 4 / len(suit))

"""What a seat can tell from the cards that it has seen, and the rules of thumb that follow."""

from collections.abc import Iterable, Iterator

from cardgames.engine.cards import NEW_DECK, Card, Suit, parse_cards
from cardgames.table.turns.position import Seen

from .rules import QUEEN, SEATS, Cards, Event, Kind, Rules, Trick, View, height, points

Sight = Seen[Rules, View, Event]
OVER_QUEEN = parse_cards("KS AS")
_MOON_ALARM = 17
"""A seat that has this many points, and all so far, is taken to be shooting the moon."""
_PLAIN_RUN = 4
"""So is one that has taken this many tricks running."""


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


def beats(card: Card, view: View) -> bool:
    """Whether it would be taking the trick, so far."""
    return not view.trick.cards or Trick(1, (winning_card(view), card)).taker == 2


def surely_takes(card: Card, seen: Sight) -> bool:
    is_top = all(height(rival) < height(card) for rival in in_suit(unseen(seen), card.suit))
    return beats(card, seen.view) and (is_top or len(seen.view.trick.cards) == len(SEATS) - 1)


def _is_on_a_run(seen: Sight, run: int = _PLAIN_RUN) -> bool:
    """Whether the seat that is taking this trick took the last `run`, and every point so far."""
    view, takers = seen.view, [event.seat for event in seen.events if event.kind is Kind.TOOK]
    has_all = view.points[view.trick.taker - 1] == sum(view.points)
    return has_all and takers[::-1][:run] == [view.trick.taker] * run


def covers(seen: Sight, run: int = _PLAIN_RUN) -> Cards:
    """The cards that stop a moon, by taking points from a seat that would have them all.

    Before any point is taken, only a `run` shows its aim, and it is not worth the Queen to stop.
    """
    view, trick = seen.view, seen.view.trick.cards
    is_threat = any(view.points) or (run and QUEEN not in trick)
    if not (points(trick) and is_threat and _is_on_a_run(seen, run)):
        return ()
    return tuple(card for card in view.hand if beats(card, view))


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


def sensible_cards(seen: Sight) -> Cards:
    """The legal cards. Where the Jack counts, a seat takes it if it can, and else keeps it."""
    legal, trick = tuple(map(Card.parse, seen.moves)), seen.view.trick.cards
    prizes = [c for c in legal if seen.rules.bonus((c, *trick)) and QUEEN not in (c, *trick)]
    return tuple(card for card in prizes if surely_takes(card, seen)) or without_jack(legal, seen)


def without_jack(cards: Cards, seen: Sight) -> Cards:
    return tuple(card for card in cards if not seen.rules.bonus((card,))) or cards


def to_pass(seen: Sight) -> list[Card]:
    """The hand, from its worst card. Where the Jack counts, the diamonds that win it come last."""
    hand, kept = seen.view.hand, parse_cards("JD QD KD AD") if seen.rules.jack else ()
    return sorted(hand, key=lambda card: (card not in kept, danger(card, hand)))[::-1]


def natural_card(seen: Sight) -> Card:
    view, out, legal = seen.view, unseen(seen), sensible_cards(seen)
    if not view.trick.cards:
        return min(legal, key=lambda card: _risk_of_leading(card, view.hand, out))
    run = 0 if sum(view.points) >= _MOON_ALARM else _PLAIN_RUN
    if saving := covers(seen, run):
        return max(without_queen(saving), key=height)
    if legal[0].suit is not view.trick.cards[0].suit:
        # Against a moon, a high card may yet take a point.
        feeds_moon = any(view.points) and _is_on_a_run(seen, run)
        return min(legal, key=height) if feeds_moon else _discard(legal, view.hand, out)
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
    choices = without_queen(legal)
    if QUEEN in out and not is_last:
        choices = tuple(card for card in choices if card not in OVER_QUEEN) or choices
    # While the others hold plenty of a suit they will follow it, so a high card goes for nothing.
    is_safe = is_last or not any(view.taken) or len(in_suit(out, led)) >= 7
    if is_safe and not points(view.trick.cards):
        return max(choices, key=height)
    if under:
        return max(under, key=height)
    return max(choices, key=height) if is_last else min(choices, key=height)


def without_queen(cards: Cards) -> Cards:
    return tuple(card for card in cards if card is not QUEEN) or cards

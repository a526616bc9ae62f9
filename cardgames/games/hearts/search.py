"""What each move is likely to cost: guess the other hands many times, and play each out."""

from itertools import combinations
from random import Random

import numpy as np
from numpy.typing import NDArray

from cardgames.engine.cards import NEW_DECK, SUITS, Card, Suit
from cardgames.table.turns.position import Cost

from .memory import Sight, danger, in_suit, plays, unseen
from .playouts import NOBODY, Bits, Playouts, bits, exchange, first_leaders
from .rules import ALL_POINTS, PASSED_CARDS, QUEEN, SEATS, Cards, height, in_order, move_of, points

Floats = NDArray[np.float64]
_UNLIKELY = 0.3
"""The weight left on a card that a seat would probably have played, had it held it."""


def guess_hands(seen: Sight, deals: int, dice: np.random.Generator) -> Bits:
    """By seat, then by deal. Each deal is as likely as the product of its cards' weights."""
    others, cards = [seat for seat in SEATS if seat != seen.seat], unseen(seen)
    weights = _weights(seen)
    # Until the exchange, every seat is dealt all 13, though some have set three aside.
    room = [len(seen.view.hand) if seen.view.is_passing else seen.view.held[s - 1] for s in others]
    chances = _chances([[weights[seat][card] for seat in others] for card in cards])
    hands = np.zeros((len(SEATS), deals), np.int64)
    hands[seen.seat - 1] = bits(seen.view.hand)
    first, second = np.full(deals, room[0]), np.full(deals, room[1])
    for card, (to_first, to_either) in zip(cards, chances, strict=True):
        roll = dice.random(deals)
        is_first, is_either = roll < to_first[first, second], roll < to_either[first, second]
        is_second = is_either & ~is_first
        for seat, gets in zip(others, (is_first, is_second, ~is_either), strict=True):
            hands[seat - 1] |= gets * np.int64(bits([card]))
        first, second = first - is_first, second - is_second
    return hands


def _chances(weights: list[list[float]]) -> list[tuple[Floats, Floats]]:
    """For each card, the chance that it goes to the first seat, and to the first or second.

    Both are tables by the room left in those two hands. They come from counting the ways to
    deal the later cards, so no deal reaches a dead end and none has to be thrown away.
    """
    ways, chances = np.zeros((14, 14)), []
    ways[0, 0] = 1
    for first, second, third in reversed(weights):
        to_first, to_second = np.zeros((2, *ways.shape))
        to_first[1:], to_second[:, 1:] = first * ways[:-1], second * ways[:, :-1]
        ways = to_first + to_second + third * ways
        total = np.where(ways > 0, ways, 1)
        chances.append((to_first / total, (to_first + to_second) / total))
    return chances[::-1]


def _weights(seen: Sight) -> dict[int, dict[Card, float]]:
    """How likely each seat is to hold each card: 0 if it cannot, and 1 if nothing says."""
    weights = {seat: dict.fromkeys(NEW_DECK, 1.0) for seat in SEATS}
    for seat in set(SEATS) - {seen.view.passing.receiver(seen.seat)}:
        weights[seat] |= dict.fromkeys(seen.view.passed, 0.0)
    is_broken = False
    for number, (seat, card, trick) in enumerate(plays(seen)):
        is_first = number < len(SEATS)
        weights[seat] |= dict.fromkeys(_ruled_out(card, trick, is_first, is_broken), 0.0)
        for other in () if is_first else _passed_over(card, trick):
            weights[seat][other] *= _UNLIKELY
        is_broken |= points([card]) > 0
    return weights


def _ruled_out(card: Card, trick: Cards, is_first: bool, is_broken: bool) -> Cards:
    """The cards that would have made this play illegal."""
    if is_first and points([card]):
        return tuple(other for other in NEW_DECK if not points([other]))
    if not trick and card.suit is Suit.HEARTS and not is_broken:
        return tuple(other for other in NEW_DECK if other.suit is not Suit.HEARTS)
    return in_suit(NEW_DECK, trick[0].suit) if trick and card.suit is not trick[0].suit else ()


def _passed_over(card: Card, trick: Cards) -> Cards:
    """The cards that most players would sooner have got rid of."""
    if not trick or card is QUEEN:
        return ()
    suit = in_suit(NEW_DECK, card.suit)
    if card.suit is not trick[0].suit:
        return (QUEEN, QUEEN, *(other for other in suit if height(other) > height(card)))
    to_beat = max(map(height, in_suit(trick, card.suit)))
    return tuple(other for other in suit if height(card) < height(other) < to_beat)


DEALS, DEALS_FOR_PASS = 800, 400
_GAME = 26
"""Near the end, losing the game counts as this many points."""
_SUSPECT = 4
"""A seat that has this many points, and all so far, may be shooting the moon."""

Plan = tuple[Cards, bool]
"""The cards to play or pass, and whether to try for the moon afterwards."""


def costs(seen: Sight, chance: Random) -> list[Cost]:
    """Best first: every legal card, or a shortlist of passes."""
    if len(seen.view.moves) < 2:
        return [Cost(move, 0.0, 0.0) for move in seen.view.moves]
    dice = np.random.default_rng(chance.getrandbits(64))
    twins = {} if seen.view.is_passing else _twins(seen)
    plans = _pass_plans(seen.view.hand) if seen.view.is_passing else _card_plans(seen, twins)
    losses = _losses(seen, _play_out(seen, plans, dice))
    by_move: dict[str, Floats] = {}
    for n in np.argsort(losses.mean(axis=1), kind="stable"):
        by_move.setdefault(move_of(plans[n][0]), losses[n])  # A move is as good as its best plan.
    best = next(iter(by_move.values()))
    by_move |= {card.code: by_move[twin.code] for card, twin in twins.items()}
    found = [_cost(move, loss - best) for move, loss in by_move.items()]
    return sorted(found, key=lambda cost: cost.points)


def _cost(move: str, extra: Floats) -> Cost:
    error = extra.std(ddof=1) / np.sqrt(len(extra))
    return Cost(move, max(0.0, float(extra.mean())), float(error))


def _twins(seen: Sight) -> dict[Card, Card]:
    """Each legal card, with the lowest that is just as good: no card in play lies between."""
    in_play, twins = (*unseen(seen), *seen.view.trick.cards), {}
    lowest: dict[object, Card] = {}
    for card in map(Card.parse, seen.view.moves):
        rivals = in_suit((*in_play, QUEEN), card.suit)
        beaten = sum(height(rival) < height(card) for rival in rivals)
        twins[card] = lowest.setdefault((card.suit, beaten, points([card])), card)
    return twins


def _card_plans(seen: Sight, twins: dict[Card, Card]) -> list[Plan]:
    view = seen.view
    own = view.points[seen.seat - 1]
    may_shoot = own == sum(view.points) and (own > 0 or _is_high(view.hand))
    aims = (False, True) if may_shoot else (False,)
    return [((card,), shoots) for shoots in aims for card in dict.fromkeys(twins.values())]


def _pass_plans(hand: Cards) -> list[Plan]:
    """Any three of the worst cards, each pass that empties a suit, and a few for the moon."""
    worst = sorted(hand, key=lambda card: -danger(card, hand))
    passes: list[Cards] = [*combinations(worst[:6], PASSED_CARDS)]
    for suit in SUITS:
        if len(short := in_suit(hand, suit)) <= PASSED_CARDS:
            passes.append((*short, *(c for c in worst if c not in short))[:PASSED_CARDS])
    plans = [(cards, False) for cards in dict.fromkeys(map(in_order, passes))]
    if _is_high(hand):
        lowest = sorted(hand, key=lambda card: height(card) - 4 * (card.suit is Suit.HEARTS))
        plans += [(cards, True) for cards in combinations(lowest[:4], PASSED_CARDS)]
    return plans


def _is_high(hand: Cards) -> bool:
    return sum(map(height, hand)) >= 8.5 * len(hand)


def _play_out(seen: Sight, plans: list[Plan], dice: np.random.Generator) -> Bits:
    """The points taken, by seat, plan and deal. Every plan meets the same deals and whims."""
    view, seat = seen.view, seen.seat - 1
    deals = DEALS_FOR_PASS if view.is_passing else DEALS
    hands = np.tile(guess_hands(seen, deals, dice), len(plans))
    whims = np.tile(dice.integers(1 << 52, size=(len(view.hand), deals)), len(plans))
    chosen = np.repeat(np.array([bits(cards) for cards, _ in plans], np.int64), deals)
    suspects = _suspects(seen, deals, dice)
    shooter = np.concatenate([np.full(deals, seat) if shoots else suspects for _, shoots in plans])
    if view.is_passing:
        hands = exchange(hands, seat, chosen, view.passing.receiver(seen.seat) - seen.seat)
        leader, opening = first_leaders(hands), []
    else:
        leader = np.full_like(chosen, view.trick.leader - 1)
        opening = [*(np.full_like(chosen, bits([card])) for card in view.trick.cards), chosen]
    taken = Playouts(hands, view.points, leader, shooter).finish(opening, whims)
    return taken.reshape(len(SEATS), len(plans), deals)


def _suspects(seen: Sight, deals: int, dice: np.random.Generator) -> Bits:
    """Who else is shooting in each deal. The more points one seat has hoarded, the likelier."""
    taken = seen.view.points
    most = max(taken)
    if most < max(sum(taken), _SUSPECT) or taken[seen.seat - 1]:
        return np.full(deals, NOBODY)
    return np.where(dice.random(deals) < most / ALL_POINTS, taken.index(most), NOBODY)


def _losses(seen: Sight, taken: Bits) -> Floats:
    """The seat's score for the hand, less the table's mean, by plan and deal.

    The mean changes only with a moon, which thus sets a seat back as far as taking 13 would.
    """
    scored = np.where((taken == ALL_POINTS).any(axis=0), ALL_POINTS - taken, taken)
    losses: Floats = scored[seen.seat - 1] - scored.mean(axis=0)
    scores, first_to = seen.view.scores, seen.rules.first_to
    if any(scores) and max(scores) + ALL_POINTS >= first_to:
        totals = scored + np.reshape(scores, (-1, 1, 1))
        losses -= _GAME * _chances_to_win(totals, first_to)[seen.seat - 1]
    return losses


def _chances_to_win(totals: Bits, first_to: int) -> Floats:
    """Exact if the game is over. If not, a rough guess: a lead counts for more as the end nears."""
    behind, to_go = totals - totals.min(axis=0), first_to - totals.max(axis=0)
    odds = np.where(to_go > 0, np.exp(-behind / (6 + np.maximum(to_go, 0) / 4)), behind == 0)
    return np.asarray(odds / odds.sum(axis=0))

"""What each move is likely to cost: guess the other hands many times, and play each guess out."""

from itertools import combinations
from random import Random

import numpy as np

from cardgames.engine.cards import SUITS, Card, Suit
from cardgames.games.hearts.guesses import Floats, guess_hands
from cardgames.games.hearts.memory import Sight, danger, in_suit, unseen
from cardgames.games.hearts.playouts import NOBODY, Bits, Playouts, bits, exchange, first_leaders
from cardgames.games.hearts.rules import (
    ALL_POINTS,
    PASSED_CARDS,
    QUEEN,
    SEATS,
    Cards,
    height,
    in_order,
    move_of,
    points,
)
from cardgames.turns.position import Cost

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

"""What each move is likely to cost: guess the other hands many times, and play each out."""

from itertools import combinations
from random import Random

import numpy as np

from cardgames.engine.cards import NEW_DECK, SUITS, Card, Suit
from cardgames.table.turns.position import Cost

from . import card_sense
from .card_sense import OVER_QUEEN, Sight, beats, covers, danger, in_suit, plays, unseen
from .playouts import Playouts
from .policy import DISCARD, NUMBER, TUNED, Floats, Numbers, bits
from .rules import ALL_POINTS, PASSED_CARDS, QUEEN, SEATS, Cards, height, in_order, move_of, points

DEALS, DEALS_FOR_PASS = 500, 300
_GUESSES_FOR_EACH_DEAL, _LIKELY_MOON = 3, 0.6
_GAME = 26
"""Near the end, losing the game counts as this many points."""
_SURE_THING = 0.8
"""How often a plain moon is taken to succeed, if a seat that could stop it does not."""

# Once glibc has freed a block this big it stops mapping each array afresh, which is slow.
np.empty(1 << 24, np.uint8)

Plan = tuple[Cards, bool]
"""The cards to play or pass, and whether to try for the moon afterwards."""


def guess_tables(seen: Sight, deals: int, dice: np.random.Generator) -> Playouts:
    """Play the hand so far on many deals, and keep those on which its plays make most sense."""
    hands = guess_hands(seen, _GUESSES_FOR_EACH_DEAL * deals, dice)
    for seat, card, _ in plays(seen):
        hands[seat - 1] |= bits([card])
    tables = Playouts(seen.rules, hands, TUNED)
    odds, evenly = _replay(seen, tables).cumsum(), (np.arange(deals) + dice.random()) / deals
    return tables.only(np.searchsorted(odds, evenly * odds[-1]))


def _replay(seen: Sight, tables: Playouts) -> Floats:
    """For each table, how likely the other seats were to play as they did."""
    odds = np.ones(tables.hands.shape[1])
    for number, (seat, card, trick) in enumerate(plays(seen)):
        if number and seat != seen.seat:
            turn = tables.turn()
            if trick and card.suit is not trick[0].suit:
                turn = turn._replace(mode=DISCARD)
            odds *= TUNED.likelihood(NUMBER[card], turn)
        tables.play(np.full(len(odds), NUMBER[card], np.int16))
    return odds


def guess_hands(seen: Sight, deals: int, dice: np.random.Generator) -> Numbers:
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
    ways, chances = np.pad([[1.0]], (0, 13)), list[tuple[Floats, Floats]]()
    for first, second, third in reversed(weights):
        to_first, to_second = np.zeros((2, *ways.shape))
        to_first[1:], to_second[:, 1:] = first * ways[:-1], second * ways[:, :-1]
        ways = to_first + to_second + third * ways
        total = np.where(ways > 0, ways, 1)
        chances.append((to_first / total, (to_first + to_second) / total))
    return chances[::-1]


def _weights(seen: Sight) -> dict[int, dict[Card, float]]:
    """How likely each seat is to hold each card: 0 if it cannot, and 1 if nothing says."""
    view = seen.view
    weights = {seat: dict.fromkeys(NEW_DECK, 1.0) for seat in SEATS}
    giver, receiver = view.passing.giver(seen.seat), view.passing.receiver(seen.seat)
    if view.received:  # The receiver has passed high cards, and we know all that it got instead.
        for card in NEW_DECK:
            weights[giver][card] *= _kept(card, view.received)
            weights[receiver][card] *= 0.7 if danger(card, (card,)) >= 13 else 1
    for seat in set(SEATS) - {receiver}:
        weights[seat] |= dict.fromkeys(view.passed, 0.0)
    is_broken = False
    for number, (seat, card, trick) in enumerate(plays(seen)):
        weights[seat] |= dict.fromkeys(_ruled_out(card, trick, number < len(SEATS), is_broken), 0.0)
        is_broken |= seen.rules.breaks_hearts(card)
    return weights


def _kept(card: Card, passed: Cards) -> float:
    """A seat passes from the top of a suit, and from a suit that it hopes to empty."""
    alike = [height(other) for other in in_suit(passed, card.suit)]
    if not alike or card in (QUEEN, *OVER_QUEEN):
        return 1
    return 0.6 if height(card) < min(alike) else 0.5 if height(card) > 9 else 0.25


def _ruled_out(card: Card, trick: Cards, is_first: bool, is_broken: bool) -> Cards:
    """The cards that would have made this play illegal."""
    if is_first and points([card]):
        return tuple(other for other in NEW_DECK if not points([other]))
    if not trick and card.suit is Suit.HEARTS and not is_broken:
        return tuple(other for other in NEW_DECK if other.suit is not Suit.HEARTS)
    return in_suit(NEW_DECK, trick[0].suit) if trick and card.suit is not trick[0].suit else ()


def costs(seen: Sight, chance: Random) -> list[Cost]:
    """Best first: every legal card, or a shortlist of passes."""
    return search(seen, chance)[0] if seen.moves else []


def search(seen: Sight, chance: Random) -> tuple[list[Cost], float]:
    """The costs, and the best move's chance of a moon: 0 unless it is a try for one."""
    view, dice = seen.view, np.random.default_rng(chance.getrandbits(64))
    twins = {} if view.is_passing else _twins(seen)
    plans = _pass_plans(seen) if view.is_passing else _card_plans(seen, twins)
    ends = (_pass_out if view.is_passing else _play_out)(seen, plans, dice)
    losses = _losses(seen, ends.scores()).reshape(len(plans), -1)
    order, by_move = np.argsort(losses.mean(axis=1), kind="stable"), dict[str, Floats]()
    for n in order:
        by_move.setdefault(move_of(plans[n][0]), losses[n])  # A move is as good as its best plan.
    by_move |= {card.code: by_move[twin.code] for card, twin in twins.items()}
    best = next(iter(by_move))
    moon = float((ends.points[seen.seat - 1].reshape(losses.shape)[order[0]] == ALL_POINTS).mean())
    moon *= moon >= (0.1 if plans[order[0]][1] else 0.3)
    if twins:  # Where the search cannot tell two cards apart, play the natural one.
        natural = card_sense.natural_card(seen)
        extra = _cost(natural.code, by_move[natural.code] - by_move[best])
        # At a free chance, the Queen is kept only for a likely moon or with the game at stake.
        is_free = not (beats(natural, view) or any(view.points) or _is_near_end(seen))
        is_close = not moon and extra.points <= max(extra.error, 0.05)
        if is_close or (natural is QUEEN and is_free and moon < _LIKELY_MOON):
            best, moon = natural.code, 0
    found = [_cost(move, loss - by_move[best]) for move, loss in by_move.items()]
    return sorted(found, key=lambda cost: (cost.points, cost.move != best)), moon


def _cost(move: str, extra: Floats) -> Cost:
    error = extra.std(ddof=1) / np.sqrt(len(extra))
    return Cost(move, max(0.0, float(extra.mean())), float(error))


def _twins(seen: Sight) -> dict[Card, Card]:
    """Each legal card, with the lowest that is just as good: no card in play lies between."""
    in_play, twins = (*unseen(seen), *seen.view.trick.cards, QUEEN), {}
    lowest: dict[object, Card] = {}
    for card in map(Card.parse, seen.view.moves):
        beaten = sum(height(rival) < height(card) for rival in in_suit(in_play, card.suit))
        worth = points([card]) + seen.rules.bonus((card,))
        twins[card] = lowest.setdefault((card.suit, beaten, worth), card)
    return twins


def _card_plans(seen: Sight, twins: dict[Card, Card]) -> list[Plan]:
    own = seen.view.points[seen.seat - 1]
    may_shoot = own == sum(seen.view.points) and (own > 0 or _is_high(seen.view.hand))
    aims = (False, True) if may_shoot else (False,)
    return [((card,), shoots) for shoots in aims for card in dict.fromkeys(twins.values())]


def _pass_plans(seen: Sight) -> list[Plan]:
    """Any three of the worst cards, each pass that empties a suit, and a few for the moon."""
    hand, worst = seen.view.hand, card_sense.to_pass(seen)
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


def _pass_out(seen: Sight, plans: list[Plan], dice: np.random.Generator) -> Playouts:
    """Each plan in turn, on the same deals."""
    tables = Playouts(seen.rules, guess_hands(seen, DEALS_FOR_PASS, dice), TUNED)
    rows = np.tile(np.arange(DEALS_FOR_PASS), len(plans))
    passes, tables = tables.passes()[:, rows], tables.only(rows)
    passes[seen.seat - 1] = np.repeat([bits(cards) for cards, _ in plans], DEALS_FOR_PASS)
    return tables.exchanged(passes, seen.view.passing.receiver(seen.seat) - seen.seat).finish()


def _play_out(seen: Sight, plans: list[Plan], dice: np.random.Generator) -> Playouts:
    tables = guess_tables(seen, DEALS, dice).only(np.tile(np.arange(DEALS), len(plans)))
    tables.is_shooting[seen.seat - 1] = np.repeat([shoots for _, shoots in plans], DEALS)
    tables.play(np.repeat(np.array([NUMBER[cards[0]] for cards, _ in plans], np.int16), DEALS))
    tables.finish()
    if saving := covers(seen):
        ducks = np.repeat([cards[0] not in saving for cards, _ in plans], DEALS)
        moon = [[ALL_POINTS * (seat == seen.view.trick.taker)] for seat in SEATS]
        tables.points[:, ducks & (dice.random(len(ducks)) < _SURE_THING)] = moon
    return tables


def _losses(seen: Sight, scored: Numbers) -> Floats:
    """The seat's score for the hand, less the table's mean, in each play-out.

    The mean changes only with a moon, which thus sets a seat back as far as taking 13 would.
    """
    losses: Floats = scored[seen.seat - 1] - scored.mean(axis=0)
    if _is_near_end(seen):
        totals = scored + np.reshape(seen.view.scores, (-1, 1))
        losses -= _GAME * _chances_to_win(totals, seen.rules.first_to)[seen.seat - 1]
    return losses


def _is_near_end(seen: Sight) -> bool:
    return any(seen.view.scores) and max(seen.view.scores) + ALL_POINTS >= seen.rules.first_to


def _chances_to_win(totals: Numbers, first_to: int) -> Floats:
    """Exact if the game is over. If not, a rough guess: a lead counts for more as the end nears."""
    behind, to_go = totals - totals.min(axis=0), first_to - totals.max(axis=0)
    odds = np.where(to_go > 0, np.exp(-behind / (6 + np.maximum(to_go, 0) / 4)), behind == 0)
    return np.asarray(odds / odds.sum(axis=0))

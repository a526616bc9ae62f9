"""The fast simulator, judged by the engine on the same shoes."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from cardgames.engine.cards import NEW_DECK
from cardgames.engine.money import CHIP
from cardgames.games.blackjack.coach.advice import VALUES
from cardgames.games.blackjack.coach.exact import odds as opening
from cardgames.games.blackjack.coach.ramp import step_of
from cardgames.games.blackjack.coach.simulator.arrays import Shoes, shuffle_with
from cardgames.games.blackjack.coach.simulator.lockstep import (
    Table,
    _first_rounds,
    play_batch,
    play_shoes,
)
from cardgames.games.blackjack.coach.strategy import INDICES, ROWS, Index, Indices, Strategy
from cardgames.games.blackjack.rules.casino import CasinoRound, Stake
from cardgames.games.blackjack.rules.events import Move
from cardgames.games.blackjack.rules.house import CHOICES, HouseRules
from cardgames.games.blackjack.rules.round import Shoe
from cardgames.games.blackjack.rules.systems import SYSTEMS

RAMP = (1, 3, 7, 10, 25)
CARD_OF = {card.points: card for card in NEW_DECK}


def backwards(rows):
    """A shuffle of the discards that the engine can be given too."""
    cards = [row[row > 0][::-1] for row in rows]
    return np.array([np.pad(row, (0, rows.shape[1] - len(row))) for row in cards])


def random_rules(chance):
    rules = {
        name: chance.choice(CHOICES[name]) for name in ("soft17", "pays", "double", "max_hands")
    }
    rules |= {
        name: chance.random() < 0.6 for name in ("das", "resplit_aces", "surrender", "hole_card")
    }
    decks, penetration = chance.choice([1, 1, 2, 3, 6, 8]), chance.choice([0, 30, 75, 90, 90, 90])
    return HouseRules(decks=decks, penetration=penetration, **rules)


def random_chart(chance):
    """A wild one reaches more of the rules than a good one would."""
    plain = ("H", "S", "Dh", "Ds", "Rh", "Rs")
    actions = {row: (*plain, *["P"] * 12, "Rp") if row[0] == "P" else ("H", *plain) for row in ROWS}
    return {row: {up: chance.choice(actions[row]) for up in VALUES} for row in ROWS}


def random_indices(chance):
    """With one for every hard total, a wrong count soon shows as a wrong move."""
    cells = [(f"H{total}", up, False) for total in range(5, 21) for up in VALUES]
    plays = {cell: Index(chance.randint(-4, 4), Move.STAND, Move.HIT) for cell in cells}
    return Indices(plays, chance.randint(-2, 3))


class OnTheEngine:
    """Each round's bet and gain, with the count taken from the seats' own view."""

    def __init__(self, rules, chart, indices, others, system, met):
        self.system = system
        self.rules, self.me, self.met = rules, others + 1, met
        self.others, self.mine = (Strategy(lambda r, u: chart[r][u], i) for i in (None, indices))

    def play_shoe(self, values):
        order, dealt = [CARD_OF[value] for value in values], 0
        while True:
            shoe = Shoe(order, Random(0), dealt, refill=order[:dealt][::-1])
            before = self.system.running(values[:dealt], self.rules.decks)
            bet = RAMP[step_of(self.system.count(before, shoe.left))] * CHIP
            stakes = [Stake(seat, bet, 100 * bet) for seat in range(1, self.me + 1)]
            round_ = CasinoRound(shoe, self.rules, stakes, narrate=False)
            round_.deal()
            while round_.turn is not None:
                round_.play(round_.hands[round_.turn].seat, self.choose(round_, before))
            self.note(round_)
            yield bet, round_.gain(self.me)
            if shoe.is_spent(self.rules.cut):
                return
            dealt = shoe.dealt

    def choose(self, round_, before):
        view = round_.view()
        hand, cards = (
            view.hands[view.turn],
            [c for h in (*view.hands, view.dealer) for c in h.cards],
        )
        running = sum(self.system.tag(card.points) for card in cards if card)
        running += self.system.start(self.rules.decks) if round_.shoe.refilled else before
        count = self.system.count(running, view.cards_left + cards.count(None))
        strategy = self.mine if hand.seat == self.me else self.others
        if Move.DECLINE in view.moves:
            move = Move.INSURE if strategy.insures(count) else Move.DECLINE
        else:
            pair = hand.cards[0].points if Move.SPLIT in view.moves else 0
            allows = view.moves.__contains__
            move = strategy.move(hand.total, hand.soft, pair, view.upcard.points, allows, count)
        self.met[move] += 1
        self.met["a count after the shoe ran out"] += round_.shoe.refilled and strategy is self.mine
        return move

    def note(self, round_):
        mine = [hand for hand in round_.hands if hand.seat == self.me]
        self.met["resplit"] += len(mine) > 2
        self.met["resplit aces"] += len(mine) > 2 and mine[0].cards[0].points == 11
        self.met["late natural"] += not self.rules.hole_card and round_.dealer.natural


def test_every_round_is_as_the_engine_plays_it():
    met = Counter()
    for seed in range(60):
        chance = Random(seed)
        rules, indices = (
            random_rules(chance),
            [None, Indices(INDICES, 3), random_indices(chance)][seed % 3],
        )
        system = chance.choice([*SYSTEMS.values()])
        chart = random_chart(chance) if seed % 5 else opening.chart(HouseRules(max_hands=2))
        others = chance.choice([0, chance.randrange(rules.most_seats)])
        if seed % 12 == 2:  # Most of these shoes run out.
            rules, others = replace(rules, decks=1, penetration=90), 1
        number = max(3, 2000 // (rules.cut + 6))
        casino, shuffle = (
            Table(rules, chart, indices, others, system),
            shuffle_with(np.random.PCG64(seed)),
        )
        shoes = Shoes.shuffled(rules.decks, number, shuffle, casino.counter)
        fast = [[] for _ in range(number)]
        for played in play_shoes(casino, shoes, backwards):
            for shoe, count, net, _ in zip(*(each.tolist() for each in played), strict=True):
                bet = RAMP[step_of(count)] * CHIP
                fast[shoe].append((bet, bet * net // 10))
        engine = OnTheEngine(rules, chart, indices, others, system, met)
        for top, rounds in zip(shoes.tops, fast, strict=True):
            values = shoes.cards[top : top + 52 * rules.decks].tolist()
            assert rounds == list(engine.play_shoe(values)), (seed, rules, others)
    assert len(met) == len(Move) + 4 and min(met.values()) >= 3, met


def test_a_shuffle_is_fair_and_leaves_the_gaps_at_the_end():
    rows = np.tile(np.array([2, 5, 11, 0, 0], np.int8), (60_000, 1))
    orders = Counter(map(tuple, shuffle_with(np.random.PCG64(1))(rows).tolist()))
    assert {order[3:] for order in orders} == {(0, 0)} and len(orders) == 6
    assert all(abs(times - 10_000) < 400 for times in orders.values())


def test_rounds_are_taken_shoe_after_shoe():
    shoes = np.array([0, 1, 2, 0, 1, 2, 0, 1])
    assert np.flatnonzero(_first_rounds(shoes, 5)).tolist() == [0, 1, 3, 4, 6]


@pytest.mark.parametrize("rounds", [1, 57, 30_001])
@pytest.mark.parametrize("penetration", [0, 90])
def test_a_batch_has_exactly_the_rounds_asked_for(rounds, penetration):
    casino = Table(HouseRules(decks=1, penetration=penetration), random_chart(Random(1)), None, 0)
    assert play_batch(casino, rounds, 1, 0).rounds == rounds

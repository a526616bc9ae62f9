from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames.engine.cards import NEW_DECK, parse_cards
from cardgames.engine.errors import BadValue, IllegalMove
from cardgames.engine.money import chips, parse_chips
from cardgames.games.blackjack.rules.casino import CasinoRound, Stake
from cardgames.games.blackjack.rules.events import Kind, Move, Outcome
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.round import Shoe
from tests.support.data import shoe, stacked
from tests.support.strategies import HOUSE_RULES


def played(cards, moves="", bet=10, bankroll=1000, **rules):
    round_ = CasinoRound(shoe(cards, 6), HouseRules(**rules), [Stake(1, bet * 100, bankroll * 100)])
    round_.deal()
    for move in moves.split():
        round_.play(1, Move(move))
    return round_


@pytest.mark.parametrize(
    ("cards", "moves", "net", "dealer"),
    [
        pytest.param("5C TD AC 7D AH 5D 9C", "hit hit hit", 1000, 17, id="5 A A 5 is 12, not bust"),
        pytest.param("TC TD 2C 4D 3S", "stand", -1000, 17, id="the dealer draws on 14 against 12"),
        pytest.param(
            "9C TD 9H 9D 5C KC TH", "split hit stand", -1000, 19, id="split hands settle alone"
        ),
        pytest.param("AC TD AH 9D KC 8H", "split", 1000, 19, id="a split ace and a king pay 1:1"),
        pytest.param("TC KD 9H AD", "insure", 0, 21, id="insured against a natural"),
        pytest.param("AC KD KH AD", "insure", 1000, 21, id="an insured natural meets one"),
        pytest.param("AC 5D KH AD", "insure", 1000, 16, id="an insured natural meets none"),
    ],
)
def test_what_other_programs_get_wrong(cards, moves, net, dealer):
    round_ = played(cards, moves)
    assert (round_.over, round_.gain(1), round_.dealer.total) == (True, net, dealer)


@pytest.mark.parametrize(
    ("cards", "moves", "bankroll", "refused", "reason"),
    [
        ("2C TD 2H 7D 2S", "hit", 1000, "split", "first two cards"),
        ("5C TD 6H 7D", "", 10, "double", "costs 10 and you have 0"),
        ("8C TD 8H 7D", "", 19, "split", "costs 10 and you have 9"),
        ("8C 5D 8H AD", "", 14, "insure", "costs 5 and you have 4"),
        ("8C 5D 8H AD", "", 1000, "hit", "insurance"),
        ("8C 5D 8H 7D 2C", "split", 1000, "surrender", "after a split"),
    ],
)
def test_a_refused_move_says_why_and_draws_no_card(cards, moves, bankroll, refused, reason):
    round_ = played(cards, moves, bankroll=bankroll)
    before = round_.view()
    with pytest.raises(IllegalMove, match=reason):
        round_.play(1, Move(refused))
    assert round_.view() == before
    assert refused not in before.moves


def test_payouts_are_exact():
    assert chips(played("AC 5D KH 9D", bet=7, pays="6:5").gain(1)) == "8.40"
    assert chips(played("TC 5D 6H 9D", "surrender", bet=7).gain(1)) == "-3.50"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("0", "more than zero"), ("-5", "more than zero"), ("7.5", "whole"), ("4", "minimum"),
     ("1,001", "maximum"), ("51", "you have 50"), ("ten", "not a number"), ("7,5", "not a number"),
     (".", "not a number"), ("9" * 5000, "not a number")],
)  # fmt: skip
def test_a_bad_bet_gets_its_reason(typed, reason):
    with pytest.raises((IllegalMove, BadValue), match=reason):
        HouseRules(min_bet=5).check_bet(parse_chips(typed), 5000)


@given(st.integers(-(10**12), 10**12))
def test_an_amount_reads_back_as_written(amount):
    assert parse_chips(f" {chips(amount, signed=True)} ") == amount


def test_two_seats_split_until_a_single_deck_empties():
    last = parse_cards("8C 9C TD 8D 9D 7H 8H")
    deck = Shoe([card for card in stacked() if card not in last] + list(last), Random(0), dealt=45)
    round_ = CasinoRound(deck, HouseRules(decks=1), [Stake(1, 1000, 9000), Stake(2, 1000, 9000)])
    steps = round_.deal()
    while not round_.over:
        view = round_.view()
        steps += round_.play(view.seat_to_move, Move.SPLIT if "split" in view.moves else Move.STAND)
    assert [event.kind for event, _ in steps].count(Kind.RESHUFFLED) == 1
    assert len(round_.hands) >= 5
    on_table = [card for hand in (*round_.hands, round_.dealer) for card in hand.cards]
    assert Counter([*on_table, *deck.order[deck.dealt :]]) == Counter(NEW_DECK)
    assert deck.is_spent(cut=46)


@given(HOUSE_RULES, st.integers(0), st.integers(1, 6), st.integers(1, 60))
def test_under_any_rules_chips_and_cards_are_conserved_and_rounds_end(rules, seed, seats, bankroll):
    chance, deck = Random(seed), shoe(decks=rules.decks, seed=seed)
    bankrolls = dict.fromkeys(range(1, min(seats, rules.most_seats) + 1), bankroll * 100)
    while not deck.is_spent(rules.cut) and (
        solvent := [s for s in bankrolls if bankrolls[s] >= 100]
    ):
        stakes = [
            Stake(s, chance.randint(1, min(9, bankrolls[s] // 100)) * 100, bankrolls[s])
            for s in solvent
        ]
        out_before = deck.order[: deck.dealt]
        round_ = CasinoRound(deck, rules, stakes)
        steps = round_.deal()
        for _ in range(300):
            if round_.over:
                break
            view = round_.view()
            move = Move.SPLIT if Move.SPLIT in view.moves else chance.choice(view.moves)
            steps += round_.play(view.seat_to_move, move)
        assert round_.over
        assert all(purse.chips >= 0 for _, view in steps for purse in view.purses)
        on_table = [card for hand in (*round_.hands, round_.dealer) for card in hand.cards]
        discards = () if deck.refilled else out_before
        assert Counter([*on_table, *discards, *deck.order[deck.dealt :]]) == Counter(
            NEW_DECK * rules.decks
        )
        paid = Counter()
        for event, view in steps:
            if event.kind in (Kind.SETTLED, Kind.INSURANCE_SETTLED):
                paid[view.hands[event.hand].seat] += event.amount
        for purse in round_.view().purses:
            assert (purse.chips, purse.insurance) == (bankrolls[purse.seat] + paid[purse.seat], 0)
            bankrolls[purse.seat] = purse.chips
        assert all(isinstance(hand.outcome, Outcome) for hand in round_.hands)

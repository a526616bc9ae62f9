from collections import Counter
from random import Random
from statistics import mean, median, pstdev

import pytest

from cardgames.engine.cards import NEW_DECK, codes, parse_cards
from cardgames.games.blackjack.rules.round import pick_stick_point
from cardgames.games.slap.entry import SPEEDS
from cardgames.games.slap.race import Computer
from cardgames.table.deals import Deals, SecretDeals


def test_any_deals_number_repeats_its_cards_and_its_stick_point():
    deals = Deals()
    for deal in (deals.next(), deals.next()):
        again = Deals(deal.number).next()
        assert again.cards == deal.cards
        assert again.chance.random() == deal.chance.random()


def test_a_pinned_deal_keeps_its_stick_point_and_its_shoe():
    deals = Deals(42)
    assert [pick_stick_point(deals.next().chance) for _ in range(6)] == [15, 16, 18, 16, 17, 15]
    assert codes(Deals(42).next(decks=6).cards[:8]) == "3D 3D 9H JS KH 5C AH 5D"


def test_only_the_first_deal_is_stacked_and_it_has_no_number():
    deals = Deals(5, parse_cards("AS KS"))
    first, second = deals.next(), deals.next()
    assert (codes(first.cards[:2]), first.number) == ("AS KS", None)
    assert second.cards == Deals(6).next().cards


def test_a_secret_deal_is_a_whole_deck_with_no_number():
    first, second = SecretDeals().next(), SecretDeals().next()
    assert (Counter(first.cards), first.number) == (Counter(NEW_DECK), None)
    assert first.cards != second.cards


@pytest.mark.parametrize("ms", SPEEDS.values())
def test_a_named_speed_keeps_its_mean_and_has_a_slow_tail(ms):
    chance = Random(0)
    times = [Computer(ms).reaction_ms(chance) for _ in range(5000)]
    assert mean(times) == pytest.approx(ms, rel=0.015)
    assert median(times) < mean(times)
    assert pstdev(times) > 0.1 * ms

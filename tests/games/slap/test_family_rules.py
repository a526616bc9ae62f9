"""The rules for more seats, for burning and for debts. Each test names the stocks that it needs."""

from collections import deque
from random import Random

import pytest

from cardgames.engine.cards import NEW_DECK, codes, parse_cards
from cardgames.engine.errors import IllegalMove
from cardgames.games.slap.matches import GAMES
from cardgames.games.slap.rules import Claim, Debt, Kind, SlapGame, rebuild
from tests.support.slap import rules_of


def holding(name, *stocks, placed=0, **rules):
    game = SlapGame(rules_of(name, len(stocks), **rules))
    game.deal(NEW_DECK)
    game.stocks = {seat: deque(parse_cards(stock)) for seat, stock in enumerate(stocks, 1)}
    return place(game, placed)


def place(game, cards=1):
    for _ in range(cards):
        game.place(game.turn)
    return game


def snap(game, *seats, times=(300, 400, 500)):
    claims = [Claim(seat, game.placed, ms) for seat, ms in zip(seats, times, strict=False)]
    return [event.kind for event, _ in game.snap(claims)]


def stock(game, seat):
    return codes(game.stocks[seat])


def test_the_cards_are_dealt_singly_from_seat_1_which_leads():
    game = SlapGame(rules_of("snap", 3))
    game.deal(NEW_DECK)
    assert (game.view().stocks, game.turn, stock(game, 2)[:8]) == ((18, 17, 17), 1, "2C 5C 8C")


@pytest.mark.parametrize(
    ("name", "rules", "matches"),
    [
        ("snap", {}, ["8C 8D"]),
        ("snap", {"sandwiches": True}, ["8C 8D", "8C 2C 8D"]),
        ("slapjack", {}, ["JC"]),
        ("ratscrew", {}, ["8C 8D", "8C 2C 8D"]),
        ("ratscrew", {"sandwiches": False}, ["8C 8D"]),
        ("ratscrew", {"doubles": False}, ["8C 2C 8D"]),
        ("ratscrew", {"doubles": False, "sandwiches": False}, []),
    ],
)
def test_what_a_match_is(name, rules, matches):
    piles = ["8C 8D", "8C 2C 8D", "JC", "JC 2C", "8C 2C 3C 8D"]
    assert [p for p in piles if rules_of(name, **rules).is_match(parse_cards(p))] == matches


def test_a_seat_with_no_cards_may_snap_and_one_left_with_none_is_out():
    game = holding("snap", "7C", "7D", "2C", placed=2)
    assert snap(game, 1) == [Kind.SNAPPED, Kind.RAN_OUT]
    assert (stock(game, 1), game.turn, game.view().out) == ("7C 7D", 1, (2,))
    assert place(game).turn == 3


def test_a_seat_that_must_place_and_cannot_is_out_and_may_not_snap():
    game = holding("snap", "2C", "3C 4D", "4C 6C", placed=4)
    assert (game.view().out, game.racing) == ((1,), True)
    with pytest.raises(IllegalMove, match="You are out"):
        snap(game, 1)


def test_a_false_snap_at_snap_gives_the_pile_to_the_next_seat_that_is_in():
    game = holding("snap", "2C", "3C 9D 8D", "4C 6C", placed=4)
    assert snap(game, 3) == [Kind.FALSE_SNAP]
    assert (stock(game, 2), game.turn) == ("8D 2C 3C 4C 9D", 2)


def test_when_nobody_has_a_card_those_that_are_in_are_dealt_to_again():
    game = holding("snap", "2C", "3C 5C", "4C 6C", placed=5)
    game.deal(NEW_DECK)
    assert (game.view().stocks, game.turn) == ((0, 26, 26), 2)


def test_a_tie_is_between_the_two_fastest():
    game = holding("snap", "7C 2C", "7D 3C", "4C", placed=2)
    assert snap(game, 1, 2, 3, times=(300, 300, 400)) == [Kind.TIED]
    assert (game.turn, game.racing) == (3, False)
    game = holding("snap", "7C 2C", "7D 3C", "4C", placed=2)
    assert snap(game, 1, 2, 3, times=(300, 400, 400)) == [Kind.SNAPPED]


def test_a_snap_at_a_lone_card_does_nothing_unless_it_is_a_jack_in_slapjack():
    piles = [("slapjack", "2C"), ("ratscrew", "JC"), ("slapjack", "JC")]
    results = [snap(holding(name, f"{top} 3C", "4C", placed=1), 2) for name, top in piles]
    assert results == [[], [], [Kind.SNAPPED]]


def test_a_burnt_card_goes_under_the_pile_and_is_no_match():
    game = holding("slapjack", "2C JD JC 5C", "3C 4C", placed=2)
    assert snap(game, 1) == [Kind.BURNT]
    assert (game.racing, game.turn, game.view().burnt, game.view().barred) == (False, 1, 1, (1,))
    snap(place(game), 2)
    assert (stock(game, 2), game.view().barred) == ("4C JD 2C 3C JC", ())


def test_a_seat_burns_once_for_each_card_placed():
    game = holding("slapjack", "2C 5C 6C 7C 8C", "3C 4C", placed=2)
    snap(game, 1)
    with pytest.raises(IllegalMove, match="burnt"):
        snap(game, 1)
    assert (snap(place(game), 1), game.view().burnt) == ([Kind.BURNT], 2)


@pytest.mark.parametrize(("burners", "contenders"), [((1, 2), [3]), ((1, 2, 3), [1, 2, 3])])
def test_who_has_burnt_cannot_win_the_pile_unless_everyone_has(burners, contenders):
    game = holding("slapjack", "2C 5C 5D", "3C 6C 6D", "JC JD 7D", placed=2)
    for seat in burners:
        snap(game, seat)
    place(game)
    assert [seat for seat in (1, 2, 3) if not game.snap_refusal(seat, 3)] == contenders


def test_with_no_card_to_burn_a_seat_is_out():
    game = holding("slapjack", "2C", "3C 5C", "4C", placed=2)
    assert (snap(game, 1), game.view().out, game.turn) == ([Kind.BURNT, Kind.RAN_OUT], (1,), 3)


@pytest.mark.parametrize(("card", "owed"), [("JC", 1), ("QC", 2), ("KC", 3), ("AC", 4)])
def test_a_debt_is_paid_card_by_card_and_its_maker_takes_the_pile(card, owed):
    game = holding("ratscrew", card, "2C 3C 4C 5C 6C", "9C", placed=owed)
    assert (game.debt, game.needs_collect) == (Debt(1, 2, 1), False)
    with pytest.raises(IllegalMove, match="debt is paid"):
        place(game, 2)
    game.collect()
    assert (game.view().stocks[0], game.turn, game.view().scores) == (owed + 1, 1, (1, 0, 0))


def test_a_picture_passes_the_debt_on_even_to_a_seat_with_no_cards():
    game = holding("ratscrew", "2C", "KC 9C", "3C QC 9D", placed=1)
    assert (place(game, 3).debt, game.needs_collect) == (Debt(3, 1, 2), True)
    assert [event.kind for event, _ in game.collect()] == [Kind.COLLECTED, Kind.RAN_OUT]


def test_a_burnt_card_pays_nothing():
    game = holding("ratscrew", "KC 9C", "2C 3C 4C", placed=2)
    snap(game, 2)
    assert game.debt == Debt(1, 2, 2)


def test_a_match_comes_first_even_on_the_last_card_of_a_debt():
    game = holding("ratscrew", "QC 9C", "2C 2D", placed=3)
    with pytest.raises(IllegalMove, match="No debt is due"):
        game.collect()
    snap(game, 2)
    assert (stock(game, 2), game.debt) == ("QC 2C 2D", None)


def test_after_a_tie_on_its_last_card_a_debt_is_collected():
    game = holding("ratscrew", "QC 9C", "2C 2D", placed=3)
    snap(game, 1, 2, times=(300, 300))
    assert game.needs_collect


def test_if_the_payer_leaves_the_maker_takes_the_pile():
    game = holding("ratscrew", "KC", "2C 3C", "9C", placed=2)
    game.leave(2)
    assert (stock(game, 1), game.turn) == ("3C KC 2C", 1)


def test_if_the_maker_goes_out_the_payer_plays_on():
    game = holding("ratscrew", "KC", "2C 3C", "9C", placed=2)
    snap(game, 1)
    assert (game.debt, game.turn, game.view().pile) == (None, 2, 2)


def test_beggar_my_neighbour_has_no_snapping():
    game = holding("ratscrew", "2C 3C", "2D", placed=2, doubles=False, sandwiches=False)
    with pytest.raises(IllegalMove, match="no snapping"):
        snap(game, 1)


def test_in_first_to_n_a_debts_pile_scores_and_everyone_is_dealt_to_again():
    game = holding("ratscrew", "JC", "2C", "", placed=2, first_to=2)
    game.collect()
    game.deal(NEW_DECK)
    assert (game.view().stocks, game.view().scores) == ((18, 17, 17), (1, 0, 0))


def any_move(game, chance):
    seat, luck = chance.choice(game.rules.seat_numbers), chance.random()
    if luck < 0.004:
        return game.leave(seat)
    if game.needs_deal:
        return game.deal(chance.sample(NEW_DECK, 52))
    if luck < 0.1:
        return game.snap([Claim(seat, game.placed - chance.randrange(3), 300)])
    if game.racing:
        claims = [Claim(racer, game.placed, chance.randrange(6)) for racer in game.contenders]
        return game.call_tie() if luck < 0.2 else game.snap(claims)
    return game.collect() if game.needs_collect else game.place(game.turn)


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 12), marks=pytest.mark.slow)])
def test_any_play_keeps_the_cards_ends_and_is_rebuilt_by_its_record(name, seats, seeds):
    for seed in seeds:
        chance, steps = Random(seed), []
        game = SlapGame(rules_of(name, seats, first_to=chance.choice([0, 0, 15])))
        steps += game.deal(chance.sample(NEW_DECK, 52))
        for _ in range(5000):
            before = game.view(), len(game.record.actions)
            try:
                steps += any_move(game, chance)
            except IllegalMove:
                assert (game.view(), len(game.record.actions)) == before
            cards = [game.pile.cards, game.pile.under, *game.stocks.values()]
            assert sum(map(len, cards)) == len(set().union(*cards)) == 52
            if game.winner:
                break
        assert game.winner not in {None, *game.gone}
        again, retold = rebuild(game.record)
        assert (retold, again.stocks) == (steps, game.stocks)

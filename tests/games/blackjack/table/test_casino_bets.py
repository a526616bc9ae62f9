"""Choosing a bet, putting it down, and the shoe that it is played from."""

from dataclasses import replace

import pytest

from cardgames.engine.cards import parse_cards
from cardgames.engine.errors import IllegalMove
from cardgames.games.blackjack.rules.events import Variant
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.scene import actions_of
from cardgames.games.blackjack.screen import BetPad
from cardgames.games.blackjack.table import BlackjackTable
from cardgames.games.blackjack.view import Phase, TableView
from cardgames.table.deals import Deals
from cardgames.table.messages import Player, Request
from tests.support.home import TIE, WIN, Window
from tests.support.net import CASINO

RULES, BANKROLL = HouseRules(), 100_000


def limits(rules=RULES, bankroll=BANKROLL):
    """Those of the scene's action to bet."""
    player = Player(1, "Ana", chips=bankroll)
    view = TableView(0, Phase.WAITING, Variant.CASINO, rules, 1, (player,), None, 312)
    return actions_of(view, 1)[-1].amount


def stepped(pad, up, times, rules=RULES, bankroll=BANKROLL):
    bets = []
    for _ in range(times):
        pad.step(up, limits(rules, bankroll))
        bets.append(pad.take(limits(rules, bankroll)) // 100)
    return bets


def test_a_bet_steps_through_round_numbers_and_stops_at_the_limits():
    assert stepped(BetPad(), True, 10) == [15, 20, 25, 50, 75, 100, 200, 500, 1000, 1000]
    assert stepped(BetPad(), False, 4) == [5, 2, 1, 1]
    assert stepped(BetPad(), False, 2, HouseRules(min_bet=7)) == [7, 7]
    assert BetPad().take(limits(HouseRules(min_bet=25), BANKROLL)) == 2500
    assert stepped(BetPad(), True, 3, bankroll=1850) == [15, 18, 18]


def test_a_typed_bet_can_be_rubbed_out_and_stepped_from():
    pad = BetPad()
    for character in ("4", "2", "9", ""):
        pad.type(character)
    assert pad.take(limits()) == 4200
    assert pad.take(limits()) == 1000
    pad.type("3")
    assert stepped(pad, True, 1) == [5]


def test_the_last_bet_is_offered_again_as_far_as_the_chips_go():
    window, pad = Window.casino(TIE).ask(40, "stand"), BetPad()
    pad.follow(window.updates, 2)
    assert pad.take(limits()) == 1000
    pad.follow(window.updates, 1)
    assert [pad.take(limits(RULES, bankroll)) for bankroll in (BANKROLL, 2550)] == [4000, 2500]


def test_a_bet_is_announced_and_leaves_the_chips_before_the_others_have_bet(clock):
    table, updates = BlackjackTable(CASINO, Deals(1), clock), []
    table.listen(updates.extend)
    for name in ("Ana", "Bo"):
        table.sit(name)
    table.request(1, Request("bet", updates[-1].view.state, 2500))
    notice, view = updates[-1].notice, updates[-1].view
    assert (notice.kind, notice.seat, notice.amount) == ("bet", 1, 2500)
    assert [view.chips(player) for player in view.players] == [97_500, 100_000]
    assert [view.may_start(seat) for seat in (1, 2, 3)] == [False, True, False]


@pytest.mark.parametrize("move", ["bet", "ready", "rebuy"])
def test_a_latecomer_waits_for_the_round_to_end(clock, move):
    table = BlackjackTable(replace(CASINO, seats=2), Deals(1, parse_cards(TIE)), clock)
    table.sit("Ana")
    table.request(1, Request("bet", table.update().view.state, 1000))
    table.sit("Bo")
    before = table.update()
    with pytest.raises(IllegalMove, match="round to end"):
        table.request(2, Request(move, before.view.state, 1000))
    assert table.update() == before


def test_the_cut_card_comes_out_once_and_the_shuffle_follows_that_round():
    window = Window.casino(f"{TIE} JC JD 9C 9D", decks=1, penetration=12)
    window.ask(10, "stand", 10, "stand")
    notices = [(u.notice.kind, u.view.cards_left) for u in window.updates if u.notice]
    assert notices[1:] == [("bet", 52), ("bet", 48), ("cut_card", 46), ("shuffled", 52)]


def test_a_table_restored_between_rounds_scores_its_last_round_only_once(clock):
    table = BlackjackTable(CASINO, Deals(1, parse_cards(WIN)), clock)
    table.sit("Ana")
    for move in ("bet", "stand"):
        table.request(1, Request(move, table.update().view.state, 1000))
    again = BlackjackTable(CASINO, Deals(2), clock)
    again.restore(table.save())
    view = again.update().view
    assert (view.player(1).wins, view.player(1).chips, view.dealer_wins) == (1, 101_000, 0)


def test_a_split_hands_second_card_comes_after_half_the_delay():
    window = Window.casino("8C TD 8H 9S 2C", delay_ms=1000).ask(10)
    window.clock.advance(10)
    window.ask("split").clock.ring_next()
    assert (window.updates[-1].event.kind, window.clock.time) == ("drew", 10.5)

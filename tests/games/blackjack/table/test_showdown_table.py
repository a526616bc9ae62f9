from dataclasses import replace

import pytest

from cardgames.engine.cards import parse_cards
from cardgames.engine.errors import IllegalMove
from cardgames.games import GAMES
from cardgames.games.blackjack.scene import headline
from cardgames.games.blackjack.table import BlackjackTable
from cardgames.games.blackjack.view import Phase
from cardgames.table.deals import Deals
from cardgames.table.messages import Request
from tests.support.net import CARDS, CASINO, SHOWDOWN


class Seated:
    def __init__(self, clock, names=("Ana", "Bo"), cards=CARDS, setup=SHOWDOWN, **changes):
        self.table = BlackjackTable(replace(setup, **changes), Deals(3, parse_cards(cards)), clock)
        self.told = []
        game = GAMES["blackjack"].game
        self.table.listen(lambda updates: self.told.extend(game.tell_all(updates, None)))
        for name in names:
            self.table.sit(name)

    @property
    def view(self):
        return self.table.update().view

    def ask(self, seat, move, amount=0):
        self.table.request(seat, Request(move, self.view.state, amount))

    def finish(self):
        while self.view.phase is Phase.DECIDING:
            self.ask(self.view.round.seat_to_move, "stand")


def test_a_full_table_starts_and_keeps_score(clock):
    game = Seated(clock)
    game.finish()
    assert game.told[-3:] == [
        "Dealer is not ahead, so draws: the 3 of Hearts, for 22.",
        "Dealer is bust with 22.",
        "Bo wins with 19.",
    ]
    assert [player.wins for player in game.view.players] == [0, 1]


def test_those_present_may_choose_not_to_wait(clock):
    game = Seated(clock, seats=4)
    game.ask(1, "ready")
    assert game.view.round is None
    game.ask(2, "ready")
    assert [hand.seat for hand in game.view.round.hands] == [1, 2]


def test_the_first_turn_moves_on_a_seat_each_round(clock):
    game, leaders = Seated(clock, ("Ana", "Bo", "Cy"), seats=3), []
    for _ in range(4):
        leaders.append(game.view.round.hands[0].seat)
        game.finish()
        for seat in (1, 2, 3):
            game.ask(seat, "ready")
    assert leaders == [1, 2, 3, 1]


def test_someone_idle_sits_the_round_out(clock):
    game = Seated(clock)
    game.finish()
    assert game.view.seconds is None
    game.ask(2, "ready")
    assert game.view.seconds == 30
    clock.advance(30)
    assert "Ana sits this round out." in game.told
    assert [hand.seat for hand in game.view.round.hands] == [2]


def test_the_timer_stands_for_an_absent_player_whose_seat_is_later_freed(clock):
    game = Seated(clock)
    game.table.drop(1)
    clock.advance(29)
    assert (game.view.seconds, game.view.round.seat_to_move) == (1, 1)
    clock.advance(1)
    assert game.told[-3:-1] == ["Ana ran out of time.", "Ana stands on 5."]
    game.finish()
    game.table.leave(1)
    assert [player.name for player in game.view.players] == ["Bo"]
    game.ask(2, "ready")
    assert [hand.seat for hand in game.view.round.hands] == [2]


def test_someone_alone_is_never_hurried(clock):
    game = Seated(clock, ("Ana",), seats=1)
    clock.advance(1000)
    assert (game.view.seconds, game.view.round.seat_to_move) == (None, 1)


def test_the_timer_stops_while_the_one_who_waits_is_away(clock):
    game = Seated(clock)
    clock.advance(10)
    game.table.drop(2)
    clock.advance(1000)
    game.table.come_back(2)
    assert (game.view.seconds, game.view.round.seat_to_move) == (20, 1)


def test_once_a_turn_has_run_out_on_someone_away_they_stand_and_bet_nothing_at_once(clock):
    game = Seated(clock, cards="TC TD 7H 9C 9D AS", setup=CASINO)
    for seat in (1, 2):
        game.ask(seat, "bet", 10_00)
    game.table.drop(1)
    clock.advance(30)
    game.ask(2, "decline")
    clock.advance(0)
    assert "Ana stands on 19." in game.told
    game.finish()
    game.ask(2, "bet", 10_00)
    assert [player.playing for player in game.view.players] == [False, True]


def test_a_leavers_hand_stands_at_once(clock):
    game = Seated(clock)
    game.table.leave(1)
    clock.advance(0)
    assert game.view.round.seat_to_move == 2
    assert "Ana ran out of time." not in game.told


def test_a_seat_abandoned_in_mid_round_is_freed_when_the_round_ends(clock):
    game = Seated(clock, turn_seconds=600)
    game.table.leave(2)
    assert len(game.view.players) == 2
    game.finish()
    assert game.told[-2:] == ["Bo wins with 19.", "Bo has left the table."]


def test_a_newcomer_waits_for_the_next_round_and_inherits_nothing(clock):
    game = Seated(clock)
    game.finish()
    game.table.leave(2)
    game.table.sit("Cy")
    assert (game.view.hands(2), game.view.player(2).wins) == ([], 0)
    assert headline(game.view, 2).text == "Bo wins with 19."


def test_nobody_hurries_a_shared_dealer_or_moves_while_it_deals(clock):
    game = Seated(clock, delay_ms=800)
    for move, reason in (("hurry", "own pace"), ("hit", "Wait for the cards")):
        with pytest.raises(IllegalMove, match=reason):
            game.ask(1, move)

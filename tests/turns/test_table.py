"""The table of turns, with Crazy Eights' rules."""

import threading

import pytest

from cardgames.engine.cards import codes
from cardgames.games import GAMES
from cardgames.games.crazy_eights.rules import Position
from cardgames.table.clock import Clock
from cardgames.table.deals import Deals
from cardgames.table.messages import Player, Request
from cardgames.table.options import Choices
from cardgames.table.turns.scene import turn_status
from cardgames.table.words import games_won
from tests.support.home import Window, for_real, sql
from tests.support.net import until

GAME = GAMES["crazy-eights"].game
# Seat 1 can play out its clubs, while seat 2 can only draw.
CARDS = "2C JD 3C QD 4C KD 5C JH 6C QH 7C KH 9C JS AC QS KS TS TH TD AH"
CLUBS = [f"{rank}C" for rank in "2345679"]


def play_out():
    window = Window.at("crazy-eights", for_real(CARDS))
    for move in CLUBS:
        window.ask(move).clock.advance(1)
    return window


@pytest.mark.parametrize("seats", [2, 3, 4, 6])
def test_the_computer_has_every_other_seat_of_a_local_table(seats):
    names = [player.name for player in Window.at("crazy-eights", seats=seats).view.players]
    assert names[1:] == (
        ["Computer"] if seats == 2 else ["Kite", "Wren", "Lark", "Rook", "Finch"][: seats - 1]
    )


def test_a_game_counts_once_though_its_last_steps_share_a_position(monkeypatch):
    score = Position._score
    monkeypatch.setattr(Position, "_score", lambda self, seat: score(self, seat)[-1:] * 2)
    players = play_out().view.players
    assert [(player.wins, player.losses) for player in players] == [(1, 0), (0, 1)]
    assert sql("SELECT count(*) FROM records") == [(1,)]


def test_a_retold_game_names_its_winner():
    window = play_out()
    record = window.client._table.save().record
    players = tuple(Player(player.seat, player.name) for player in window.view.players)
    assert turn_status(GAME.retell(record, players, 1)[-1].view, 1).text == "You win the game!"


@pytest.mark.parametrize(("seat", "gain"), [(1, 1), (2, -1)])
def test_a_game_that_is_followed_ends_in_that_seats_result(seat, gain):
    seen = []
    endings = [GAME.follow(seen, update, seat) for update in play_out().updates]
    assert [tuple(ending)[:2] for ending in endings if ending] == [("crazy-eights-online", gain)]


def test_an_empty_table_has_no_tally(clock):
    table = GAME.new_table(GAME.setup("crazy-eights", Choices({}), True), Deals(1), clock)
    assert games_won(table.update().view, None) == ""


async def test_a_computer_thinks_while_the_event_loop_goes_on(monkeypatch):
    began, may_finish, choose = threading.Event(), threading.Event(), GAME.choose

    def slowly(*given):
        began.set()
        assert may_finish.wait(30)
        return choose(*given)

    monkeypatch.setattr(GAME, "choose", slowly)
    setup = GAME.setup("crazy-eights", Choices({"delay_ms": 0}), False)
    table = GAME.new_table(setup, for_real(CARDS), Clock())
    table.request(table.sit("Ann"), Request("2C", table.state))
    await until(began.is_set)
    assert table.update(1).view.to_move == (2,)
    may_finish.set()
    await until(lambda: table.update(1).view.to_move == (1,))
    table.close()


def test_a_computer_is_given_only_what_its_seat_has_seen(monkeypatch):
    given, choose = [], GAME.choose
    monkeypatch.setattr(GAME, "choose", lambda *args: given.append(args[0]) or choose(*args))
    Window.at("crazy-eights", for_real(CARDS)).ask("draw").clock.advance(1)
    (seen,) = given
    assert [(event.kind, event.card) for event in seen.events[1:]] == [("drew", None)]
    assert codes(seen.view.hand) == "JD QD KD JS JH QH KH"


def test_a_thought_is_dropped_when_a_person_takes_their_seat_back(clock):
    setup = GAME.setup("crazy-eights", Choices({"delay_ms": 0}), True)
    table = GAME.new_table(setup, for_real(CARDS), clock)
    table.sit("Ann")
    table.leave(table.sit("Bo"))
    table.request(1, Request("2C", table.state))
    clock.ring_next()
    assert table.sit("Bo", 2) == 2
    clock.advance(1)
    assert table.update(2).view.game.held == (6, 7)

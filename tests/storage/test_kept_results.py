"""Each result is kept as what it was, for whoever got it."""

import json
from copy import copy
from types import SimpleNamespace

import pytest

from cardgames.games import GAMES
from cardgames.storage.local import RemoteGameRecorder
from cardgames.storage.past import newest_first, past_game
from tests.support.cli import run, run_json
from tests.support.home import LOSE, TIE, WIN, Window, for_real, new_user, newest_unfinished


def kept(*columns):
    records = json.loads(run("export", "--format", "json").out)
    return [tuple(record[column] for column in columns) for record in records]


def record_as_remote(game, updates, seat):
    user, client = new_user(), SimpleNamespace(is_remote=True, game=game, seats=(seat,))
    RemoteGameRecorder(user, client).see(updates)
    user.history.close()


def test_snap_against_the_computer_is_won_by_snapping_and_lost_by_not():
    Window.snap().play_snap(300).die()
    window = Window.snap()
    while window.view.in_play:
        window.ask("shown", card=window.view.game.placed)
        if not window.clock.ring_next():
            window.ask("place")
    window.die()
    assert kept("game", "result") == [("snap", "win"), ("snap", "lose")]


def test_snap_on_a_server_is_kept_once_as_each_seat_saw_it():
    window = Window.snap().play_snap(300)
    window.die()
    for seat in (1, 2):
        record_as_remote("snap", window.updates, seat)
    assert kept("game", "result", "practice")[1:] == [
        ("snap-online", "win", False),
        ("snap-online", "lose", False),
    ]


def test_chips_won_on_a_server_count_as_a_result_but_not_in_the_bankroll():
    window = Window.casino(f"{WIN} JC JD 8H 9C", player="Host").ask(25, "stand", 10, "stand")
    window.die()
    record_as_remote("blackjack", window.updates, 1)
    stats = run_json("stats")
    online = stats["games"]["casino-online"]
    assert (online["wins"], online["losses"], online["net"], stats["bankroll"]) == (1, 1, 15, 1000)


@pytest.mark.parametrize(("rounds_missed", "nets"), [(0, [(25,)]), (1, [])])
def test_a_round_that_ended_during_a_drop_is_kept_if_it_is_still_on_the_table(rounds_missed, nets):
    window = Window.casino(f"{WIN} JC JD 8H 9C", player="Host").ask(25)
    before_the_drop = list(window.updates)
    window.ask("stand", *[10, "stand"] * rounds_missed).die()
    as_it_stands = copy(window.updates[-1])
    as_it_stands.event = None
    record_as_remote("blackjack", [*before_the_drop, as_it_stands], 1)
    assert kept("net")[1 + rounds_missed :] == nets


def test_someone_who_has_never_won_has_no_best_streak():
    Window.casino(LOSE).ask(10, "stand").die()
    casino = run_json("stats")["games"]["casino"]
    assert (casino["streak"], casino["best_streak"]) == (-1, 0)


def test_a_players_records_are_listed_newest_first():
    for cards, player in ((WIN, None), (TIE, "Kim"), (LOSE, None)):
        Window.casino(cards, player, penetration=0).ask(10, "stand").die()
    history = new_user().history
    results = [past_game(history, record).result for record in newest_first(history, "")]
    assert (results, past_game(history, 99)) == (["lose", "win"], None)


def test_a_drill_is_kept_with_its_times_and_is_no_win():
    window = Window.at("snap", for_real(), mode="drill")
    for _ in range(20):
        window.clock.advance(60)
        window.ask("snap", card=window.view.game.placed, ms=321)
    assert kept("game", "result", "reactions_ms") == [("drill", "tie", [321] * 20)]


def test_a_past_round_is_told_with_the_players_hand():
    Window.casino(WIN).ask(10, "stand").die()
    view = past_game(new_user().history, 1).retold(GAMES).updates[-1].view
    assert [hand.total for hand in view.hands(1)] == [20]


def test_an_unfinished_game_of_snap_is_offered_and_holds_no_chips():
    Window.snap("7C").ask("place").die()
    assert newest_unfinished(new_user()).game == "snap"
    assert Window.casino().chips == 1000
    window = Window.at("snap", for_real())
    assert [card.code for card in window.view.game.top] == ["7C"]
    assert window.view.player(2).name == "Computer"


def test_a_reset_forgets_one_players_games_and_nobody_elses():
    for player in (None, "Kim"):
        Window.casino(f"{WIN} JC JD 8H 9C", player).ask(10, "stand", 10).die()
    history = new_user().history
    history.reset("")
    assert kept("player") == [("Kim",)]
    assert [history.bankroll(player) for player in ("", "kim")] == [100_000, 101_000]
    left = [history.to_resume(player, GAMES.knows_record) for player in ("", "kim")]
    assert [bool(slot) for slot in left] == [False, True]

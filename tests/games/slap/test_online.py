"""At a hosted table, nobody holds up the others for ever."""

import pytest

from cardgames.cli.games import GAMES
from cardgames.engine.errors import IllegalMove
from cardgames.games.slap.words.status import headline, rematch_note
from cardgames.table.recap import Recap
from cardgames.table.table import TableFull
from tests.support.slap import Seated, rules_of


def hosted(clock, cards="2C 3C 4C 5C 6C", game="snap", seats=2, **rules):
    rules = rules_of(game, seats, **rules)
    return Seated(clock, cards, pings=(9,) * seats, rules=rules, turn_seconds=10)


def finished(clock, seats):
    """Ana has won."""
    game = hosted(clock, "7C 7D", seats=seats, first_to=1).place(2)
    game.claim(1, 300, arrives=309)
    clock.advance(1)
    assert game.view.game.winner == 1
    return game


def test_a_card_is_placed_for_a_player_who_runs_out_of_time(clock):
    game = hosted(clock, seats=3)
    clock.advance(9.9)
    assert (game.view.game.placed, game.view.seconds) == (0, 1)
    clock.advance(0.1)
    assert game.told[-2:] == ["Ana ran out of time.", "Ana places the 2 of Clubs."]
    assert (game.view.game.turn, game.view.seconds) == (2, 10)


def test_nobody_is_timed_at_a_local_table(clock):
    game = Seated(clock, turn_seconds=10)
    clock.advance(1000)
    assert (game.view.game.placed, game.view.seconds) == (0, None)


def test_a_burn_buys_no_time(clock):
    game = hosted(clock, game="slapjack").place(2)
    game.claim(1, 400, arrives=9000)
    clock.advance(1)
    assert (game.view.game.burnt, game.view.game.placed) == (1, 3)


def test_a_match_that_nobody_snaps_is_a_tie(clock):
    game = hosted(clock, "7C 7D 2C").place(2)
    clock.advance(9.9)
    with pytest.raises(IllegalMove, match="on a match"):
        game.ask(1, "place")
    clock.advance(0.1)
    assert game.told[-1] == "Nobody snapped in time: the pile stays, and play goes on."
    assert GAMES["snap"].game.scene(game.updates[-2:], (1,)).banner.text == "Tie!"
    with pytest.raises(IllegalMove, match="Nothing to snap"):
        game.claim(2, 10_000, arrives=10)
    assert game.place(1).view.game.pile == 3


def test_a_snap_at_the_last_moment_is_still_judged(clock):
    game = hosted(clock, "7C 7D").place(2)
    game.claim(2, 9990, arrives=9995)
    clock.advance(1)
    assert game.view.game.stocks == (25, 27)


@pytest.mark.parametrize("name", ["snap", "slapjack", "ratscrew"])
def test_a_game_goes_on_though_nobody_touches_a_key(clock, name):
    game = hosted(clock, "", name, seats=3)
    clock.advance(1500)
    assert game.view.game.winner or game.view.game.placed > 100


def test_anyone_may_lift_a_stale_pause(clock):
    game = hosted(clock, seats=3)
    game.ask(1, "pause")
    clock.advance(9.9)
    with pytest.raises(IllegalMove, match="other player"):
        game.ask(3, "resume")
    clock.advance(0.1)
    assert game.updates[-1].view.may_resume == (1, 2, 3)
    game.ask(3, "resume")
    assert (game.view.paused, game.view.game.placed, game.view.seconds) == (False, 0, 10)
    game.ask(1, "pause")
    assert (game.view.may_resume, game.view.seconds) == ((1, 2, 3), 10)


def test_a_pause_stops_the_turn_timer_and_does_not_restart_it(clock):
    game = hosted(clock)
    clock.advance(7)
    game.ask(2, "pause")
    clock.advance(5)
    game.ask(2, "resume")
    assert (game.view.seconds, game.view.game.placed) == (3, 0)
    clock.advance(3)
    assert game.view.game.placed == 1


def test_short_pauses_add_up_to_a_turns_time(clock):
    game = hosted(clock)
    for seconds in (4, 5):
        game.ask(2, "pause")
        clock.advance(seconds)
        game.ask(2, "resume")
    game.ask(2, "pause")
    assert (game.view.may_resume, game.view.seconds) == ((2,), 1)
    clock.advance(1)
    assert game.updates[-1].view.may_resume == (1, 2)
    game.ask(1, "resume")
    game.ask(1, "pause")
    assert game.view.may_resume == (1,), "Ana's own time is untouched."


@pytest.mark.parametrize("rival_resumes", [True, False])
def test_pausing_again_and_again_cannot_stop_a_game(clock, rival_resumes):
    game = hosted(clock)
    for _ in range(40):
        game.ask(1, "pause")
        clock.advance(1)
        if rival_resumes and 2 in game.view.may_resume:
            game.ask(2, "resume")
    assert game.view.game.placed == 3


def test_a_seat_that_was_empty_at_the_deal_is_not_shown(clock):
    game = finished(clock, 3)
    game.table.leave(3)
    game.ask(1, "ready")
    game.ask(2, "ready")
    scene = GAMES["snap"].game.scene(game.updates[-1:], (1,))
    assert ([place.seat for place in scene.places], game.view.seats_dealt_in) == (
        [None, 1, 2],
        [1, 2],
    )


def test_play_may_go_on_without_someone_who_has_dropped(clock):
    game = hosted(clock)
    game.table.drop(1)
    clock.advance(10)
    game.ask(2, "resume")
    clock.advance(10)
    assert (game.view.paused, game.view.game.placed) == (False, 1)
    game.table.come_back(1)
    game.table.drop(1)
    assert game.view.paused


def test_a_drop_pauses_the_game_until_the_player_is_back(clock):
    game = hosted(clock).place(1)
    game.table.drop(1)
    assert (game.view.paused, game.view.game.top) == (True, ())
    for move, reason in (("place", "paused"), ("resume", "other player is back")):
        with pytest.raises(IllegalMove, match=reason):
            game.ask(2, move)
    game.table.come_back(1)
    assert game.place(1).view.game.pile == 2


def test_with_two_seats_the_one_who_stays_wins_at_once(clock):
    game = hosted(clock).place(1)
    game.table.leave(1)
    assert game.told[-2:] == ["Ana has left the table.", "Bo wins the game!"]
    assert ([player.wins for player in game.view.players], clock.pending) == ([1], [])


def test_a_seat_that_is_abandoned_ends_the_game_and_its_pause(clock):
    game = hosted(clock).place(1)
    game.table.drop(1)
    game.table.leave(1)
    assert game.told[-2:] == ["Ana has left the table.", "Bo wins the game!"]
    assert (game.updates[-1].view.paused, clock.pending) == (False, [])


def test_with_more_seats_the_leaver_is_out_and_their_cards_go_under_the_pile(clock):
    game = hosted(clock, seats=4).place(1)
    game.ask(2, "pause")
    game.table.leave(2)
    now = game.view.game
    assert (now.stocks, now.burnt, now.out, now.turn) == ((12, 0, 13, 13), 13, (2,), 3)
    assert ("Bo has left the table." in game.told, game.view.paused) == (True, False)
    with pytest.raises(TableFull):
        game.table.sit("Ed")


def test_a_race_does_not_wait_for_a_leaver_or_go_to_one(clock):
    game = hosted(clock, "7C 7D", seats=3).place(2)
    game.claim(1, 300, arrives=309)
    game.claim(2, 305, arrives=5)
    game.table.leave(1)
    clock.advance(0.1)
    assert game.view.game.stocks == (0, 35, 17)


def test_everyone_sees_who_wants_a_rematch_and_who_is_awaited(clock):
    game = finished(clock, 3)
    game.ask(2, "ready")
    note = rematch_note(game.updates[-1].view, 3)
    assert note == "Ready for a rematch: Bo. Waiting for Ana and you."
    game.ask(1, "ready")
    assert game.view.game.winner == 1
    game.ask(3, "ready")
    assert (game.view.game.winner, game.view.game.stocks) == (None, (18, 17, 17))


def test_a_rematch_does_not_wait_for_a_leaver(clock):
    game = finished(clock, 3)
    game.ask(2, "ready")
    game.ask(3, "ready")
    game.table.leave(1)
    now = game.view.game
    assert (now.stocks, now.out, now.turn) == ((0, 26, 26), (1,), 2)


@pytest.mark.parametrize("seats", [2, 4])
def test_a_new_player_takes_a_freed_seat_and_nothing_of_the_leavers(clock, seats):
    game = finished(clock, seats)
    game.table.leave(1)
    assert game.table.sit("Ed") == 1
    assert (game.view.player(1).wins, game.view.ping(1)) == (0, None)
    assert game.view.game.stocks == (52 // seats,) * seats


def test_nobody_sits_under_a_leavers_win(clock):
    game = finished(clock, 3)
    game.table.leave(1)
    game.table.leave(2)
    assert headline(game.view, 3).text == "Ana wins the game!"
    assert (game.table.sit("Ed"), game.view.game.winner) == (2, 1)
    assert (game.table.sit("Flo"), game.view.game.winner) == (1, None)


def test_the_fastest_of_three_wins_whatever_their_lag_and_every_time_is_told(clock):
    game = Seated(clock, pings=(20, 160, 300), rules=rules_of("snap", 3)).place(2)
    game.claim(1, 450, arrives=470)
    game.claim(2, 445, arrives=135)
    game.claim(3, 440, arrives=135)
    assert game.told[-3:] == [
        "Cy snapped in 440 ms and took 2 cards.",
        "Bo snapped in 445 ms: 5 ms too late.",
        "Ana snapped in 450 ms: 10 ms too late.",
    ]


def test_each_late_snap_is_told_once(clock):
    game = hosted(clock, "7C 7D", seats=3).place(2)
    for seat, ms in ((1, 300), (3, 500), (2, 700)):
        game.claim(seat, ms, arrives=300 if seat == 1 else 200)
    assert [sentence[-17:] for sentence in game.told[-2:]] == [
        " 200 ms too late.",
        " 400 ms too late.",
    ]
    with pytest.raises(IllegalMove, match="Nothing to snap"):
        game.claim(2, 800, arrives=100)


def test_a_leaver_is_never_called_by_a_seat_number(clock):
    game = Seated(clock, "7C 8D", pings=(10, 10, 10), rules=rules_of("snap", 3)).place(1)
    game.table.leave(3)
    assert game.told[-2:] == ["Cy has left the table.", "Cy's cards go under the pile."]


@pytest.mark.parametrize("first_to_go", ["resume", "drop"])
def test_everyone_is_told_who_is_keeping_the_game_paused(clock, first_to_go):
    game = Seated(clock, "2C 9D", pings=(10, 10))
    game.ask(1, "pause")
    game.ask(2, "pause")
    assert game.updates[-1].view.may_resume == (1, 2)
    game.ask(1, "resume") if first_to_go == "resume" else game.table.drop(1)
    assert game.updates[-1].view.may_resume == (2,)


def test_a_game_that_is_won_before_any_card_is_placed_counts_nowhere(clock):
    game, scored, slap = hosted(clock), [], GAMES["snap"].game
    game.table.observer.scored = scored.append
    game.table.leave(1)
    assert scored == []
    scene, no_game = slap.scene(game.updates, (2,)), "No card was placed, so nobody wins."
    assert (scene.status.text, game.told[-1], scene.seats[0].score) == (no_game, no_game, "0 wins")
    assert not any(slap.follow([], update, 2) for update in game.updates)


def test_a_claim_is_no_slower_than_the_time_that_has_passed(clock):
    game = hosted(clock, "7C 7D").place(2)
    game.claim(1, 5000, arrives=300)
    clock.advance(1)
    assert game.told[-1] == "Ana snapped in 300 ms and took 2 cards."


def test_the_note_of_a_timeout_leaves_out_the_debt_which_is_soon_paid(clock):
    game, recap = hosted(clock, "KC", "ratscrew"), Recap(GAMES["ratscrew"].game, 1)
    clock.advance(10)
    recap.see(game.updates)
    assert recap.notes == ["You ran out of time. You place the King of Clubs."]

"""At a hosted table, nobody holds up the others for ever."""

import pytest

from cardgames.engine.errors import IllegalMove
from cardgames.games import GAMES
from cardgames.games.slap.race import Computer
from cardgames.games.slap.words import headline, rematch_note
from cardgames.net.room.audience import Recap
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


def is_still(game):
    told = len(game.updates)
    game.clock.advance(1000)
    return len(game.updates) == told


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
def test_a_game_waits_once_nobody_touches_a_key(clock, name):
    game = hosted(clock, "2C 3C 4C 5C 6C", name, seats=3)
    clock.advance(1500)
    assert (game.view.game.placed, game.view.paused, clock.pending) == (3, True, [])
    assert headline(game.view, 2).text == "Paused by Ana: anyone may play on"


def test_one_person_with_computers_is_timed_only_while_someone_is_in_line(clock):
    game = Seated(clock, "2C", Computer(900), pings=(9,), turn_seconds=10)
    clock.advance(1000)
    assert (game.view.game.placed, game.view.seconds) == (0, None)
    game.table.note_line(True)
    clock.advance(10)
    assert game.view.game.placed == 1


def test_a_race_that_only_someone_away_could_win_ends_in_a_tie(clock):
    game = hosted(clock, "2C 3C 4C JC 5C", "slapjack").place(3)
    game.claim(1, 300, arrives=309)
    game.table.drop(2)
    clock.advance(10)
    game.ask(1, "resume")
    clock.advance(10)
    assert (game.view.game.turn, game.view.game.barred) == (1, (1,))
    clock.advance(10)
    assert game.place(1).view.game.placed == 5


def test_anyone_may_lift_a_stale_pause(clock):
    game = hosted(clock, seats=3)
    game.ask(1, "pause")
    clock.advance(9.9)
    with pytest.raises(IllegalMove, match="Whoever paused"):
        game.ask(3, "resume")
    clock.advance(0.1)
    assert game.updates[-1].view.may_resume == (1, 2, 3)
    game.ask(3, "resume")
    assert (game.view.paused, game.view.game.placed, game.view.seconds) == (False, 0, 10)


def test_a_pause_stops_the_turn_timer_and_does_not_restart_it(clock):
    game = hosted(clock)
    clock.advance(7)
    game.ask(2, "pause")
    clock.advance(5)
    game.ask(2, "resume")
    assert (game.view.seconds, game.view.game.placed) == (3, 0)
    clock.advance(3)
    assert game.view.game.placed == 1


def test_a_seat_whose_pause_was_lifted_must_place_a_card_itself_before_it_pauses_again(clock):
    game = hosted(clock)
    game.ask(1, "pause")
    clock.advance(10)
    game.ask(2, "resume")
    clock.advance(10)
    assert (game.view.game.placed, game.view.may_not_pause) == (1, (1,))
    with pytest.raises(IllegalMove, match="once you have placed"):
        game.ask(1, "pause")
    game.place(2).ask(1, "pause")
    assert game.view.paused_by == (1,)


def test_the_headline_says_who_paused_and_who_can_play_on(clock):
    game, said = hosted(clock, seats=6), []
    for seat in (1, 2, 3):
        game.ask(seat, "pause")
        said.append(headline(game.view, 2).text)
    clock.advance(10)
    assert [*said, headline(game.view, 6).text] == [
        "Paused by Ana, who can play on",
        "Paused by you and Ana, who must each play on",
        "Paused by you and 2 others, who must each play on",
        "Paused by Ana and 2 others: anyone may play on",
    ]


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


def test_once_a_turn_has_run_out_on_someone_away_nobody_waits_until_they_are_back(clock):
    game = hosted(clock, "2C 3C 4C 5C 6C 7C")
    game.table.drop(1)
    clock.advance(10)
    game.ask(2, "resume")
    clock.advance(10)
    assert (game.view.paused, game.view.game.placed) == (False, 1)
    game.place(1)
    clock.advance(0.8)
    assert game.view.game.placed == 3
    game.place(1).table.come_back(1)
    clock.advance(9)
    assert game.view.game.placed == 4


def test_going_away_pauses_the_game_and_coming_back_does_not_lift_that(clock):
    game = hosted(clock).place(1)
    game.table.drop(1)
    assert (game.view.paused, game.view.game.top) == (True, ())
    game.table.come_back(1)
    for move, reason in (("place", "paused"), ("resume", "Whoever paused")):
        with pytest.raises(IllegalMove, match=reason):
            game.ask(2, move)
    game.ask(1, "resume")
    assert game.place(1).view.game.pile == 2


def test_with_two_seats_the_one_who_stays_wins_at_once(clock):
    game = hosted(clock).place(1)
    game.table.leave(1)
    assert game.told[-2:] == ["Ana has left the table.", "Bo wins the game!"]
    assert [player.wins for player in game.view.players] == [1]
    assert is_still(game)


def test_a_seat_that_is_abandoned_ends_the_game_and_its_pause(clock):
    game = hosted(clock).place(1)
    game.table.drop(1)
    game.table.leave(1)
    assert game.told[-2:] == ["Ana has left the table.", "Bo wins the game!"]
    assert (game.updates[-1].view.paused, is_still(game)) == (False, True)


def test_with_more_seats_the_leaver_is_out_and_their_cards_go_under_the_pile(clock):
    game = hosted(clock, seats=4).place(1)
    game.ask(2, "pause")
    game.table.leave(2)
    now = game.view.game
    assert (now.stocks, now.burnt, now.out, now.turn) == ((12, 0, 13, 13), 13, (2,), 3)
    assert "Bo has left the table." in game.told
    assert headline(game.view, 1).text == "Paused: anyone may play on"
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
    for seat in range(1, seats + 1):
        game.ask(seat, "ready")
    assert game.view.game.stocks == (52 // seats,) * seats


def test_a_leavers_win_stays_theirs(clock):
    game = finished(clock, 3)
    game.table.leave(1)
    game.table.leave(2)
    assert headline(game.view, 3).text == "Ana wins the game!"
    assert game.table.sit("Ed") == 1
    assert headline(game.view, 1).text == "Ana wins the game!"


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


def test_everyone_is_told_who_is_keeping_the_game_paused(clock):
    game = Seated(clock, "2C 9D", pings=(10, 10))
    game.ask(1, "pause")
    game.ask(2, "pause")
    assert game.updates[-1].view.may_resume == (1, 2)
    game.ask(1, "resume")
    assert game.updates[-1].view.may_resume == (2,)


def test_a_game_that_is_won_before_any_card_is_placed_counts_nowhere(clock):
    game, scored, slap = hosted(clock), [], GAMES["snap"].game
    game.table.observer.scored = scored.append
    game.table.leave(1)
    assert scored == []
    scene, no_game = slap.scene(game.updates, (2,)), "No card was placed, so nobody wins."
    assert (scene.status.text, game.told[-1], scene.seats[0].score) == (no_game, no_game, "")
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
    assert recap.notes == ["You ran out of time. You placed the King of Clubs."]


def test_the_story_says_who_paused(clock):
    game = hosted(clock, seats=3)
    game.ask(2, "pause")
    told = [GAMES["snap"].game.tell(game.updates[-1], seat) for seat in (1, 2)]
    assert told == [["Paused by Bo."], ["Paused by you."]]


def test_nobody_in_a_dead_heat_of_three_is_too_late(clock):
    game = hosted(clock, "7C 7D", seats=4).place(2)
    clock.advance(0.33)
    for seat, ms in enumerate((300, 300, 300, 320), 1):
        game.claim(seat, ms, arrives=0)
    assert game.told[-3:-1] == [
        "Ana snapped in 300 ms, Bo snapped in 300 ms, and Cy snapped in 300 ms.",
        "Di snapped in 320 ms: 20 ms too late.",
    ]

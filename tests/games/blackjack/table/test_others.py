import json
import shlex
import threading

import pytest

from cardgames.games import GAMES
from cardgames.games.blackjack.coach import remembered
from cardgames.games.blackjack.coach.advisor import chart_for
from cardgames.games.blackjack.coach.sitting import Sitting
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import HI_LO
from cardgames.storage.local import carried_on, described
from cardgames.storage.past import past_games
from tests.plain.test_plain import plain
from tests.support.cli import refusal, run, run_json
from tests.support.home import WIN, Window, new_user, newest_unfinished

# Ada doubles 11 and loses 20. The player's 20 beats the dealer's 19.
DOUBLED = "5C TC TD 6C TH 9S 2D"
# The dealer has an ace up, and 18. Ada has 19, and the player 17.
ACE_UP = "TC 9C 7D 9H 8H AS"


@pytest.fixture(autouse=True)
def chart():
    chart_for(HouseRules()).result()


def test_others_play_first_by_the_chart_and_only_the_players_chips_are_saved():
    window = Window.casino(DOUBLED, others=1).ask(25)
    assert [(hand.seat, hand.bet) for hand in window.view.round.hands] == [(2, 2000), (1, 2500)]
    assert Window.casino().chips == 975
    window.ask("stand")
    stats = run_json("stats")
    assert (window.chips, stats["bankroll"]) == (1025, 1025)
    assert [row["net"] for row in json.loads(run("export", "--format", "json").out)] == [25]


@pytest.mark.parametrize("others", [0, 1])
def test_a_round_sat_out_uses_cards_but_no_chips_and_is_not_in_the_history(others):
    window = Window.casino("TC TD 9C 9S", others=others).ask("sit-out")
    assert ([hand.seat for hand in window.view.round.hands], window.view.discards) == ([2], 4)
    assert (window.chips, json.loads(run("export", "--format", "json").out)) == (1000, [])
    assert len({hand.seat for hand in window.ask(10).view.round.hands}) == 1 + others


@pytest.mark.parametrize("is_killed", [False, True])
async def test_leaving_while_sitting_out_leaves_a_table_that_opens(is_killed):
    window = Window.casino("TC TD 9C 9S", delay_ms=500).ask("sit-out")
    if is_killed:
        window.die()
    else:
        await window.client.close()
    window = Window.casino()
    assert (window.chips, window.view.cards_left) == (1000, 308)
    assert {hand.seat for hand in window.ask(10).view.round.hands} == {1}


def test_others_never_insure():
    window = Window.casino(ACE_UP, others=1).ask(10)
    assert [u.event.kind for u in window.updates if u.event][-2:] == ["declined", "turn"]
    assert window.view.moves(1) == ("insure", "decline")


def test_their_cards_are_counted_and_go_to_the_tray():
    window, sitting = Window.casino(DOUBLED, others=1).ask(10), Sitting()
    assert window.view.discards == 0
    for update in window.ask("stand").updates:
        sitting.see(update, 1)
    assert sitting.count[0] == HI_LO.running([5, 10, 10, 6, 10, 9, 2], 6)
    assert (len(sitting.decisions), window.view.discards) == (1, 7)


def test_each_rounds_command_and_retelling_give_its_result():
    window = Window.casino(others=5)
    for _ in range(25):
        window.ask(7)
        while moves := window.view.moves(1):
            window.ask("decline" if "decline" in moves else "stand")
    games = list(past_games(new_user().history, ""))
    assert (len(games), window.refusals) == (25, [])
    for past in games:
        retold = past.retold(GAMES)
        assert run_json(*shlex.split(retold.replay_command)[1:])["net"] * 100 == past.gain
        assert retold.updates[-1].view.first_seat == 2


def test_a_round_is_carried_on_with_its_company_and_the_next_has_the_new_one():
    Window.casino(ACE_UP, others=1).ask(10).die()
    slot = newest_unfinished(new_user())
    assert described(new_user(), slot) == ("Casino", "with 1 other")
    again = Window(lambda user, clock: carried_on(user, clock, slot))
    assert len(again.view.players) == 2
    again.die()
    window = Window.casino(others=3).ask("decline", "stand")
    assert (window.chips, len(window.view.round.hands)) == (990, 2)
    assert {hand.seat for hand in window.ask(10).view.round.hands} == {1, 2, 3, 4}


def test_an_open_round_of_one_deck_is_finished_before_a_full_table_sits():
    Window.casino(WIN, decks=1).ask(10).die()
    window = Window.casino(others=5).ask("stand", 10)
    assert (len(window.view.players), window.view.rules.decks, window.refusals) == (6, 6, [])


def test_others_do_not_stay_for_a_sitting_without_them():
    Window.casino(DOUBLED, others=1).ask(10, "stand").die()
    window = Window.casino()
    assert (len(window.view.players), window.view.discards) == (1, 7)


def test_the_table_waits_for_a_chart_without_blocking():
    free = threading.Event()
    chart_for.cache_clear()
    remembered.begin(lambda: free.wait(30))
    window = Window.casino(DOUBLED, others=1).ask(10)
    window.clock.advance(1)
    waiting_for = window.view.round.seat_to_move
    free.set()
    chart_for(HouseRules()).result()
    window.clock.advance(0.1)
    assert (waiting_for, window.view.round.seat_to_move) == (2, 1)


def test_the_pace_can_be_raised_and_hurry_goes_to_the_players_turn():
    def seconds_to_my_turn(player, speed, *more):
        window = Window.casino(DOUBLED, player, others=1, delay_ms=800)
        window.ask("pace", amount=speed).ask(10, *more)
        while window.clock.ring_next():
            pass
        assert window.view.moves(1)
        return window.clock.time

    assert seconds_to_my_turn("A", 1) == pytest.approx(4 * seconds_to_my_turn("B", 4))
    assert seconds_to_my_turn("C", 1, "hurry") == 0
    assert "no such pace" in Window.casino().ask("pace", amount=0).refusals[0]


@pytest.mark.parametrize("command", [("blackjack", "--plain"), ("replay", "--seed", 1)])
def test_more_players_than_seats_get_one_line(command):
    assert "at most 1 other player, not 2" in refusal(*command, "--decks", 1, "--others", 2)
    assert "0 to 5" in refusal(*command, "--others", 6)


def test_plain_mode_tells_the_others_play():
    flags = ("--others", "1", "--delay-ms", "0", "--cards", DOUBLED)
    said = plain("blackjack", *flags, typed=b"25\ns\nq\n")
    assert said.index("Ada doubles the bet to 20") < said.index("You have 10 and 10")
    assert "You win 25" in said

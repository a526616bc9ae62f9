import pytest
from textual import events

from cardgames.ui.shell import QueuedClock
from tests.support.app import playing

MATCH = ("snap", "--cards", "7C 7D 2H 9S 4C KD", "--reaction-ms", 790)


async def reach_the_match(game):
    await game.press("space")
    await game.wait(0.8)
    assert "Computer places the 7 of Diamonds" in game.text


async def test_the_first_game_says_how_to_play_and_a_win_gives_both_times():
    async with playing(*MATCH) as game:
        assert "press s to snap" in game.text
        await reach_the_match(game)
        await game.wait(0.412)
        await game.press("S")
        assert "You snapped in 412 ms and took 2 cards." in game.text
        assert "Computer snapped in 790 ms: 378 ms too late." in game.text
        assert "27 cards" in game.text
        await game.wait(0.4)  # For the pile to reach the stock.
        assert not game.clock.pending


async def test_being_just_too_late_says_by_how_much_even_after_the_next_card():
    async with playing(*MATCH, "--delay-ms", 0) as game:
        await game.press("space")
        await game.wait(0.2 + 1.1)
        assert "Computer snapped in 790 ms and took 2 cards." in game.text
        assert "Computer places the 9 of Spades" in game.text
        await game.press("s")
        assert "You snapped in 1,100 ms: 310 ms too late." in game.text
        assert "Pile: 1 card" in game.text


@pytest.mark.parametrize(
    ("key_ms", "told"), [(780, "You snapped in 780 ms and"), (795, "5 ms too late")]
)
async def test_timestamps_decide_a_race_when_the_handlers_run_late(key_ms, told):
    async with playing(*MATCH) as game:
        await reach_the_match(game)
        shown = game.clock.time
        game.clock.time += 2
        await game.press("s", read_at=shown + key_ms / 1000)
        assert told in game.text


async def test_a_timer_that_has_rung_waits_behind_the_keys_already_read():
    async with playing(*MATCH) as game:
        order = []
        game.app.screen.action_snap = lambda _: order.append("key")
        clock = QueuedClock(game.app)
        clock.call_later(0, lambda: order.append("timer"))
        for _ in range(20):
            game.app.post_message(events.Key("s", "s"))
        while len(order) < 21:
            await game.settle()
        assert order[-1] == "timer"


async def test_a_false_snap_gives_the_computer_the_pile():
    async with playing("snap", "--cards", "7C 8D") as game:
        await game.press("s")
        assert "Nothing to snap yet" in game.text
        await game.press("space")
        await game.wait(0.9)
        await game.press("s")
        assert "False snap! You snapped with no match. Computer takes 2 cards." in game.text


async def test_a_card_stays_uncovered_for_a_fifth_of_a_second():
    async with playing("snap", "--cards", "7C 8D 9H", "--delay-ms", 0) as game:
        await game.press("space")
        await game.wait(0.19)
        assert "Pile: 1 card" in game.text
        await game.wait(0.01)
        await game.press("space", "space")
        await game.wait(0.19)
        assert "Pile: 2 cards" in game.text
        await game.wait(0.01)
        assert "Pile: 3 cards" in game.text


async def test_keys_that_do_not_apply_say_why():
    async with playing(*MATCH) as game:
        await game.press("space", "space")
        assert "It is not your turn" in game.text
        await game.press("enter")
        assert "This game is not over" in game.text


async def test_pause_hides_the_pile_and_stops_the_computer():
    async with playing(*MATCH) as game:
        await game.press("space", "p")
        assert "♣" not in game.text
        assert "Clubs" not in game.text
        assert not game.clock.pending
        await game.press("s", "p")
        assert "♣" in game.text
        await game.wait(0.8)
        assert "Pile: 2 cards" in game.text


@pytest.mark.parametrize(
    ("key", "screen"),
    [("p", "SlapScreen"), ("question_mark", "PageScreen"), ("escape", "QuestionScreen")],
)
async def test_no_key_stops_or_restarts_a_race(key, screen):
    async with playing(*MATCH) as game:
        table = game.app.screen
        await reach_the_match(game)
        await game.wait(0.5)
        await game.press(key)
        assert (game.screen, table.view.paused) == ("SlapScreen", False)
        assert "once any race is over" in game.text
        await game.wait(0.3)
        assert (game.screen, table.view.paused, table.view.game.stocks) == (screen, True, (25, 27))


async def test_leaving_asks_first_and_no_timer_outlives_the_screen():
    async with playing(*MATCH) as game:
        await game.press("space", "escape")
        assert "This game will be kept" in game.text
        await game.press("n")
        assert game.clock.pending
        await game.wait(0.8)
        await game.press("escape", "escape", "y")
        assert (game.screen, game.clock.pending) == ("WelcomeScreen", [])


async def test_a_small_window_gets_a_notice_and_the_game_is_intact_afterwards():
    async with playing(*MATCH) as game:
        await game.press("space")
        await game.resize(40, 10)
        await game.press("space", "s", "escape")
        await game.wait(10)
        assert "Window too small" in game.text
        await game.resize(80, 24)
        assert "Pile: 1 card" in game.text
        await game.wait(0.8)
        assert "Pile: 2 cards" in game.text


async def test_a_whole_game_then_another():
    async with playing("snap", "--seed", 3, "--speed", "relaxed") as game:
        table = game.app.screen
        for _ in range(400):
            top = table.view.game.top
            if not table.view.in_play:
                break
            await game.press("s" if len(top) > 1 and top[-1].rank == top[-2].rank else "space")
            await game.wait(0.8)
        assert all(
            text in game.text for text in ("You win the game!", "deal 3", "You 1 · Computer 0")
        )
        await game.press("enter")
        assert (table.view.game.stocks, table.view.deal) == ((26, 26), None)


async def test_the_setup_form_sets_the_speed_and_the_delay():
    async with playing() as game:
        await game.press("s", *["down"] * 3, "right")
        assert "Relaxed" in game.text
        await game.press(*["down"] * 3, "right", "enter", "space")
        await game.wait(1.19)
        assert "Pile: 1 card" in game.text
        await game.wait(0.01)
        assert "Pile: 2 cards" in game.text


async def test_a_game_lost_among_three_is_counted():
    async with playing("snap", "--seats", 3, "--first-to", 1, "--cards", "7H 7S") as game:
        await game.press("space")
        await game.wait(10)
        assert "Games won: 0 of 1" in game.text


async def test_wide_names_leave_both_snap_keys_in_sight():
    names = "Wolfeschlegelste,山田太郎山田太郎"
    async with playing("snap", "--two-players", "--names", names) as game:
        assert "(s)" in game.text and "(l)" in game.text

"""Bets, company, the tray and progress."""

from dataclasses import replace

import pytest

from cardgames.games.blackjack.coach.advisor import chart_for
from cardgames.games.blackjack.coach.progress import GOALS, Marks, Skill
from cardgames.games.blackjack.coach.ramp import Betting
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import KO
from tests.support.app import playing
from tests.support.home import new_user
from tests.support.net import CASINO, serving
from tests.support.plans import RAMP, adopt_a_plan

# Standing on the first round leaves a running count of +5 with 46 cards unseen.
RICH = ("blackjack", "--decks", 1, "--delay-ms", 0, "--cards", "2C 5D 3H 6S 4C 4D TC TD TH 9S")


async def test_the_coach_advises_grades_and_reviews_bets():
    adopt_a_plan(decks=1)
    async with playing(*RICH, "--coach", "correct") as game:
        assert "Your ramp is 10, 20, 40, 60 and 80" in game.text
        await game.press("enter")
        assert "right to bet 10" in game.text
        await game.press("s")
        await game.thinks()
        await game.press("c")
        assert all(text in game.text for text in ("true count of +6", "Bet 80.", "6.0%"))
        await game.press("3", "0", "enter")
        assert "bet 80. To bet 30 costs 3 chips" in game.text
        await game.press("s", "v")
        await game.sees("1 wrong bet cost 3 chips")
        await game.press("end", "enter")
        assert "You bet 30, not 80: true count +6" in game.text
        await game.press("escape", "escape", "t", "p")
        await game.sees("Week of")
        assert game.text.count("50.0% of 2") == 2  # Standing on 5 was wrong too.


async def test_a_round_is_sat_out_and_the_choice_is_graded():
    adopt_a_plan(Betting(RAMP, sit_out_below=1), decks=1)
    chart_for(HouseRules(decks=1)).result()
    # Ada doubles 9 and gets 15, and the dealer's 11 becomes 17: a running count of +6.
    cards = ("--cards", "4C 5D 5H 6S 6C 6D")
    async with playing(*RICH[:-2], *cards, "--coach", "correct", "--count", "shown") as game:
        await game.press("l")
        for text in ("right to sit out", "Count +6", "Bankroll 1,000", "Sit out (l)"):
            assert text in game.text
        await game.press("l")
        assert "bet 80. To sit out costs 4.8" in game.text
        await game.press("v")
        await game.sees("You sat out, and did not bet 80")


async def test_playing_a_round_that_the_plan_sits_out_is_a_mistake():
    adopt_a_plan(Betting(RAMP, sit_out_below=1), decks=1)
    async with playing(*RICH, "--coach", "correct") as game:
        await game.press("enter")
        assert "sit out. To bet 10 costs 0.1" in game.text


async def test_a_plan_for_another_system_grades_nothing():
    adopt_a_plan(decks=1)
    async with playing(*RICH, "--coach", "correct", "--system", "ko") as game:
        assert "Your plan is for 1 deck, S17, surrender · Hi-Lo, so" in game.text
        await game.press("5", "0", "enter")
        assert "Coach:" not in game.text


async def test_the_count_can_be_hidden_and_is_then_asked_for():
    adopt_a_plan()
    chart_for(HouseRules()).result()
    async with playing("blackjack", "--decks", 6, "--delay-ms", 0, "--count", "shown") as game:
        assert "Press k to hide the count" in game.text
        await game.press("k")
        assert "Count +0" not in game.text
        await game.press(*"l" * 8)
        assert type(game.app.screen).__name__ == "CountCheck"


async def test_the_arrows_step_through_the_ramp():
    adopt_a_plan(decks=1)
    async with playing(*RICH) as game:
        for arrow, bets in (("up", (20, 40, 60, 80, 100)), ("down", (80, 60, 40, 20, 10, 5))):
            for bet in bets:
                await game.press(arrow)
                assert f"Your bet: {bet} " in game.text


async def test_a_coach_that_is_off_says_nothing_of_bets():
    adopt_a_plan(decks=1)
    async with playing(*RICH) as game:
        assert "ramp" not in game.text
        await game.press("5", "0", "enter")
        assert "Coach" not in game.text


@pytest.mark.parametrize(("allowed", "told"), [(False, "no coach at this"), (True, "Bet 10.")])
async def test_advice_on_bets_needs_the_hosts_leave(clock, allowed, told):
    adopt_a_plan()
    async with (
        serving(clock, "TC TD 6H 6S", replace(CASINO, coach=allowed)) as server,
        playing("join", server.address(server.first), "--name", "Player") as game,
    ):
        await game.sees("Invitation · ")
        await game.press("escape")
        await game.sees("Deal (Enter)")
        await game.press("c", "c")
        await game.sees(told)


async def test_the_form_seats_others_to_the_players_left_and_a_key_raises_the_pace():
    chart_for(HouseRules()).result()
    async with playing() as game:
        await game.press("b", "c", "up", "right", "right", "enter")
        ada, bo, you = (game.find(name)[0] for name in ("Ada (cpu) ", "Bo (cpu) ", "You   "))
        assert ada < bo < you
        await game.press("a", "a", "enter")
        assert ("Pace x4" in game.text, "a Faster" in game.footer) == (True, True)


async def test_the_form_refuses_more_players_than_seats():
    async with playing() as game:
        await game.press("b", "c", *["right"] * 4, "up", "right", "right", "enter")
        assert "at most 1 other player, not 2" in " ".join(game.text.split())


async def test_the_tray_fills_when_a_round_ends():
    async with playing(*RICH) as game:
        await game.press("enter")
        assert "╰─0.0─╯" in game.text
        await game.press("s")
        assert all(text in game.text for text in ("╰─0.1─╯", "│▄▄▄▄▄│"))


async def test_the_tray_drill_takes_an_answer_within_half_a_deck():
    async with playing() as game:
        await game.press("t", "r")
        for error, verdict in ((0.5, "Right!"), (0.6, "Not quite")):
            await game.sees("How many decks are gone?")
            whole, tenths = f"{game.app.screen.question.right[0] + error:.1f}".split(".")
            await game.press(whole, "comma", tenths, "enter")
            assert verdict in game.text
            await game.wait(1)
            await game.press("enter")
    assert [mark.right for mark in Marks(new_user().history, "").of(Skill.COUNT)] == [True, False]


async def test_a_count_down_is_timed_as_for_a_whole_deck():
    async with playing() as game:
        await game.press("t", "d", "5")
        await game.sees("Ready?")
        await game.press("space")
        await game.wait(len(game.app.screen._cards) * 0.4)
        await game.sees("The running count?")
        await game.press("9", "9", "enter")
    [mark] = Marks(new_user().history, "").of(Skill.COUNT_DOWN)
    assert (mark.right, mark.ms) == (False, 20_800)


async def test_progress_says_when_a_learner_is_ready():
    async with playing() as game:
        await game.press("t", "p")
        await game.sees("Not ready yet: work on play, count, bet and speed.")
        marks = Marks(game.app.user.history, "")
        for skill, goal in GOALS.items():
            for _ in range(goal.latest):
                marks.add(skill, True, 25_000 if skill is Skill.COUNT_DOWN else None)
        await game.press("escape", "p")
        await game.sees("Ready: you meet")
        assert "25.0 s a deck" in game.text


async def test_a_bets_grade_does_not_give_away_a_hidden_count():
    adopt_a_plan(decks=1)
    async with playing(*RICH, "--coach", "correct", "--count", "asked") as game:
        await game.press("enter")
        assert "Coach: right to bet 10 at this count." in game.text


async def test_a_ko_plan_says_where_the_count_starts():
    adopt_a_plan(Betting(RAMP, (-4, -2, 0, 2)), KO, decks=2)
    async with playing("blackjack", "--table", "casino", "--coach", "request") as game:
        assert "Each shoe starts at -4." in game.text
        await game.resize(140, 45)
        assert "rising at -4, -2, 0 and +2" in game.text
        await game.press("c")
        assert "Averaged over the shoe" in game.text

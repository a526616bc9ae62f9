import re
import threading
from dataclasses import replace

import pytest

from cardgames.games.blackjack.coach import remembered
from cardgames.games.blackjack.rules.systems import HI_LO
from tests.support.app import playing
from tests.support.net import CASINO, serving

SIXTEEN = ("blackjack", "--max-hands", 2, "--delay-ms", 0, "--cards", "TC TD 6H 6S KC TH")


async def test_the_coach_is_off_until_it_is_called():
    async with playing(*SIXTEEN) as game:
        await game.press("enter", "c")
        assert "The coach is off" in game.text
        await game.press("c")
        await game.thinks()
        said = " ".join(game.text.split())
        assert all(text in said for text in ("Stand -0.15", "Best: stand", "busts you 61%"))
        assert "c Coach" in game.footer


async def test_a_busy_coach_delays_no_key_and_stale_advice_is_dropped():
    async with playing(*SIXTEEN, "--coach", "request") as game:
        free = threading.Event()
        remembered.begin(lambda: free.wait(30))
        await game.press("enter", "c", "h")
        assert "You lose 10" in game.text
        free.set()
        await game.thinks()
        assert "Best" not in game.text


async def test_a_correction_then_its_review_its_map_and_its_drill():
    async with playing(*SIXTEEN, "--coach", "correct") as game:
        await game.press("enter", "h")
        await game.sees("Coach: for hard 16 against a 6, stand.")
        await game.press("v")
        await game.sees("1 mistake in 1 move")
        parts = [
            float(number) for number in re.findall(r"([-+][\d.]+) +(?:The|Mis|Luck|Res)", game.text)
        ]
        assert round(sum(parts[:3]), 2) == parts[3] == -10
        await game.press("enter")
        await game.sees("Hard 16 against a 6?")
        assert "Best" not in game.text
        await game.press("s")
        assert all(text in game.text for text in ("Right!", "Best: stand"))
        await game.press("enter", "escape", "escape", "i", "a")
        await game.sees("0% right of 1")
        assert re.search(r"^ +16 +1\b", game.text, re.MULTILINE)
        await game.press("escape", "escape", "t", "s", "h")
        await game.sees("Hard 16 against a 6?")
        assert "missed this one before" in game.text


async def test_the_classic_coach_uses_the_classic_words():
    async with playing(
        "blackjack", "--coach", "request", "--delay-ms", 0, "--cards", "TC 9D 9H 2S"
    ) as game:
        await game.press("c")
        await game.sees("Stick +0.412  Twist -0.748")


@pytest.mark.parametrize(
    ("allowed", "told"), [(False, "no coach at this table"), (True, "Best: stand")]
)
async def test_a_host_may_allow_the_coach(clock, allowed, told):
    async with (
        serving(clock, "TC TD 6H 6S", replace(CASINO, coach=allowed)) as server,
        playing("join", server.address(server.first), "--name", "Player") as game,
    ):
        await game.sees("Invitation · ")
        await game.press("escape")
        await game.sees("Deal (Enter)")
        await game.press("enter")
        await game.sees("Your turn")
        await game.press("c", "c")
        await game.sees(told)


async def test_the_count_is_shown_or_asked_for():
    async with playing(*SIXTEEN, "--count", "shown") as game:
        await game.press("enter")
        assert "Count +1, true +0" in game.text
    async with playing(*SIXTEEN[:-1], "TC TD TH 9S JC JD JH 9C " * 4, "--count", "asked") as game:
        for _ in range(8):
            await game.press("enter", "s")
        await game.sees("The running count?")
        rounds = game.app.screen_stack[-2]._coach._sitting.rounds
        await game.press("minus", *str(3 * len(rounds)), "enter")
        assert "Right!" in game.text
        await game.wait(1)
        await game.press("enter")
        assert "Your bet" in game.text


async def test_counting_down_a_deck_at_a_set_pace():
    async with playing() as game:
        await game.press("t", "d", "3")
        await game.sees("Ready?")
        cards = list(game.app.screen._cards)
        await game.press("space", "question_mark")
        await game.wait(9)
        await game.press("escape")
        assert f"1 of {len(cards)}" in game.text
        await game.wait(len(cards))
        await game.sees("The running count?")
        count = HI_LO.running((card.points for card in cards), 1)
        await game.press("up", *["up" if count > 1 else "down"] * abs(count - 1), "enter")
        assert all(text in game.text for text in ("Right!", f"in {len(cards)}.0 s"))


async def test_true_count_and_index_drills_mark_answers():
    async with playing() as game:
        await game.press("t", "t")
        await game.sees("True count?")
        await game.press("enter")
        assert "Type a whole number" in game.text
        await game.press("9", "9", "enter")
        assert all(text in game.text for text in ("Not quite", "0 right of 1"))
        await game.press("escape", "i")
        await game.sees("True count ")
        await game.click(f"{game.app.screen.question.right[0].title()} (")
        assert all(text in game.text for text in ("Right!", "The index is"))


async def test_a_step_of_the_trainer_opens_by_its_number():
    async with playing() as game:
        await game.press("t", "7", "2")
        assert "At what pace?" in game.text

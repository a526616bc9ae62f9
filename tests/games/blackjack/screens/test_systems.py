import re

import pytest

from cardgames.games.blackjack.coach.advice import Yardstick, letter, spot_for
from cardgames.games.blackjack.coach.advisor import advise
from cardgames.games.blackjack.coach.progress import Marks, Skill
from cardgames.games.blackjack.coach.screens.drills import move_question
from cardgames.games.blackjack.coach.words import tell_tags
from cardgames.games.blackjack.entry import SYSTEM
from cardgames.games.blackjack.rules.events import Move
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import HI_LO, KO, ZEN
from tests.support.app import playing
from tests.support.cli import refusal, run
from tests.support.home import new_user

SIXTEEN = ("blackjack", "--max-hands", 2, "--delay-ms", 0, "--cards", "9C TD 7H 6S KC TH")


def said(game):
    return " ".join(game.text.split())


def test_each_systems_tags_in_words():
    assert list(map(tell_tags, (HI_LO, KO, ZEN))) == [
        "2 to 6 count +1; 7 to 9 count 0; tens, pictures and aces count -1.",
        "2 to 7 count +1; 8 and 9 count 0; tens, pictures and aces count -1.",
        "2, 3 and 7 count +1; 4 to 6 count +2; 8 and 9 count 0; "
        "tens and pictures count -2; aces count -1.",
    ]


async def test_the_table_and_its_review_follow_ko():
    flags = ("--system", "ko", "--count", "shown", "--coach", "request", "--yardstick", "hi-lo")
    async with playing(*SIXTEEN, *flags) as game:
        await game.press("enter", "c")
        await game.thinks()
        assert "KO count -18" in game.text
        assert "The running count is -18." in said(game)
        await game.press("h", "v")
        await game.sees("Yardstick: KO with indices")
        await game.press("enter")
        await game.sees("The running count was -18.")


async def test_a_ko_learner_never_meets_a_true_count():
    async with playing() as game:
        await game.press("t", "y", "k")
        assert new_user().settings[SYSTEM] == "ko"
        assert "tray" not in game.text
        for key, shown in zip(
            "txip", ("The count was", "Insurance", "Running count", "Goal"), strict=True
        ):
            await game.press(key)
            await game.sees(shown)
            screen = said(game)
            await game.press("question_mark")
            assert "true" not in (screen + said(game)).lower()
            await game.press("escape", "escape")


async def test_counts_are_marked_by_the_system_and_kept_apart():
    new_user().change({"system": "ko"})
    async with playing() as game:
        await game.press("t", "t")
        await game.sees("The count was")
        before = int(re.search(r"was ([-+]\d+)", game.text)[1])
        after = before + sum(KO.tag(card.points) for card in game.app.screen.question.cards)
        await game.press(*["up" if after > 0 else "down"] * abs(after), "up", "down", "enter")
        assert "Right!" in game.text
    history = new_user().history
    assert [len(Marks(history, "", system).of(Skill.COUNT)) for system in (KO, HI_LO)] == [1, 0]


@pytest.mark.parametrize("changes", [{"system": "ko"}, {"yardstick": "own"}, {}])
async def test_the_index_drill_asks_from_the_table(changes):
    new_user().change(changes)
    async with playing() as game:
        await game.press("t", "x")
        await game.sees("Insurance")
        assert ("Worked out" in game.text) == bool(changes)
        table = re.findall(r"([2-9TA]) +([-+]?\d+) ([a-z]+) +([a-z]+)", game.text)
        assert len(table) == 22
        await game.press("escape", "i")
        await game.sees("count ")
        for _ in range(20):
            question = await game.app.screen.next_question()
            index, count = map(int, re.findall(r"[-+]\d+", question.explanation[0]))
            asked = (letter(question.spot.upcard), index, question.right[0])
            assert asked in [(up, int(n), moves[count < index]) for up, n, *moves in table]


def test_a_drill_prices_the_move_that_was_made():
    spot = spot_for(HouseRules(), (3, 3), 10)
    question = move_question(spot, (), advise(spot, Yardstick.BASIC))
    for move in set(spot.moves) - {Move.HIT}:
        assert f"; {move} and you lose" in question.explain(move)[-1]


async def test_the_narrow_chart_is_readable_and_no_table_lists_a_barred_move():
    new_user().change({"casino.surrender": False})
    async with playing() as game:
        await game.press("t", "c")
        await game.sees("S d d d d S S H H H")
        assert re.search(r"d +double, or else stand", game.text)
        assert "surrender, or" not in game.text
        await game.press("escape", "x")
        await game.sees("Insurance")
        assert not re.search(r"\d surrender", game.text)
    assert "surrender," not in run("chart", "--saved-rules").out


def test_saved_rules_bring_the_saved_system_unless_one_is_given():
    new_user().change({"system": "ko"})
    flags = ("simulate", "--rounds", 10, "--strategy", "hi-lo")
    assert "With KO" in refusal(*flags, "--saved-rules")
    assert run(*flags, "--saved-rules", "--system", "hi-lo").status == 0
    assert run(*flags, "--table", "casino").status == 0


async def test_a_double_tap_on_enter_leaves_the_verdict_to_be_read():
    new_user().change({"system": "ko"})
    async with playing() as game:
        await game.press("t", "t")
        await game.sees("The count was")
        await game.press("9", "9", "enter")
        await game.wait(0.2)
        await game.press("enter")
        assert "Not quite" in game.text
        await game.wait(0.5)
        await game.press("enter")
        assert "Not quite" not in game.text

import pytest
from textual import events

from tests.support.app import playing
from tests.support.cli import run


@pytest.mark.parametrize(
    ("keys", "screen"),
    [
        ("enter enter", "SlapScreen"),
        ("S", "SetupScreen"),
        ("b enter", "BlackjackScreen"),
        ("r escape down enter", "SortScreen"),
        ("down " * 10 + "right enter", "SortScreen"),
        ("up left left left enter", "HostScreen"),
        ("up left left left left enter", "HostScreen"),
        ("right up right up enter", "SettingsScreen"),
        ("question_mark", "PageScreen"),
    ],
)
async def test_each_choice_leads_to_its_screen_and_back(keys, screen):
    async with playing() as game:
        await game.press(*keys.split())
        assert game.screen == screen
        await game.press("escape")
        if game.screen == "QuestionScreen":
            await game.press("y")
        assert game.screen == "WelcomeScreen"


@pytest.mark.parametrize("keys", ["q", "ctrl+c", "up enter"])
async def test_quitting(keys):
    async with playing() as game:
        await game.press("escape", *keys.split())
        assert game.app.return_code == 0


@pytest.mark.parametrize("name", ["snap", "blackjack"])
async def test_the_rules_on_screen_are_those_that_the_command_prints(name):
    async with playing(size=(100, 45)) as game:
        await game.press("r", name[0])
        printed = " ".join(run("rules", name).out.replace("\n- ", "\n• ").split())
        assert printed in " ".join(game.text.split())


def names(game):
    return [line[8:27].strip() for line in game.text.splitlines()[3:8]]


async def test_the_sort_viewer_shows_52_cards_and_sorts_them():
    async with playing() as game:
        await game.press("d")
        assert game.text.count("▐") == 52 * 4
        await game.press("n", "s")
        assert "Shuffled, deal" in game.text
        await game.press("2")
        assert "By value, Kings first" in game.text
        assert game.text.count(" of ") == 52 + 1  # The caption names one too.
        assert names(game)[::4] == ["King of Spades", "Queen of Spades"]
        await game.press("t")
        assert "You took the King of Spades" in game.text
        assert names(game)[0] == "King of Hearts"
        await game.press(*"t" * 52)
        assert "The deck is empty" in game.text
        await game.press("r")
        assert names(game)[0] == "Ace of Clubs"


async def test_the_count_down_drill_waits_while_the_app_is_suspended():
    async with playing() as game:
        await game.press("t", "d", "2", "space")
        game.app.app_suspend_signal.publish(game.app)
        await game.wait(5)
        assert " 1 of " in game.text
        game.app.app_resume_signal.publish(game.app)
        game.clock.ring_next()
        await game.settle()
        assert " 2 of " in game.text


async def test_a_key_straight_after_enter_does_not_change_the_form():
    async with playing() as game:
        await game.press("s")
        for name in ("enter", "space"):
            game.app.post_message(events.Key(name, None))
        await game.sees("Pile")
        assert game.app.screen.heading.startswith("Snap")

"""What every table screen shares: the key guard, the story, the footer and the title."""

import re

import pytest

from cardgames.table.names import unique_name
from cardgames.ui.keys import KeyGuard
from tests.support.app import playing

CASINO = ("blackjack", "--table", "casino", "--seed", 3)
# You lead the 2 of Clubs, and everyone holds some of each suit.
IN_ORDER = " ".join(rank + suit for suit in "CDSH" for rank in "23456789TJQKA")
HEARTS = ("hearts", "--cards", IN_ORDER, "--passing", "none")
YOU_PLAY = "You (lead|play)"
HELD, DOUBLE_TAP = [0.5, *[0.05] * 60], [0.2]


@pytest.mark.parametrize("gap", [0.33, 0.4, 0.5])
def test_steady_taps_get_through_within_a_second(gap):
    guard = KeyGuard()
    assert guard.stops("enter", 0, too_early=True)
    assert next(n * gap for n in range(1, 99) if not guard.stops("enter", n * gap)) <= 1


async def enter_after(game, gaps):
    for gap in gaps:
        await game.wait(gap)
        await game.press("enter")


def times_told(game, words):
    return sum(bool(re.search(words, sentence)) for sentence in game.app.screen.messages.story())


@pytest.mark.parametrize("gaps", [HELD, DOUBLE_TAP], ids=["held", "double tap"])
@pytest.mark.parametrize(("table", "words"), [(CASINO, "You bet"), (HEARTS, YOU_PLAY)])
async def test_a_held_or_doubled_enter_acts_once(table, words, gaps):
    async with playing(*table) as game:
        await enter_after(game, [0, *gaps])
        await game.wait(5)
        assert times_told(game, words) == 1


async def test_tapping_enter_deals_again_at_the_casino():
    async with playing(*CASINO) as game:
        await game.press("enter")
        await game.wait(5)
        await game.press("s")
        await enter_after(game, [0.35] * 20)
        assert times_told(game, "You bet") == 2


async def test_tapping_enter_plays_on_at_hearts():
    async with playing(*HEARTS) as game:
        await enter_after(game, [0.35] * 40)
        assert times_told(game, YOU_PLAY) >= 3


async def test_the_story_is_on_a_key_and_in_the_help():
    async with playing(*HEARTS) as game:
        for _ in range(3):
            await game.press("enter")
            await game.wait(5)
        assert "2 of Clubs" not in game.text
        await game.press("slash")
        assert "You lead the 2 of Clubs." in game.text
        await game.press("slash", "question_mark", "end")
        assert game.screen == "PageScreen"
        assert {"slash", "pageup"} <= {hint.key for hint in game.app.screen._keys}


async def test_the_story_pauses_a_race_and_keeps_the_pile_hidden():
    async with playing("snap", "--two-players", "--cards", "7C 7D 2S 9H 4C 5D") as game:
        assert "sits down" not in game.text
        table = game.app.screen
        await game.press("space")
        await game.wait(2)
        assert "7 of Clubs" in game.text
        await game.press("pageup")
        await game.wait(3)
        assert (game.screen, table.view.paused) == ("StoryScreen", True)
        assert ("7 of Clubs" in game.text, "hidden by the pause" in game.text) == (False, True)


async def test_the_story_names_no_card_in_a_covered_hand():
    async with playing("hearts", "--seed", 3, "--names", "Ann, Bo") as game:
        for _ in range(2):
            await game.press("space", "space", "right", "space", "right", "space", "enter")
            await game.wait(1)
        view = game.app.screen.view
        assert (view.covered, len(view.to_move)) == (True, 1)  # The passing is over.
        await game.press("slash")
        assert "The cards are dealt" in game.text
        assert not re.search("of (Diamonds|Spades|Hearts)", game.text)


async def test_a_long_hint_is_whole_and_leaves_a_row_of_story():
    async with playing(*HEARTS) as game:
        await game.press("enter")
        messages, words = game.app.screen.messages, [f"word{n}" for n in range(30)]
        messages.hint(" ".join(words))
        await game.settle()
        assert [word for word in [*words, "You lead"] if word not in game.text] == []
        messages.hint("")
        await game.settle()
        assert messages.size.height == 2


async def test_the_footer_leaves_out_the_buttons_keys():
    async with playing(*CASINO) as game:
        assert ("Deal (Enter)" in game.text, "Deal" in game.footer) == (True, False)


async def test_a_long_title_gives_way_to_the_status():
    async with playing(*CASINO) as game:
        screen = game.app.screen
        screen.heading += " · deal " + "9" * 60
        screen.show_bars()
        await game.settle()
        assert screen.status() in game.strips[0].text


async def test_computers_are_marked_and_give_up_a_persons_name():
    async with playing("--player", "wren", *HEARTS) as game:
        seats = [(seat.name, seat.computer) for seat in game.app.screen.scene.seats]
        assert seats == [("wren", False), ("Kite", True), ("Rook", True), ("Lark", True)]


@pytest.mark.parametrize("name", ["computer", "Computer 2", "Wren (cpu)", "Wren （ＣＰＵ）"])
def test_nobody_passes_for_a_computer(name):
    assert unique_name(name, ["Player"]) == "Player 2"


async def test_news_that_is_too_long_keeps_its_card_and_its_result():
    async with playing("blackjack", "--delay-ms", 0, "--cards", "TC 9H TD 4C 8C") as game:
        await game.press("h")
        story = [strip.text for strip in game.strips[-3:-1]]
        assert ("You draw the 8 of Clubs" in story[0], "Computer wins" in story[1]) == (True, True)

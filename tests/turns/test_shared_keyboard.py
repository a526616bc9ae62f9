"""Several people at one keyboard."""

import re

import pytest

from cardgames.storage.local import carried_on
from cardgames.table.names import read_names
from cardgames.ui.charts import figure
from tests.support.app import playing
from tests.support.cli import run
from tests.support.home import Window, for_real, newest_unfinished

# Ann holds only clubs, and Bo only pictures. The King of Spades is drawn first.
CARDS = "2C JD 3C QD 4C KD 5C JH 6C QH 7C KH 9C JS AC KS"
GAME = ("crazy-eights", "--names", "Ann, Bo", "--cards", CARDS)


async def test_a_hand_shows_only_from_when_its_player_uncovers_it_until_they_have_moved():
    async with playing(*GAME) as game:
        assert ("Pass the keyboard to Ann" in game.text, "▐9" in game.text) == (True, False)
        await game.press("enter")
        assert "▐9" not in game.text
        await game.press("space")
        assert ("Ann's turn" in game.text, "▐9" in game.text, "▐Q" in game.text) == (1, 1, 0)
        await game.press("d")
        assert "Pass the keyboard to Bo" in game.text
        assert "Ann draws a card." in game.text
        assert not any(secret in game.text for secret in ("▐9", "▐Q", "▐K", "King"))
        await game.wait(1)
        await game.press("space")
        assert ("▐Q" in game.text, "▐9" in game.text) == (True, False)


async def test_one_enter_deals_again_for_everyone():
    async with playing(*GAME) as game:
        for turn in range(13):
            await game.wait(1)
            await game.press("space", "d" if turn % 2 else "enter")
        assert "Ann wins the game!" in game.text
        await game.wait(1)
        await game.press("enter")
        assert "Pass the keyboard to Ann" in game.text


def test_the_computer_has_the_other_seats_and_a_game_is_carried_on_covered():
    window = Window.at("crazy-eights", for_real(), names=("Ann", "Bo"), seats=3)
    window.ask("uncover", "draw").client._table.close()
    again = Window(lambda user, clock: carried_on(user, clock, newest_unfinished(user)))
    assert [player.name for player in again.view.players] == ["Ann", "Bo", "Computer"]
    assert (again.view.holder, again.view.covered, again.view.game.hand) == (2, True, ())


async def test_the_form_takes_the_names_and_adds_seats_for_them():
    async with playing() as game:
        await game.press("e", "up", *"Al,Bo,Cy", "enter")
        await game.sees("Pass the keyboard to Al")
        assert game.app.screen.view.seats == 3


def test_names_are_cleaned_and_told_apart():
    assert read_names(" Ann ,ann;Mary  Jo, ") == ("Ann", "ann 2", "Mary Jo")


@pytest.mark.parametrize(
    ("names", "why"),
    [("Ann Bo", "with commas"), ("a,b,c,d,e,f,g", "at most 6"), ("a," + "b" * 17, "16")],
)
def test_bad_names_are_refused(names, why):
    result = run("crazy-eights", "--names", names)
    assert (result.status, why in result.err) == (2, True)


async def test_nobody_is_called_you():
    async with playing("hearts", "--names", "Ann, Bo", "--passing", "none", "--seed", 3) as game:
        await game.wait(5)
        await game.press("space")
        assert "You" not in game.text
    async with playing(*GAME) as game:
        await game.press("space")
        assert re.search("▶ Ann +◀", game.text)


async def test_the_cards_that_one_player_is_passed_are_not_named_for_the_next_to_read():
    async with playing("hearts", "--names", "Ann, Bo", "--seed", 3, "--delay-ms", 0) as game:
        said = []
        game.app.screen.messages.say = lambda *sentences, **_: said.extend(sentences)
        for _ in range(2):
            await game.press("space", "space", "right", "space", "right", "space", "enter")
            await game.wait(1)
        assert not game.app.screen.view.game.is_passing
        assert [sentence for sentence in said if "pass" in sentence and " of " in sentence] == []


async def test_a_hasty_space_after_a_move_does_not_show_the_next_hand():
    async with playing(*GAME) as game:
        await game.press("space", "d")
        await game.wait(0.1)
        await game.press("space")
        assert ("Pass the keyboard to Bo" in game.text, "▐Q" in game.text) == (True, False)
        assert "Let go" in game.text
        await game.wait(1)
        await game.press("space")
        assert "▐Q" in game.text


async def test_how_to_show_a_hand_is_not_said_once_it_shows():
    async with playing(*GAME) as game:
        await game.press("space", "d")
        await game.wait(1)
        await game.press("enter")
        assert "Press space to show" in game.text
        await game.press("space")
        assert "Press space to show" not in game.text


async def play_hearts(game):
    """One hand, and every screen of it."""
    screens = []
    while not game.app.screen.view.winners:
        await game.wait(0.8)
        screens.append(game.text)
        if "Pass the keyboard" in game.text:
            await game.press("space")
            await game.wait(0.8)
            await game.press("enter")
    return "\n".join([*screens, game.text])


@pytest.mark.parametrize(("suits", "person_wins"), [("CDSH", True), ("DSCH", False)])
async def test_the_end_shows_every_score_and_cheers_only_a_person(suits, person_wins):
    cards = " ".join(rank + suit for rank in "23456789TJQKA" for suit in suits)
    names = ("--names", "Christopher Lees, Wilhelmina Jones")
    one_hand = ("--passing", "none", "--first-to", 1, "--delay-ms", 3200)  # It plays itself.
    async with playing("hearts", *names, "--cards", cards, *one_hand) as game:
        seen = await play_hearts(game)
        assert len(re.findall(r"(1st|2nd) .* \d+ points", game.text)) == 4
        assert "take it" not in seen
        cheer = figure("WINNER!" if person_wins else "GOOD GAME", 1)
        assert all(line.strip() in game.text for line in cheer)
        assert not person_wins or "This hand 24" in seen

"""Hearts on the full screen and in plain mode."""

import re
import subprocess

from tests.support.app import playing
from tests.support.terminal import CARDGAMES

# You hold 3C 6C 7D 2S 5S 6S KS AS 4H JH QH KH AH.
GAME = ("hearts", "--seed", 3)
# You hold the clubs, and the others a suit each, so you take every trick.
SUITED = " ".join(rank + suit for rank in "23456789TJQKA" for suit in "CDSH")
MOON = ("hearts", "--cards", SUITED, "--passing", "none", "--first-to", 1)
# The same with two aces swapped: you lead, and the hand is not decided.
OPEN = ("hearts", "--cards", SUITED.replace("AC AD", "AD AC"), *MOON[3:])


async def until_shown(game, text):
    for _ in range(200):
        if text in game.text:
            return
        await (game.press("enter") if "Your turn" in game.text else game.wait(0.8))
    raise AssertionError(game.text)


async def test_three_cards_are_picked_while_the_others_pass_and_the_new_ones_are_marked():
    async with playing(*GAME) as game:
        await game.press("enter", "right", "enter")
        await game.wait(1)
        await game.press("right", "enter", "right", "space")
        assert "That is 3 cards" in game.text
        await game.press("left", "space", "right", "space", "enter")
        await game.wait(0.2)
        assert not any(f"▐{card}" in game.text for card in ("3♣", "6♣", "2♠"))
        assert game.text.count("new") == 3


async def test_an_illegal_card_is_refused_with_the_reason():
    async with playing(*OPEN) as game:
        await game.press("right", "enter")
        assert "The 2 of Clubs is led to the first trick." in game.text


async def test_a_hint_names_a_card_and_moves_the_cursor_to_it():
    async with playing(*GAME) as game:
        await game.press("c")
        await game.wait(0)
        assert ("Try the" in game.text, game.text.count("best")) == (True, 3)
        await game.press("enter")
        assert "You pass the" in game.text


async def test_the_queen_the_last_trick_the_moon_and_the_scores():
    async with playing(*MOON, "--delay-ms", 3200) as game:
        await until_shown(game, "You take the Queen!")
        assert "Hearts broken" in game.text
        await game.wait(2.4)
        await game.press("l")
        assert all(words in game.text for words in ("l Close", "Q♠", "took it"))
        await game.press("escape")
        await until_shown(game, "You shoot the moon!")
        await until_shown(game, "You win the game")
        assert game.app.screen.scene.goal == "You shoot the moon!"
        await game.press("s")
        assert ["Total", "0", "26", "26", "26"] in [row.split() for row in game.text.splitlines()]


def test_plain_mode():
    command = [*CARDGAMES, *map(str, GAME), "--plain", "--delay-ms", "0"]
    typed = "3c 6c\nah, k♥ +QH\nc\ns\n4h\n"
    said = subprocess.run(command, input=typed, capture_output=True, text=True).stdout
    assert "Type 3 cards to pass, such as" in said
    assert re.search(r"Try the [^.]+\. It [^.]+\.", said)
    assert said.count("Follow suit. The highest") == 1
    assert "Pass three different cards" in said
    assert "You pass the Queen of Hearts, King of Hearts and Ace of Hearts." in said
    assert "Total: You 0, Kite 0" in said
    assert "Clubs were led, and you must follow suit." in said


async def test_a_hint_that_was_overruled_stays_so_while_the_others_pass():
    async with playing(*GAME) as game:
        await game.press("c")
        await game.wait(0)
        await game.press("space")
        cursor, state = game.app.screen.felt.cursor, game.app.screen.scene.state
        await game.wait(1)
        assert (game.app.screen.scene.state > state, len(cursor.picked)) == (True, 2)


async def test_enter_closes_the_scores_without_playing_the_card_behind_them():
    async with playing(*OPEN) as game:
        await game.press("s", "enter")
        assert ("Total" in game.text, "You lead the" in game.text) == (False, False)
        await game.wait(1)
        await game.press("enter")
        assert "You lead the 2 of Clubs" in game.text


async def test_the_footer_fits_a_window_that_has_shrunk():
    arguments = "--seed", 5, "--level", "easy", "--passing", "none"
    async with playing("hearts", *arguments, size=(120, 36)) as game:
        while not all(label in game.footer for label in ("Next", "Last trick")):
            await game.wait(5)
            await game.press("enter")
            await game.wait(5)
        await game.resize(80, 24)
        assert "Last trick" in game.footer and game.footer.rstrip().endswith("Esc Back")

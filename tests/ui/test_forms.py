"""What the set-up forms show, explain and remember."""

import pytest
from textual import events

from cardgames.games.blackjack.entry import HOUSE
from cardgames.storage.settings import NAME
from tests.support.app import playing
from tests.support.home import new_user

TWO = ("s", "down", "right")


def names(game):
    return [player.name for player in game.app.screen.view.players]


async def test_two_at_snap_give_their_names_which_the_form_keeps_but_the_command_does_not():
    async with playing() as game:
        await game.press(*TWO, "down", *"Mum,Jo", "up", "up", "up", "right", "enter")
        assert names(game) == ["Mum", "Jo"]
    async with playing() as game:
        await game.press("s", "right", "enter")
        assert (names(game), game.app.screen.view.head_start_ms) == (["Mum", "Jo"], 100)
    async with playing("snap") as game:
        assert (names(game), game.app.screen.view.head_start_ms) == (["Player", "Computer"], 0)


async def test_every_games_form_keeps_its_choices():
    async with playing() as game:
        await game.press("e", "right", "enter")
    async with playing() as game:
        await game.press("e", "enter")
        assert game.app.screen.view.seats == 3


@pytest.mark.parametrize(
    "stored", ["[", '{"snap": 1}', '{"snap": {"mode": "two-players", "seats": 9, "names": "Al"}}']
)
async def test_stored_choices_that_make_no_sense_are_passed_over(home, stored):
    home.mkdir(parents=True, exist_ok=True)
    (home / "last-played.json").write_text(stored)
    async with playing() as game:
        await game.press("s", "enter")
        assert len(names(game)) == 2


@pytest.mark.parametrize(
    ("keys", "rows"),
    [
        ("", "speed Seats Winner delay start"),
        ("right", "Names Seats Winner start"),
        ("right down down right", "Names speed Seats Winner delay start"),
        ("left", "delay"),
    ],
)
async def test_only_the_rows_that_apply_are_shown(keys, rows):
    async with playing(size=(80, 22)) as game:
        await game.press("s", "down")
        who_plays = game.find("Who plays  ")
        await game.press(*keys.split())
        every = ("Names", "speed", "Seats", "Winner", "delay", "start")
        assert [row for row in every if f"{row}  " in game.text] == rows.split()
        assert game.find("Who plays  ") == who_plays


async def test_half_typed_names_do_not_matter_once_their_row_is_hidden():
    async with playing() as game:
        await game.press(*TWO, "down", *"Al", "enter")
        await game.sees("Give everyone's name")
        await game.press("up", "left", "enter")
        assert names(game) == ["Player", "Computer"]


async def test_the_help_follows_the_chosen_row():
    async with playing(size=(80, 22)) as game:
        await game.press("s", "up")
        assert "off the left player's time" in game.text
        await game.press("up", "up", "up")
        assert "also matches the third" in game.text
        assert "left player's" not in game.text


@pytest.mark.parametrize("key", "swneaoh")
async def test_every_row_has_help_of_its_own_which_shows_whole(key):
    async with playing(size=(80, 22)) as game:
        await game.press(key)
        first, seen = game.app.focused, []
        while not seen or game.app.focused is not first:
            seen.append(game.app.focused.help)
            assert seen[-1] in " ".join(game.text.split())
            await game.press("down")
        assert all(seen) and len(set(seen)) == len(seen)


async def test_the_help_for_the_game_row_is_about_the_game_that_it_shows():
    async with playing() as game:
        await game.press("s", "right")
        assert ("Slap every Jack" in game.text, "Spot the pair" in game.text) == (True, False)


async def test_one_row_of_the_settings_leads_to_the_house_rules():
    async with playing() as game:
        await game.press("o", *"Ana")
        assert "Decks" not in game.text
        await game.press("up", "enter", "down", "right")
        assert (game.screen, "Other players" in game.text) == ("HouseScreen", False)
        await game.press("enter")
        assert game.screen == "WelcomeScreen"
    assert (new_user().settings[NAME], new_user().settings[HOUSE].decks) == ("Ana", 7)


async def test_a_row_that_has_just_appeared_is_not_skipped_by_a_quick_key():
    async with playing() as game:
        await game.press("s", "down")
        for key in ("right", "down"):
            game.app.post_message(events.Key(key, None))
        await game.settle()
        await game.press(*"Al,Bo")
        assert "Al,Bo" in game.text

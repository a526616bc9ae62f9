"""The welcome screen's list of games, and the picture beside it."""

import pytest

from cardgames.games import GAMES
from tests.support.app import playing

POSTERS = [poster for entry in GAMES for poster in entry.posters]


async def test_every_game_shows_at_once_with_how_many_can_play():
    async with playing(size=(80, 22)) as game:
        rows = " ".join(game.text.split())
    for row in ("l Slapjack 2-6", "w Ratscrew 2-6", "m Beggar-My-Neighbour 2-6", "a Hearts 4"):
        assert f"{row} players" in rows
    local = {offer for offer in GAMES.offers if offer.table.play is not None}
    assert {poster.offers[0] for poster in POSTERS} == local


@pytest.mark.parametrize("poster", POSTERS, ids=lambda poster: poster.key)
async def test_a_game_is_two_keys_away(poster):
    offer = poster.offers[0]
    entry = GAMES.tables[offer.table]
    async with playing() as game:
        await game.press(poster.key, "enter")
        assert isinstance(game.app.screen, entry.load(entry.screen))
        assert offer.title.split()[0] in game.text.splitlines()[0]


@pytest.mark.parametrize("size", [(80, 22), (200, 55)])
async def test_the_picture_follows_the_chosen_game_and_cuts_no_name(size):
    async with playing(size=size) as game:
        for poster in POSTERS:
            names = [word[:-1] for word in poster.picture.split() if word.endswith(":")]
            assert all(f" {name} " in game.text for name in names)
            await game.press("down")
        assert " You " not in game.text


async def test_the_record_is_that_of_the_chosen_game():
    async with playing() as game:
        assert "You have won" not in game.text
        await game.press("b", "enter", "space")
        await game.wait(5)
        await game.press("s")
        await game.wait(20)
        await game.press("escape")
        await game.sees(" of 1 ")
        await game.press("down")
        assert "You have won" not in game.text


async def test_every_game_fits_with_its_note():
    async with playing(size=(80, 22)) as game:
        await game.sees("today's deal")
        assert (game.text.count("today's deal"), game.text.count(" player")) == (2, len(POSTERS))
        assert "Read the rules" in game.text

"""Five and six seats, with the longest names, in the smallest terminal."""

from contextlib import asynccontextmanager
from functools import partial

import pytest

from cardgames.games import GAMES
from cardgames.table.messages import Request
from cardgames.table.options import Choices
from tests.support.app import playing
from tests.support.net import Bot, serving

NAMES = ["Wolfgang Amadeus", "Maximiliana Rose", "Bartholomew John", "Christopher Paul"]
NAMES += ["Anastasia Romano"]


@asynccontextmanager
async def in_a_room(clock, name, cards, seats=6, **rules):
    """The terminal takes the last seat."""
    game = next(GAMES.tables[table].game for table in GAMES.tables if table.name == name)
    setup = game.setup(name, Choices({"seats": seats} | rules), True)
    async with serving(clock, cards, make_table=partial(game.new_table, setup)) as server:
        bots = [await Bot.hello(server, each) for each in NAMES[: seats - 1]]
        join = ("join", server.address(server.first), "--name", "Guinevere Pender")
        async with playing(*join, clock=clock, size=(80, 22)) as app:
            yield app, server.first.table, bots


def missing(game, *texts):
    felt = "\n".join("".join(row) for row, _ in game.app.screen.felt._canvas.rows)
    return [text for text in texts if text not in felt]


@pytest.mark.parametrize("seats", [5, 6])
async def test_every_slap_seat_shows_its_name_cards_state_and_time(clock, seats):
    stacked = ["7C", "7D", *(f"{rank}H" for rank in range(2, seats)), "KH"]
    async with in_a_room(clock, "ratscrew", " ".join(stacked), seats, first_to=5) as (
        game,
        _,
        bots,
    ):
        for bot in bots[:2]:
            await bot.move("place")
            await game.wait(0.4)
        for ms, bot in enumerate(bots, 380):
            await bot.move("snap", card=2, ms=ms)
        await game.wait(1)
        await game.sees("takes 2 cards")
        assert missing(game, *NAMES[: seats - 1], "You", "Piles 1 of 5") == []
        assert game.text.count(" ms ") >= seats - 1
        await bots[0].move("place")
        await game.sees("more to pay")
        assert missing(game, "owes ", "Maximiliana Rose's turn: ") == []


async def test_the_end_of_a_slap_game_names_everyone_who_is_awaited(clock):
    async with in_a_room(clock, "slapjack", "JC", first_to=1) as (game, _, bots):
        await bots[0].move("place")
        await game.wait(0.3)
        await bots[0].move("snap", card=1, ms=300)
        await game.wait(1)
        await bots[0].move("ready")
        await game.sees("Ready for a rematch")
        assert missing(game, *NAMES, "Anastasia Romano and you.") == []


async def test_crazy_eights_shows_every_hand_and_every_score(clock):
    clubs = [f"{rank}C" for rank in "A2345"]
    others = iter(rank + suit for suit in "DHS" for rank in "A2345679T")
    cards = [card for mine in clubs for card in (*(next(others) for _ in range(5)), mine)]
    stacked = " ".join([*cards, "6C"])
    async with in_a_room(clock, "crazy-eights", stacked, first_to=1) as (game, table, _):
        await game.sees("Wolfgang Amadeus's turn")
        assert missing(game, *(name[:12] for name in NAMES)) == []
        assert game.text.count("5 cards") == 5
        while turn := table.update().view.turn:
            table.request(turn, Request(clubs.pop() if turn == 6 else "draw", table.state))
        await game.sees("You win the game")
        assert missing(game, " score", *NAMES) == []
        assert game.text.count(" 0 points") == 5


async def test_showdown_has_room_for_names(clock):
    async with in_a_room(clock, "showdown", "2C 3C 4C 5C 6C 7C 9C 2D 3D 4D 5D 6D 7D") as (game, *_):
        await game.wait(15)
        await game.sees("Wolfgang Amadeus's turn")
        assert missing(game, *(name[:9] for name in NAMES)) == []
        assert "▶ Wolfgang …" in game.text

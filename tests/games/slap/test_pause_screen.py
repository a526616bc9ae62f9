"""Pauses in a room, as the terminal shows them. Ana is a bot, and Bo is at the screen."""

from contextlib import asynccontextmanager
from functools import partial

import pytest

from cardgames.games.slap.table import SlapTable
from cardgames.games.slap.view import SlapSetup
from tests.support.app import playing
from tests.support.net import Bot, serving, until


@asynccontextmanager
async def at_snap(clock):
    make_table = partial(SlapTable, SlapSetup(online=True, turn_seconds=30))
    async with serving(clock, "2C 3C 4C", make_table=make_table) as server:
        ana, address = await Bot.hello(server, "Ana"), server.address(server.first)
        async with playing("join", address, "--name", "Bo", clock=clock) as game:
            await game.sees("Ana's turn")
            yield game, ana, server.first.table


async def read_the_rules(game):
    await game.press("question_mark")
    await game.sees("How to play")


@pytest.mark.parametrize(
    ("key", "opens"), [("question_mark", "How to play"), ("o", "Lobby ·"), ("q", "forfeits")]
)
async def test_a_seat_that_may_not_pause_can_still_open_things(clock, key, opens):
    async with at_snap(clock) as (game, ana, table):
        await game.press("p")
        await game.sees("Paused by you")
        await game.wait(30)
        await ana.move("resume")
        await game.sees("Ana's turn")
        assert "Pause" not in game.footer
        await game.press(key)
        assert (opens in game.text, table.update().view.paused) == (True, False)


async def test_the_rules_pause_the_game_only_while_they_are_open(clock):
    async with at_snap(clock) as (game, _, table):
        await read_the_rules(game)
        assert table.update().view.paused_by == (2,)
        await game.press("escape")
        await game.sees("Ana's turn")


async def test_closing_the_rules_does_not_lift_someone_elses_pause(clock):
    async with at_snap(clock) as (game, ana, table):
        await ana.move("pause")
        await game.sees("Paused by Ana")
        await read_the_rules(game)
        await game.wait(30)
        await until(lambda: game.app.screen_stack[-2].view.seconds is None)
        await game.press("escape", "space")
        await until(lambda: "is paused" in game.text or not table.update().view.paused)
        assert table.update().view.paused


async def test_neither_coming_back_nor_the_rules_lift_the_pause_of_going_away(clock):
    async with at_snap(clock) as (game, _, table):
        table.drop(2)
        table.come_back(2)
        await game.sees("Paused by you")
        await read_the_rules(game)
        await game.press("escape", "space")
        await until(lambda: "is paused" in game.text or not table.update().view.paused)
        assert "Paused by you: you can play on" in game.text
        await game.press("p")
        await game.sees("Ana's turn")

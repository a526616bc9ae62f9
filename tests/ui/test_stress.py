"""The short version of benchmarks/stress.py."""

import gc
import weakref
from random import Random

import pytest

from tests.support.app import playing
from tests.support.home import LOSE, Window
from tests.support.stress import FLAGGED, STARTS, mash, reach_flagged_screen


@pytest.mark.slow
@pytest.mark.parametrize("start", STARTS)
async def test_random_keys_break_no_screen(start):
    Window.casino(LOSE).ask(10, "stand").die()
    async with playing() as game:
        await mash(game, start, 12, Random(start))
        assert not game.clock.pending


@pytest.mark.parametrize("keys", ["s enter", "t d 1"])
async def test_a_screen_that_heeds_ctrl_z_is_forgotten_once_it_is_left(keys):
    async with playing() as game:
        screens = weakref.WeakSet()
        for _ in range(4):
            await game.press(*keys.split())
            screens.add(game.app.screen)
            await mash(game, "", 0, Random(0))
        gc.collect()
        assert len(screens) <= 2  # A timer that was started on a screen holds it for a while.


@pytest.mark.parametrize("size", [(20, 5), (79, 24), (80, 21), (80, 22), (300, 80)])
async def test_the_extreme_sizes(size):
    async with playing(
        "blackjack", "--das", "--delay-ms", 0, "--cards", "8C 9D 8D 6S", size=size
    ) as game:
        await game.press("enter")
        assert ("too small" in game.text) == (size[0] < 80 or size[1] < 22)
        await game.resize(80, 24)
        assert "Bankroll" in game.text


@pytest.mark.parametrize("command", FLAGGED)
async def test_random_keys_break_no_screen_that_only_a_flag_opens(command):
    async with playing(*command.split()) as game:
        await reach_flagged_screen(game)
        await mash(game, "", 50, Random(0))

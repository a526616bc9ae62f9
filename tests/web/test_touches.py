"""The short version of benchmarks/touches.py."""

from random import Random

import pytest

from tests.support.served_evening import evening
from tests.support.touches import Toucher

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]


async def test_random_touches_break_nothing(new_tab, clock):
    ana = await new_tab(reduced_motion="no-preference")
    async with evening(clock) as room:
        await ana.join(room.link)
        toucher = Toucher(ana, room, await room.terminal(), Random(1))
        await toucher.burst(10, reloads=True, table="casino")
        await toucher.turn_round()
        await toucher.burst(10, reloads=True, table="hearts")
        assert toucher.seen["games chosen on the page"] == 2
        assert toucher.seen["checks of a pass"]

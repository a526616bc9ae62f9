"""Every game in Safari's engine."""

import os
import shutil

import pytest

from tests.support.chromium import HOME_NETWORK
from tests.support.net import until
from tests.support.served_evening import TABLES, evening
from tests.support.webkit import HOW_TO_GET_WEBKIT, WebKitTab, find_webkit, webkit_driver

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]


@pytest.fixture(scope="module")
def ana(tmp_path_factory):
    if not find_webkit():
        is_promised = os.environ.get("CI") and shutil.which("apt-get")  # By .ci/run.
        (pytest.fail if is_promised else pytest.skip)(HOW_TO_GET_WEBKIT)
    with webkit_driver(tmp_path_factory.mktemp("webkit")) as port:
        yield WebKitTab(port)


@pytest.mark.parametrize("table", TABLES)
async def test_a_game_to_its_end_in_webkit(ana, clock, table):
    async with evening(clock, table) as room, ana:
        await ana.join(room.link.replace(HOME_NETWORK, "127.0.0.1"), "Anastasia Romano")
        bo = await room.terminal("Bartholomew Hart")
        await until(lambda: len(room.table.players) == 2)
        for _ in room.steps():
            await ana.shows_cards(*room.faces(1))
            await room.step(ana, bo)
        await ana.shows_cards(*room.faces(1))
        await ana.shows("#status", room.scene(1).status.text)

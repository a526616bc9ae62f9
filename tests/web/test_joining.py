"""Getting a seat in a browser, and getting it back."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress

import pytest
from playwright.async_api import expect

from cardgames.net.server.listening import ListeningSocket
from cardgames.net.server.store import Store
from tests.support.browser import give_name
from tests.support.chromium import HOME_NETWORK
from tests.support.net import until
from tests.support.proxy import Proxy
from tests.support.served_evening import CODE, evening

pytestmark = pytest.mark.asyncio(loop_scope="session")
HIT = '[data-move="hit"]'


async def in_mid_hand(room, tab, link=None):
    await tab.join(link or room.link)
    await room.terminal()
    await tab.shows("#status", "Your turn")
    await tab.shows_cards("TC", "5C", "TD", "9D", "8S")


async def plays_on(room, tab):
    """With the hand that `in_mid_hand` dealt, and in no new seat."""
    await expect(tab.page.locator("#offline")).to_be_hidden()
    await room.heard(tab.touch(HIT))
    await expect(tab.page.locator('#mine [data-face="6H"]')).to_be_visible()
    await tab.shows_cards(*room.faces(1))
    assert [player.name for player in room.table.people] == ["Ana", "Bo"]


async def test_a_reload_in_mid_hand_on_a_page_that_is_not_secure(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await in_mid_hand(room, ana)
        assert await ana.page.evaluate("isSecureContext") is False
        await ana.page.reload()
        await plays_on(room, ana)


async def test_a_dropped_connection(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room, Proxy(room.port) as network:
        await in_mid_hand(room, ana, f"http://{HOME_NETWORK}:{network.port}/{CODE}")
        ana.expects_outage = True
        network.cut(tell_server=False)
        await until(lambda: ana.hellos >= 2)
        await plays_on(room, ana)


async def ask_for(tab, file):
    """As a browser asks for its icon: unbidden, and when it likes."""
    async with tab.page.expect_console_message(lambda message: file in message.location["url"]):
        await tab.page.evaluate("file => fetch(file, { cache: 'no-store' }).catch(() => 0)", file)


async def test_a_failed_request_is_a_fault_only_while_its_server_runs(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link)
        await ana.page.route("**/lost.svg", lambda route: route.abort())
        await ask_for(ana, "lost.svg")
        assert "lost.svg" in ana.errors.pop()
    await ask_for(ana, "icon.svg")
    assert ana.errors == []


async def test_a_request_may_fail_once_its_proxy_has_stopped(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        async with Proxy(room.port) as network:
            await ana.join(f"http://{HOME_NETWORK}:{network.port}/{CODE}")
        await ask_for(ana, "icon.svg")
        assert ana.errors == []


async def test_a_restart_of_the_server(new_tab, clock, tmp_path):
    ana = await new_tab()
    async with evening(clock, store=Store(tmp_path)) as room:
        await in_mid_hand(room, ana)
        hand, ana.expects_outage = room.faces(1), True
        await room.server.stop()
        await ana.shows("#offline", "Try now")
        listening = ListeningSocket("127.0.0.1", room.port)
        async with evening(clock, listening=listening, store=Store(tmp_path)) as again:
            await until(lambda: len(again.server.first.guests) == 2)
            await ana.catch_up(again.table)
            await ana.shows_cards(*hand)
            await plays_on(again, ana)


async def test_a_second_tab_takes_the_seat_and_the_first_waits_to_be_asked(new_tab, clock):
    first = await new_tab()
    async with evening(clock) as room:
        await in_mid_hand(room, first)
        second = await new_tab(beside=first)
        await second.page.goto(room.link)
        await first.shows("#trouble", "another window")
        await second.shows("#status", "Your turn")
        await first.page.bring_to_front()
        await first.press("Play here")
        await second.shows("#trouble", "another window")
        await plays_on(room, first)
        assert (first.hellos, second.hellos) == (2, 1)


async def test_a_wrong_code_can_be_put_right(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.knock(room.link.replace(CODE, "WRONG"))
        await ana.shows("#trouble", "No table there has that code")
        await ana.page.get_by_label("Table code").fill(f" {CODE.lower()} ")
        await ana.press("Take a seat")
        await ana.shows("#lobby", "Ana")
        assert ana.page.url == room.link


async def test_a_link_with_no_code_asks_for_it(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.page.goto(room.link.removesuffix(CODE))
        await ana.page.get_by_label("Table code").fill(CODE)
        await give_name(ana.page, "Ana")
        await ana.shows("#lobby", "Ana")


@pytest.mark.parametrize("ending", [f"{CODE}/", f"{CODE.lower()}?from=chat"])
async def test_a_link_that_has_been_passed_around(new_tab, clock, ending):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link.replace(CODE, ending))
        await ana.page.reload()
        await ana.shows("#lobby", "Ana")
        assert len(room.table.people) == 1


async def test_a_full_table_can_be_watched_and_no_hand_is_shown(new_tab, clock):
    ana = await new_tab()
    async with evening(clock, "crazy-eights") as room:
        players = [await room.terminal("Bo"), await room.terminal("Cy")]
        await ana.knock(room.link)
        await ana.shows("#trouble", "The table is full")
        await ana.press("Watch and join the line")
        await ana.shows("#watching-note", "number 1 in line")
        while not room.table.in_play:
            await room.step(*players)
        await ana.shows_cards("7C")  # The discard.


@asynccontextmanager
async def reverse_proxy(behind, strips):
    """It passes on only /cards/, to the port that `behind` gives, and with its own `Host`."""

    async def copy(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def attend(reader, writer):
        with suppress(asyncio.IncompleteReadError):  # A browser opens more than it uses.
            request = await reader.readuntil(b"\r\n\r\n")
            if request.startswith(b"GET /cards/"):
                request = re.sub(rb"\nHost: [^\r]*", b"\nHost: 127.0.0.1", request)
                theirs = await asyncio.open_connection("127.0.0.1", behind())
                theirs[1].write(request.replace(b"/cards", b"", 1) if strips else request)
                await asyncio.gather(copy(reader, theirs[1]), copy(theirs[0], writer))
        writer.close()

    proxy = await asyncio.start_server(attend, "127.0.0.1", 0)
    try:
        yield f"http://{HOME_NETWORK}:{proxy.sockets[0].getsockname()[1]}/cards"
    finally:
        proxy.close()


@pytest.mark.parametrize("strips", [True, False], ids=["stripped", "kept"])
async def test_under_a_path_behind_a_reverse_proxy(new_tab, clock, strips):
    ana = await new_tab()
    async with (
        reverse_proxy(lambda: room.port, strips) as public,
        evening(clock, listening=ListeningSocket("127.0.0.1", 0, public=public)) as room,
    ):
        await in_mid_hand(room, ana, room.server.address(room.server.first).link)
        await ana.page.reload()
        await plays_on(room, ana)
        assert ana.page.url == f"{public}/{CODE}"

"""Moving to another device, by a private link."""

import pytest
from playwright.async_api import expect

from tests.support.browser import NARROW, give_name
from tests.support.net import until
from tests.support.proxy import Proxy
from tests.support.served_evening import evening

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def private_link(tab):
    await tab.in_room("Move to another device")
    await tab.press("Show my private link")
    await tab.shows("#own-link", "#")
    return await tab.page.inner_text("#own-link")


async def history(tab):
    tools = await tab.page.context.new_cdp_session(tab.page)
    return [entry["url"] for entry in (await tools.send("Page.getNavigationHistory"))["entries"]]


async def test_the_link_is_marked_private_and_shown_only_on_request(new_tab, clock):
    ana = await new_tab(NARROW)
    async with evening(clock) as room:
        await ana.join(room.link)
        token = ana.welcome["token"]
        assert token not in await ana.page.content()
        assert await private_link(ana) == f"{room.link}#{token}"
        await ana.shows("#carry", "This link is private")
        await expect(ana.page.locator("#own-qr")).to_be_in_viewport(ratio=1)
        assert await ana.layout_faults() == []
        await ana.press("Back to the table")
        assert token not in await ana.page.content()
        assert not await ana.page.locator("#own-qr path").get_attribute("d")


@pytest.mark.parametrize("is_open", [False, True], ids=["fresh", "at the door"])
async def test_the_link_brings_the_person_and_leaves_no_token_behind(new_tab, clock, is_open):
    old, new = await new_tab(), await new_tab()
    async with evening(clock, "crazy-eights") as room:
        await old.join(room.link)
        await room.terminal()
        if is_open:
            await new.page.goto(room.link)
            await new.page.locator("#enter:enabled").wait_for()
        await new.page.goto(await private_link(old))
        await new.shows("#mine", "Ana")
        await new.shows_cards(*room.faces(1))
        assert new.page.url == room.link
        assert not any("#" in url for url in await history(new))
        await old.shows("#enter", "Play here")
        await old.page.reload()
        await old.shows("#enter", "Play here")
        await new.page.reload()
        await new.shows("#mine", "Ana")
        assert old.hellos == 1


async def test_a_device_that_slept_through_the_move_waits_to_be_asked(new_tab, clock):
    old, new = await new_tab(), await new_tab()
    async with evening(clock) as room, Proxy(room.port) as network:
        await old.join(room.link.replace(f":{room.port}", f":{network.port}"))
        link = await private_link(old)
        await old.hide()
        old.expects_outage = True
        network.cut()
        await new.page.goto(link)
        await new.shows("#lobby", "Ana")
        await old.hide(False)
        await old.shows("#trouble", "another device")
        assert old.hellos == 1
        await old.press("Play here")
        await new.shows("#enter", "Play here")
        await new.page.reload()
        await new.shows("#trouble", "another device")
        await old.page.reload()
        await old.shows("#lobby", "Ana")


async def test_a_link_that_no_longer_works_takes_no_seat_and_asks_for_a_name(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.page.goto(f"{room.link}#{room.server.first.code}.stale")
        await ana.shows("#trouble", "no longer works")
        await until(lambda: not room.server.first.guests)
        assert not room.table.players
        await give_name(ana.page, "Ana")
        await ana.shows("#lobby", "Ana")

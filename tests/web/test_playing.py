"""A browser and a terminal at one table."""

import pytest
from playwright.async_api import expect

from cardgames.net.protocol import Say
from tests.support.browser import LAPTOP, PHONE, SIDEWAYS
from tests.support.net import until
from tests.support.served_evening import SHORT_GAMES, TABLES, evening

pytestmark = pytest.mark.asyncio(loop_scope="session")
SIZES = {"phone": PHONE, "laptop": LAPTOP}


@pytest.mark.parametrize(
    ("table", "size"),
    [*((table, "phone") for table in TABLES), ("snap", "laptop"), ("casino", "laptop")],
)
async def test_a_game_to_its_end(new_tab, clock, table, size):
    ana = await new_tab(SIZES[size], reduced_motion="no-preference")
    tools = await ana.page.context.new_cdp_session(ana.page)
    await tools.send("Animation.setPlaybackRate", {"playbackRate": 50})
    async with evening(clock, table) as room:
        await ana.join(room.link)
        bo = await room.terminal()
        await until(lambda: len(room.table.players) == 2)
        for _ in room.steps():
            await room.step(ana, bo)
            await ana.catch_up(room.table)
            await ana.shows_cards(*room.faces(1))
            assert await ana.layout_faults() == []
        await ana.shows("#status", room.scene(1).status.text)
        await until(lambda: bo.scene.status == room.scene(2).status)
        assert bo.refusals == []
        assert room.table.players[1].wins == 1 or table not in SHORT_GAMES


async def test_the_first_bet_is_made_with_the_chips_in_sight(new_tab, clock):
    ana = await new_tab()
    async with evening(clock, "casino") as room:
        await ana.join(room.link)
        await ana.shows("#purse", "You have 1,000 chips")
        await room.step(ana)
        await expect(ana.page.locator("#purse")).to_be_hidden()


async def test_a_phone_has_room_for_all_of_a_long_sentence(new_tab, clock):
    ana = await new_tab()
    async with evening(clock, "crazy-eights") as room:
        await ana.join(room.link)
        await room.terminal()
        await ana.shows("#story", "is turned up")
        is_cut = "p => p.scrollWidth > p.clientWidth || p.scrollHeight > p.clientHeight + 1"
        assert not await ana.page.locator("#story").evaluate(is_cut)


async def test_the_terminals_keys_work_and_typing_in_chat_makes_no_move(new_tab, clock):
    ana = await new_tab(LAPTOP)
    async with evening(clock) as room:
        await ana.join(room.link)
        bo = await room.terminal()
        await ana.shows("#status", "Your turn")
        await ana.page.keyboard.type("/shh\n")
        await until(lambda: bo.client.chat)
        assert bo.client.chat[0].text == "shh"
        await ana.page.keyboard.press("Escape")
        await room.heard(ana.page.keyboard.press("h"))
        await ana.catch_up(room.table)
        await ana.has_made("hit")


async def test_a_held_key_wins_nothing(new_tab, clock):
    ana = await new_tab(LAPTOP)
    async with evening(clock, "snap", "5H 5S") as room:
        await ana.join(room.link)
        bo = await room.terminal()
        await ana.shows("#status", "Your turn")
        await ana.page.keyboard.down("s")
        await ana.shows("#toast", "Nothing to snap yet")
        for _ in range(2):
            await room.step(ana, bo)
        await ana.catch_up(room.table)
        assert room.scene(1).race.winnable
        for _ in range(5):
            await ana.page.keyboard.down("s")
        await ana.page.keyboard.up("s")
        await room.heard(ana.page.keyboard.press("p"))  # Any snap would have come before this.
        await ana.has_made("snap", "place", "pause")


async def test_a_change_of_game_keeps_the_seat_and_the_standings(new_tab, clock):
    ana = await new_tab()
    async with evening(clock, "snap") as room:
        await ana.join(room.link)
        bo = await room.terminal()
        await ana.shows("#status", "Your turn")
        for _ in room.steps():
            await room.step(ana, bo)
        await ana.pick("Crazy Eights")
        await ana.press("Play it next")
        await ana.shows("#title", "Crazy Eights")
        while not room.table.in_play:
            await room.step(ana, bo)
        await expect(ana.page.locator("[data-card]")).to_have_count(7)
        await ana.shows_cards(*room.faces(1))
        await ana.press("Standings")
        await ana.shows("#standings li.own", "Snap 1")


async def test_markup_in_a_name_or_in_chat_stays_text(new_tab, clock):
    ana, line = await new_tab(), '<img src=x onerror="alert(1)"><marquee>&amp;'
    async with evening(clock) as room:
        await ana.join(room.link, "<marquee>A")
        bo = await room.terminal("<img src=x>&lt;")
        await ana.shows("#others", "<img src=x>&lt;")
        await ana.shows("#mine", "<marquee>A")
        bo.client.ask(Say(line))
        await ana.shows("#live", line)
        for panel in ("Standings", "Room", "Chat"):
            await ana.press(panel)
            await expect(ana.page.locator("#panel section:visible")).to_contain_text("<img src=x>")
        await ana.page.get_by_label("Message").fill(line)
        await ana.press("Send")
        await ana.shows("#lines .own", line)
        await expect(ana.page.locator("img, marquee")).to_have_count(0)


@pytest.mark.parametrize("sizes", [(PHONE, SIDEWAYS), (LAPTOP,)], ids=["phone", "laptop"])
async def test_every_part_of_the_page_fits_a_finger_and_the_screen(new_tab, clock, sizes):
    ana = await new_tab(sizes[0], color_scheme="dark")
    async with evening(clock, "crazy-eights") as room:
        await ana.page.goto(room.link)
        faults = {"door": await ana.layout_faults(sizes)}
        await ana.join(room.link, "W" * 16)
        await ana.shows("#lobby", "Empty seat")
        faults["lobby"] = await ana.layout_faults(sizes)
        bo = await room.terminal("M" * 16)
        await ana.shows("#others", "M" * 16)
        bo.client.ask(Say("W" * 200))
        await ana.shows("#live", "W" * 200)
        while not room.table.in_play:
            await room.step(ana, bo)
        await ana.catch_up(room.table)
        faults["table"] = await ana.layout_faults(sizes)
        for panel in ("Standings", "Chat", "Room", "Rules"):
            await ana.press(panel)
            await ana.shows("#panel-title", panel)
            faults[panel] = await ana.layout_faults(sizes)
        assert {part: found for part, found in faults.items() if found} == {}

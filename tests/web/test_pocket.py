"""A phone that is locked, woken, reloaded or sent Back."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from cardgames.net.protocol import Chat
from tests.support.net import until
from tests.support.proxy import Proxy
from tests.support.rooms import Friend
from tests.support.served_evening import evening

pytestmark = pytest.mark.asyncio(loop_scope="session")
ANA, BO = "Anastasia Romano", "Bartholomew Hart"
_LISTEN = """
    window.buzzes = []; window.notes = 0;
    navigator.vibrate = pattern => buzzes.push(pattern.length / 2);
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++;
"""
_NO_SOCKETS = """
    window.told = "";
    WebSocket = class {
        constructor() {
            told += document.querySelector("#trouble").innerText;
            setTimeout(() => this.onclose?.());
        }
        close() {}
    };
"""
_COUNT_LOCKS = """
    window.locks = 0;
    const request = async () => (locks++, { release: () => locks-- });
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""
_LOCKS_ONLY_AT_A_TOUCH = """
    window.locks = window.refusals = 0;
    async function request() {
        if (window.event?.type !== "pointerup") throw new Error(`Refusal ${++refusals}`);
        locks++;
        return { release() {} };
    }
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""


def is_paused(room):
    return room.table.update(2).view.paused


async def becomes(tab, expression, value):
    async with asyncio.timeout(20):
        while await tab.page.evaluate(expression) != value:
            await asyncio.sleep(0.02)


async def test_a_hidden_page_pauses_a_race_and_does_not_lift_the_pause(new_tab, clock):
    ana = await new_tab()
    async with evening(clock, "snap") as room, Proxy(room.port) as network:
        await ana.page.clock.install()
        await ana.join(room.link.replace(f":{room.port}", f":{network.port}"), ANA)
        await room.terminal(BO)
        await ana.shows("#status", "Your turn")
        await ana.hide()
        await until(lambda: is_paused(room))
        ana.expects_outage = True
        network.cut()
        await ana.shows("#offline", "Reconnecting")
        async with ana.page.expect_request(re.compile("/health|/icon.svg.last")) as first:
            await ana.page.clock.run_for(30_000)
            await ana.page.evaluate("void fetch('icon.svg?last')")
        assert (await first.value).url.endswith("last")  # Each try begins by asking for /health.
        assert (ana.hellos, is_paused(room)) == (1, True)
        await ana.hide(False)
        await expect(ana.page.locator("#offline")).to_be_hidden()
        await ana.press("Play on")
        await ana.shows("#status", "Your turn")


async def test_no_pile_is_lost_in_a_pocket_when_the_socket_goes_silent(new_tab, clock):
    ana = await new_tab()
    async with evening(clock, "snap", "5H 5S") as room, Proxy(room.port) as network:
        await ana.join(room.link.replace(f":{room.port}", f":{network.port}"), ANA)
        bo = await room.terminal(BO)
        await room.step(ana, bo)
        network.delay = lambda: 0.2
        await ana.hide()
        await until(lambda: is_paused(room))
        network.delay, ana.expects_outage = lambda: 3600, True
        clock.advance(10)
        assert is_paused(room)
        await ana.hide(False)
        await ana.shows("#offline", "Checking")
        network.delay = lambda: 0
        network.cut()
        await expect(ana.page.locator("#offline")).to_be_hidden()
        await ana.press("Play on")
        await ana.shows_cards("5H")


async def test_no_race_starts_while_the_page_is_hidden(new_tab, clock):
    ana = await new_tab()
    async with evening(clock, "snap") as room:
        await ana.join(room.link, ANA)
        await ana.hide()
        await until(lambda: not room.table.players[1].connected)
        await room.terminal(BO)
        assert not room.table.in_play
        await ana.hide(False)
        await ana.shows("#status", "Your turn")


async def test_a_page_that_wakes_on_a_silent_socket_says_that_it_is_checking(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room, Proxy(room.port) as network:
        await ana.page.clock.install()
        await ana.join(room.link.replace(f":{room.port}", f":{network.port}"), ANA)
        await ana.hide()
        await ana.is_answered()
        swallowed = []
        network.delay, ana.expects_outage = lambda: swallowed.append(True) or 3600, True
        await ana.hide(False)
        await ana.page.clock.run_for(1000)
        await ana.shows("#offline", "Checking")
        await until(lambda: swallowed)
        network.delay = lambda: 0
        await ana.page.clock.run_for(3500)
        await expect(ana.page.locator("#offline")).to_be_hidden()
        assert ana.hellos == 2


async def test_a_browser_whose_sockets_never_open_is_told_to_try_another(new_tab, clock):
    ana = await new_tab()
    await ana.page.add_init_script(_NO_SOCKETS)
    async with evening(clock) as room:
        await ana.knock(room.link, ANA)
        await ana.shows("#trouble", "Try another browser")
        assert "not answering" not in await ana.page.evaluate("told")
        ana.expects_outage = True
        await ana.page.context.set_offline(True)
        await ana.shows("#trouble", "The server is not answering")


async def test_no_socket_is_tried_while_the_server_does_not_answer(new_tab, clock):
    ana, sockets, checks = await new_tab(), [], []
    ana.page.on("websocket", lambda socket: sockets.append(socket))
    ana.page.on("requestfailed", lambda request: checks.append(request.url))
    async with evening(clock) as room, Proxy(room.port) as network:
        await ana.join(room.link.replace(f":{room.port}", f":{network.port}"), ANA)
        ana.expects_outage = True
        await ana.page.route("**/health", lambda route: route.abort())
        network.cut()
        await until(lambda: len(checks) >= 2)
        assert len(sockets) == 1


async def test_a_phone_is_sent_no_views(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link, ANA)
        assert ana.sent[0]["views"] is False


async def test_back_closes_a_panel_and_then_leaves(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link, ANA)
        await ana.press("Rules")
        await ana.press("Chat")
        await ana.page.go_back()
        await expect(ana.page.locator("#panel")).to_be_hidden()
        await ana.shows("#lobby", ANA)
        assert ana.hellos == 1
        await ana.press("Rules")
        await ana.press("Back to the table")
        await ana.page.evaluate("history.back()")
        await ana.page.wait_for_url("about:blank")


async def test_a_turn_a_snap_and_a_result_are_heard_until_switched_off(new_tab, clock):
    ana = await new_tab()
    await ana.page.add_init_script(_LISTEN)
    async with evening(clock, "snap") as room:
        await ana.join(room.link, ANA)
        await ana.press("Room")
        await ana.press("Back to the table")
        bo = await room.terminal(BO)
        for _ in room.steps():
            await room.step(ana, bo)
        await becomes(ana, "buzzes.toSorted()", [1, 3])
        await ana.pick("Crazy Eights")
        await ana.press("Play it next")
        await ana.shows("#title", "Crazy Eights")
        while not (room.table.in_play and room.scene(1).seats[0].to_move):
            await room.step(ana, bo)
        await becomes(ana, "buzzes.at(-1)", 2)
        assert await ana.page.evaluate("notes") > 0
        await ana.in_room("Sound and vibration: on")
        await ana.page.reload()
        await ana.press("Room")
        await ana.shows("#sound", "off")
        await ana.press("Back to the table")
        for _ in range(3):
            await room.step(ana, bo)
        await ana.catch_up(room.table)
        assert await ana.page.evaluate("[buzzes, notes]") == [[], 0]


async def test_the_screen_stays_awake_only_at_the_table(new_tab, clock):
    ana = await new_tab()
    await ana.page.add_init_script(_COUNT_LOCKS)
    async with evening(clock) as room:
        await ana.join(room.link, ANA)
        await becomes(ana, "locks", 1)
        await ana.in_room("Leave the table")
        await becomes(ana, "locks", 0)


async def test_a_lock_that_was_refused_is_asked_for_again_at_a_touch(new_tab, clock):
    ana = await new_tab()
    await ana.page.add_init_script(_LOCKS_ONLY_AT_A_TOUCH)
    async with evening(clock) as room:
        await ana.join(room.link, ANA)
        await becomes(ana, "refusals", 1)
        await ana.press("Rules")
        await ana.press("Chat")
        assert await ana.page.evaluate("[refusals, locks]") == [1, 1]


async def test_the_chats_field_stays_above_a_keyboard_that_covers_the_page(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link, ANA)
        await ana.press("Chat")
        await ana.page.evaluate("""() => {
            Object.defineProperty(visualViewport, "height", { value: 340 });
            visualViewport.dispatchEvent(new Event("resize"));
        }""")
        field = await ana.page.get_by_label("Message").bounding_box()
        assert field["y"] + field["height"] <= 340


async def test_chat_survives_a_reload_and_stays_at_its_table(new_tab, clock):
    ana = await new_tab()
    async with evening(clock, is_open=True) as room:
        await ana.join(room.link, ANA)
        room.server.first.say(Chat(BO, "Shall we play for the washing-up?"))
        await ana.press("Chat")
        await ana.shows("#lines", "washing-up")
        await ana.page.get_by_label("Message").fill("Only if")
        await ana.page.reload()
        await ana.press("Chat")
        await ana.shows("#lines", f"{BO} Shall we play")
        await expect(ana.page.get_by_label("Message")).to_have_value("Only if")
        other = await Friend.join(room.server, BO, new=True, code="")
        await ana.in_room("Leave the table")
        await ana.page.get_by_label("Table code").fill(other.welcome["code"])
        await ana.press("Join again")
        await ana.press("Chat")
        await expect(ana.page.get_by_label("Message")).to_have_value("")
        await expect(ana.page.locator("#lines")).to_be_empty()

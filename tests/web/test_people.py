"""The room knows the person behind a page, whatever becomes of their seat."""

import pytest
from playwright.async_api import expect

from cardgames.net.room.people import HOLD_SECONDS
from tests.support.browser import give_name
from tests.support.net import until
from tests.support.served_evening import evening

pytestmark = pytest.mark.asyncio(loop_scope="session")


def names(room):
    return [person.name for person in room.server.first.view().people]


async def wander_off(room, tab):
    guests = len(room.server.first.guests)
    await tab.page.goto("about:blank")
    await until(lambda: len(room.server.first.guests) < guests)


async def test_a_new_name_is_still_ones_own(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link)
        await room.terminal("Bo")
        await ana.press("Room")
        await ana.page.get_by_label("New name").fill("Bo")
        await ana.press("Rename")
        await expect(ana.page.locator("#roll li", has_text="you · host")).to_contain_text("Bo 2")
        await ana.in_room("Leave the table")
        await ana.press("Leave the game")
        await expect(ana.page.get_by_label("Your name")).to_have_value("Bo 2")


async def test_leaving_keeps_the_token_until_it_is_asked_for(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link)
        await room.terminal()
        await ana.shows("#status", "Your turn")
        token = ana.welcome["token"]
        await ana.in_room("Leave the table")
        await ana.press("Leave the game")
        await ana.page.reload()
        await expect(ana.page.locator("#enter")).to_be_enabled()
        await expect(ana.page.locator("#invited")).to_contain_text("Table")
        await ana.press("Take a seat")
        await expect(ana.page.locator("#app")).to_be_visible()
        assert (ana.hellos, ana.welcome["name"], ana.welcome["token"]) == (2, "Ana", token)


async def test_another_name_at_the_door_renames_the_same_person(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link)
        token = ana.welcome["token"]
        await ana.in_room("Leave the table")
        await give_name(ana.page, "Anabel")
        await expect(ana.page.locator(".chairs li", has_text="you")).to_contain_text("Anabel")
        assert (names(room), ana.welcome["token"]) == (["Anabel"], token)


async def test_someone_removed_while_away_is_told_and_does_not_sit(new_tab, clock):
    ana, bo = await new_tab(), await new_tab()
    async with evening(clock, "crazy-eights") as room:
        await ana.join(room.link)
        await bo.join(room.link, "Bo")
        await wander_off(room, bo)
        await ana.press("Room")
        await ana.choose("Remove from the room", "Bo")
        await ana.press("Remove")
        await until(lambda: "Bo" not in names(room))
        await bo.page.goto(room.link)
        await bo.shows("#trouble", "removed")
        await bo.shows("#enter", "Join again")
        assert "Bo" not in names(room)


async def test_what_was_missed_stays_until_it_is_read(new_tab, clock):
    ana = await new_tab()
    async with evening(clock, "casino") as room:
        await ana.page.clock.install()
        await ana.join(room.link)
        bo = await room.terminal()
        await wander_off(room, ana)
        clock.advance(HOLD_SECONDS + 1)
        await bo.catch_up(room.table)
        await room.heard(bo.play(next(action for action in bo.scene.actions if action.amount)))
        clock.advance(31)
        await ana.page.goto(room.link)
        await expect(ana.page.locator("#note")).to_be_visible()
        await ana.page.clock.fast_forward(60_000)
        await ana.shows("#note", ana.welcome["note"])
        await ana.press("OK")
        await expect(ana.page.locator("#note")).to_be_hidden()


async def test_the_host_stops_a_game_and_the_others_are_told(new_tab, clock):
    ana, bo = await new_tab(), await new_tab()
    async with evening(clock, "crazy-eights") as room:
        await ana.join(room.link)
        await bo.join(room.link, "Bo")
        await ana.shows("#status", "Your turn")
        await room.step(ana, bo)
        await ana.pick("Snap")
        await ana.press("Stop and play now")
        await bo.shows("#title", "Snap")
        await bo.shows("#note", "stopped")


async def test_a_lock_is_seen_inside_and_offers_no_line_outside(new_tab, clock):
    ana, bo, cy = await new_tab(), await new_tab(), await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link)
        await bo.join(room.link, "Bo")
        await ana.in_room("Lock the room")
        await bo.press("Room")
        await bo.shows("#roll", "The room is locked")
        await cy.knock(room.link, "Cy")
        await cy.shows("#enter", "Try again")
        await ana.in_room("Unlock the room")
        await ana.shows("#lock", "Lock the room")
        await cy.press("Watch")
        await cy.shows("#watching-note", "You are watching")


async def test_a_latecomer_to_a_race_watches_from_the_line(new_tab, clock):
    ana, cy = await new_tab(), await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link)
        await ana.pick("Snap", Seats="3")
        await ana.press("Play it next")
        await ana.shows("#title", "Snap")
        await room.terminal()
        await ana.in_room("Start for everyone")
        await until(lambda: room.table.in_play)
        await cy.knock(room.link, "Cy")
        await cy.shows("#trouble", "under way")
        await cy.press("Watch and join the line")
        await cy.shows("#watching-note", "number 1 in line")


async def test_chat_is_shown_as_it_was_typed(new_tab, clock):
    ana, line = await new_tab(), "\u2764\ufe0f \U0001fa77 1\ufe0f\u20e3"
    async with evening(clock) as room:
        await ana.join(room.link)
        await ana.press("Chat")
        await ana.page.get_by_label("Message").fill(line)
        await ana.press("Send")
        await expect(ana.page.locator("#lines .own bdi").last).to_have_text(line)

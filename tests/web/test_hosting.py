"""Running the evening from a phone."""

import re

import pytest
import segno
from playwright.async_api import expect

from cardgames.games import GAMES
from cardgames.net.server.catalogue import listings
from tests.support.browser import LAPTOP, NARROW, PHONE, SIDEWAYS
from tests.support.chromium import HOME_NETWORK
from tests.support.net import until
from tests.support.served_evening import evening

pytestmark = pytest.mark.asyncio(loop_scope="session")
LISTINGS = {listing.title: listing for listing in listings(GAMES)}
MOVED_BY_NOTICES = """async button => {
    const { flash } = await import("./notices.js"), top = () => button.getBoundingClientRect().top;
    return ["glimpse", "toast"].map(notice => {
        flash(notice, "Good game!");
        const shown = top();
        flash(notice);
        return shown - top();
    });
}"""
MOVED_AS_A_TOAST_ENDS = """async button => {
    const { flash } = await import("./notices.js"), top = () => button.getBoundingClientRect().top;
    const real = setTimeout;
    let end;
    setTimeout = callback => void (end = callback);
    flash("toast", "It is not your turn.");
    setTimeout = real;
    const shown = top();
    end();
    return shown - top();
}"""


def last_asked(tab):
    return next(message for message in reversed(tab.sent) if message["type"] == "next")


@pytest.mark.parametrize("game", LISTINGS)
async def test_one_person_alone_can_play_any_game_against_computers(new_tab, clock, game):
    ana = await new_tab()
    listing = LISTINGS[game]
    offered = [n for row in listing.options if row.name == "seats" for n, _ in row.values]
    seats = 3 if 3 in offered else 4
    async with evening(clock) as room:
        await ana.join(room.link)
        await ana.pick(game, **{"Seats": "3"} if 3 in offered else {})
        await ana.press("Play it next")
        await expect(ana.page.locator(".chairs li")).to_have_count(seats)
        await ana.press("Add computers")
        await until(lambda: len(room.table.computers) == seats - 1)
        while not room.table.in_play:
            await room.step(ana)
        await ana.catch_up(room.table)
        named = ana.page.locator("#others .name", has_text="Computer")
        marked = ana.page.locator("#others").get_by_role("img", name="computer")
        await expect(named.or_(marked).first).to_be_visible()
        assert last_asked(ana)["table"] == listing.table
        assert last_asked(ana)["options"].items() >= listing.given.items()


async def test_the_host_starts_without_waiting_for_an_empty_seat(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link)
        await ana.in_room("Start for everyone")
        await ana.shows("#status", "Your turn")


async def test_a_preset_sets_its_rows_and_a_refused_mix_can_be_mended(new_tab, clock):
    ana = await new_tab()
    casino = LISTINGS["Casino Blackjack"]
    [house] = casino.groups
    name, preset = list(house.presets.items())[-1]
    async with evening(clock) as room:
        await ana.join(room.link)
        await ana.pick(casino.title, **{house.label: name})
        await ana.touch("summary")
        await ana.choose("Seats", casino.options[0].values[-2][1])
        await ana.choose("Decks", "1")
        await ana.choose("Shuffle after", "5% of the shoe")
        await expect(ana.page.get_by_role("combobox", name=house.label)).to_have_value("Custom")
        await ana.press("Play it next")
        await ana.shows("#toast", "seats")
        await ana.choose("Seats", "2")
        await ana.press("Play it next")
        await ana.shows("#title", "Casino")
        changed = {"seats": 2, "turn_seconds": 30, "coach": False, "decks": 1, "penetration": 5}
        assert last_asked(ana)["options"] == preset | changed


async def test_the_form_offers_a_seat_to_everyone_and_a_game_can_wait_its_turn(new_tab, clock):
    ana, cy = await new_tab(), await new_tab()
    async with evening(clock, "crazy-eights") as room:
        await ana.join(room.link)
        await room.terminal()
        await ana.shows("#status", "Your turn")
        await cy.knock(room.link, "Cy")
        await cy.press("Watch and join the line")
        await cy.shows("#watching-note", "number 1 in line")
        await room.step(ana)
        await ana.pick("Snap")
        await ana.press("After this game")
        await cy.shows("#next", "Next: Snap")
        assert last_asked(ana)["options"]["seats"] == 3


async def test_the_host_is_shown_the_line_and_seats_it_at_the_same_game(new_tab, clock):
    ana, cy = await new_tab(NARROW), await new_tab(NARROW)
    async with evening(clock) as room:
        await ana.join(room.link)
        bo = await room.terminal()
        await cy.knock(room.link, "Cy")
        await cy.press("Watch and join the line")
        for _ in room.steps():
            await room.step(ana, bo)
        await ana.shows("#line", "Cy is waiting for a seat.")
        await cy.shows("#watching-note", "Ask the host for a seat.")
        await expect(cy.page.locator("#watching-note")).to_be_in_viewport(ratio=1)
        assert await ana.layout_faults() == []
        await ana.pick("Slapjack")  # A look at another game, which is thought better of.
        await ana.touch("#close")
        await ana.press("Add seats")
        await expect(ana.page.locator("#game")).to_have_value(re.compile("Showdown"))
        await ana.press("Play it next")
        await cy.shows("#mine", "Cy")
        await expect(ana.page.locator("#line")).to_be_hidden()


async def test_no_seats_are_offered_at_a_game_that_can_have_no_more(new_tab, clock):
    ana, cy = await new_tab(NARROW), await new_tab(NARROW)
    async with evening(clock, "hearts") as room:
        await ana.join(room.link)
        others = [await room.terminal(name) for name in ("Bo", "Di", "Ed")]
        await cy.knock(room.link, "Cy")
        await cy.press("Watch and join the line")
        for _ in room.steps():
            await room.step(ana, *others)
        await ana.shows("#line", "Cy is waiting for a seat.")
        await ana.shows("#line button", "Change game")
        assert await ana.layout_faults() == []


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS])
async def test_a_toast_that_ends_moves_no_button_until_the_next_touch(new_tab, clock, size):
    ana = await new_tab(size)
    async with evening(clock) as room:
        await ana.join(room.link)
        await ana.shows("#lobby", "Add computers")
        assert await ana.page.locator("#lobby .fill").evaluate(MOVED_AS_A_TOAST_ENDS) == 0
        await expect(ana.page.locator("#toast")).to_be_hidden()
        await ana.press("Room")
        await expect(ana.page.locator("#toast")).to_be_empty()
        assert await ana.page.locator("#lock").evaluate(MOVED_AS_A_TOAST_ENDS) == 0


async def test_a_passing_notice_does_not_move_the_hosts_form_from_under_a_finger(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link)
        await ana.pick("Slapjack")
        assert (await ana.page.locator("#game").evaluate(MOVED_BY_NOTICES))[0] == 0
        assert await ana.page.locator("#play-next").evaluate(MOVED_BY_NOTICES) == [0, 0]


async def test_only_the_host_has_the_buttons_and_they_pass_on(new_tab, clock):
    ana, bo = await new_tab(), await new_tab()
    async with evening(clock, "crazy-eights") as room:
        await ana.join(room.link)
        await bo.join(room.link, "Bo")
        await bo.press("Room")
        await bo.shows("#roll", "Ana is the host")
        await expect(bo.page.locator(".hosts:visible")).to_have_count(0)
        await ana.in_room("Leave the table")
        await ana.press("Leave the game")
        await bo.shows("#people", "Bo is the host")
        await bo.shows("#note", "You are now the host.")
        await bo.shows("#lock", "Lock the room")


async def test_someone_removed_stays_at_the_door(new_tab, clock):
    ana, bo = await new_tab(), await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link)
        await bo.join(room.link, "Bo")
        await ana.press("Room")
        await expect(ana.page.locator("#remove")).to_be_disabled()
        await ana.choose("Remove from the room", "Bo")
        await ana.press("Remove")
        await bo.shows("#trouble", "removed you")
        await bo.page.reload()
        await expect(bo.page.locator("#enter")).to_be_enabled()
        await expect(bo.page.locator("#invited")).to_contain_text("Table")
        assert bo.hellos == 1


async def test_the_qr_code_is_of_the_address_that_this_phone_reached(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link)
        await ana.press("Invite")
        await ana.shows("#link", room.link)
        await expect(ana.page.locator("#qr")).to_be_visible()
        drawn = re.findall(r"M(\d+) (\d+)", await ana.page.locator("#qr path").get_attribute("d"))
        rows = enumerate(segno.make_qr(room.link, error="L").matrix)
        assert drawn == [(f"{x}", f"{y}") for y, row in rows for x, dark in enumerate(row) if dark]


async def test_a_link_that_no_friend_could_open_says_so(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link.replace(HOME_NETWORK, "127.0.0.1"))
        await ana.press("Invite")
        await ana.shows("#private", "only on this computer")
        await expect(ana.page.locator("#qr")).to_be_hidden()


async def test_keys_in_a_form_make_no_move(new_tab, clock):
    ana = await new_tab(LAPTOP)
    async with evening(clock) as room:
        await ana.join(room.link)
        await room.terminal()
        await ana.shows("#status", "Your turn")
        await ana.press("Room")
        await ana.page.get_by_label("New name").press_sequentially("Josh")
        await expect(ana.page.get_by_label("New name")).to_have_value("Josh")
        await ana.in_room("Change game")
        await ana.page.locator("#game").press("s")
        await ana.page.keyboard.press("Escape")
        await room.heard(ana.page.keyboard.press("h"))
        await ana.has_made("hit")


@pytest.mark.parametrize("sizes", [(NARROW, SIDEWAYS), (LAPTOP,)], ids=["phone", "laptop"])
async def test_the_hosts_forms_fit_a_finger_and_the_screen(new_tab, clock, sizes):
    ana = await new_tab(sizes[0])
    async with evening(clock) as room:
        await ana.join(room.link, "W" * 16)
        await ana.shows("#lobby", "Add computers")
        faults = {"lobby": await ana.layout_faults(sizes)}
        await room.terminal("M" * 16)
        await ana.press("Room")
        await ana.choose("Remove from the room", "M" * 16)
        faults["room"] = await ana.layout_faults(sizes)
        await ana.in_room("Invite")
        faults["invitation"] = await ana.layout_faults(sizes)
        await ana.pick("Casino Blackjack")
        await ana.touch("summary")
        faults["form"] = await ana.layout_faults(sizes)
        assert {part: found for part, found in faults.items() if found} == {}


async def test_a_crowded_lobby_keeps_its_buttons_and_its_status_in_sight(new_tab, clock):
    ana = await new_tab(NARROW)
    async with evening(clock) as room:
        await ana.join(room.link)
        await ana.pick("Casino Blackjack")
        await ana.press("Play it next")
        await ana.shows("#title", "Casino")
        for part in ("#lobby .fill", "#status"):
            await expect(ana.page.locator(part)).to_be_in_viewport(ratio=1)


async def test_a_note_gives_its_room_back_once_its_reader_plays(new_tab, clock):
    ana = await new_tab(NARROW)
    async with evening(clock, "crazy-eights") as room:
        await ana.join(room.link)
        await room.terminal()
        await ana.shows("#status", "Your turn")
        await ana.pick("Snap")
        await ana.press("Stop and play now")
        await ana.shows("#note", "stopped the game of Crazy Eights")
        await ana.touch("#moves .gold:enabled >> nth=0")
        await until(lambda: ana.moves)
        assert await ana.page.locator("#note").is_hidden()


async def test_the_form_for_the_next_game_closes_when_the_hosting_passes_on(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link)
        await room.terminal()
        await ana.pick("Snap")
        members = room.server.first.members
        members.host = members.called("Bo")
        room.server.first.note_change()
        await expect(ana.page.locator("#picker")).to_be_hidden()

"""Being away, the host's form and the line, as a phone shows them."""

import pytest
from playwright.async_api import expect

from cardgames.engine.money import CHIP
from cardgames.net.room.people import HOLD_SECONDS
from tests.support.browser import LAPTOP, NARROW
from tests.support.net import until
from tests.support.served_evening import evening

pytestmark = pytest.mark.asyncio(loop_scope="session")
LONG_HANDS = "2H 9C 3H TC 4H JC 5H QC 6H KC 9H AC TH KD 7C 2D 3D 4D"


def is_away(room, name="Ana"):
    return room.server.first.view().person(name).away


async def wait_in_line(room, tab, name="Cy"):
    await tab.knock(room.link, name)
    await tab.press("Watch and join the line")
    await tab.shows("#watching-note", "in line")


async def test_a_hidden_page_is_away_until_it_is_shown(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link)
        await ana.hide()
        await until(lambda: is_away(room))
        await ana.hide(False)
        await until(lambda: not is_away(room))
        assert (ana.moves, "room" in ana.sent[0]) == ([], False)


async def test_a_page_that_loads_hidden_arrives_as_away(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link)
        await ana.page.add_init_script(
            'Object.defineProperty(document, "hidden", { value: true, configurable: true })'
        )
        await ana.page.reload()
        await ana.shows("#lobby", "away")
        assert ana.last("hello")["away"] is True
        await ana.hide(False)
        await until(lambda: not is_away(room))


async def test_someone_whose_turns_ran_out_is_told_and_any_touch_is_enough(new_tab, clock):
    ana = await new_tab(NARROW)
    async with evening(clock, "crazy-eights", LONG_HANDS) as room:
        await ana.join(room.link)
        bo = await room.terminal()
        await ana.shows("#status", "Your turn")
        while not is_away(room):
            if room.scene(1).seats[0].to_move:
                clock.advance(31)
            else:
                await room.step(ana, bo)
        await ana.shows("#away", "the computer plays for you")
        await ana.touch("header")
        await expect(ana.page.locator("#away")).to_be_empty()
        assert not is_away(room)


async def test_everyone_is_told_who_hosts(new_tab, clock):
    ana, bo = await new_tab(), await new_tab()
    async with evening(clock, "crazy-eights") as room:
        await ana.join(room.link)
        await bo.join(room.link, "Bo")
        await ana.press("Room")
        await ana.page.get_by_label("New name").fill("Ann")
        await ana.press("Rename")
        await bo.press("Room")
        await bo.shows("#roll", "Ann is the host")
        assert await bo.page.locator("#note").is_hidden()
        await ana.hide()
        await until(lambda: is_away(room, "Ann"))
        clock.advance(HOLD_SECONDS + 1)
        await bo.shows("#note", "You are standing in as host while Ann is away.")
        await expect(bo.page.locator("#unwanted option", has_text="Ann")).to_have_count(0)
        await ana.hide(False)
        await bo.shows("#note", "Ann is the host again.")
        await ana.shows("#note", "You are the host again.")


@pytest.mark.parametrize(
    ("table", "rules", "title"),
    [
        ("crazy-eights", {"first_to": 50, "turn_seconds": 45}, "Crazy Eights"),
        ("casino", {"bankroll": 200 * CHIP, "decks": 2, "max_bet": 123}, "Casino Blackjack"),
        ("ratscrew", {"slaps": "none", "first_to": 7}, "Beggar-My-Neighbour"),
        ("ratscrew", {"slaps": "doubles"}, "Ratscrew"),
    ],
)
async def test_the_form_opens_on_this_tables_own_rules(new_tab, clock, table, rules, title):
    ana = await new_tab()
    async with evening(clock, table, rules=rules) as room:
        own = room.server.first.view().options
        await ana.join(room.link)
        await ana.in_room("Change game")
        await expect(ana.page.locator("#game")).to_have_value(title)
        await ana.choose("Seats", "3")
        await ana.press("Play it next")
        await until(lambda: room.table.seats == 3)
        assert ana.last("next")["options"] == room.server.first.view().options == own | {"seats": 3}


async def test_the_form_has_the_timer_and_names_whoever_would_have_no_seat(new_tab, clock):
    ana = await new_tab(NARROW)
    async with evening(clock, "casino", rules={"seats": 6, "turn_seconds": 60}) as room:
        await ana.join(room.link)
        await ana.pick("Snap")
        for name in ("Bo", "Cy", "Di", "Ed"):
            await room.terminal(name)
        await expect(ana.page.get_by_role("combobox", name="Seats")).to_have_value("5")
        await ana.shows("#game", "Snap · 2\u20136 seats")
        await ana.choose("Seats", "3")
        await ana.shows("#left-out", "Di and Ed would have no seat.")
        await ana.choose("Game", "Hearts · 4 seats")
        await expect(ana.page.locator("#left-out")).to_have_text("Ed would have no seat.")
        timer = ana.page.get_by_role("combobox", name="Time for a turn")
        await expect(timer).to_have_value("1 minute")
        await ana.choose("Time for a turn", "20 s")
        await ana.press("Play it next")
        await until(lambda: room.server.first.view().options["turn_seconds"] == 20)


async def test_a_queued_game_can_be_cancelled(new_tab, clock):
    ana = await new_tab()
    async with evening(clock, "crazy-eights") as room:
        await ana.join(room.link)
        await room.terminal()
        await ana.pick("Snap")
        await ana.press("After this game")
        await ana.shows("#next", "Next: Snap")
        await ana.in_room("Cancel the next game")
        await expect(ana.page.locator("#next")).to_be_empty()


@pytest.mark.parametrize(("table", "words"), [("casino", "Cy is waiting"), ("snap", "In line: Cy")])
async def test_the_host_sees_the_line_in_the_lobby_and_in_play(new_tab, clock, table, words):
    ana, cy = await new_tab(NARROW), await new_tab()
    async with evening(clock, table) as room:
        await ana.join(room.link)
        await room.terminal()
        await wait_in_line(room, cy)
        await ana.shows("#line", words)
        assert await ana.layout_faults() == []


async def test_someone_left_alone_is_offered_computers(new_tab, clock):
    ana = await new_tab(NARROW)
    async with evening(clock, "snap") as room:
        await ana.join(room.link)
        bo = await room.terminal()
        await room.step(ana, bo)
        await bo.client.close()
        await ana.touch("#alone >> text=Add computers")
        await until(lambda: room.table.computers)
        await expect(ana.page.locator("#alone")).to_be_hidden()


async def test_a_seat_is_given_up_in_mid_game(new_tab, clock):
    ana = await new_tab()
    async with evening(clock, "crazy-eights") as room:
        await ana.join(room.link)
        await room.terminal()
        await ana.shows("#status", "Your turn")
        await ana.in_room("Give up my seat")
        await ana.press("Leave the game")
        await ana.press("Back to the table")
        await ana.shows("#watching-note", "You are watching")
        await ana.shows("#others", "Computer")


@pytest.mark.parametrize("table", ["hearts", "crazy-eights"])
async def test_a_newcomer_in_mid_hand_is_told_when_they_will_play(new_tab, clock, table):
    ana, cy = await new_tab(), await new_tab(NARROW)
    async with evening(clock, table) as room:
        await ana.join(room.link)
        await ana.press("Add computers")
        await until(lambda: room.table.in_play)
        await cy.join(room.link, "Cy")
        await cy.shows("#watching-note", "You play from the next deal.")
        await expect(cy.page.locator("#watching-note")).to_be_in_viewport(ratio=1)
        await cy.shows_cards(*room.faces(None))


async def test_someone_who_has_left_can_be_removed_and_locked_out(new_tab, clock):
    ana = await new_tab(NARROW)
    async with evening(clock, "casino") as room:
        await ana.join(room.link)
        await (await room.terminal()).client.close()
        await until(lambda: room.server.first.view().absent)
        await ana.press("Room")
        await ana.choose("Remove from the room", "Bo")
        await ana.press("Remove")
        await ana.shows("#keep-out", "Bo could come back")
        assert await ana.layout_faults() == []
        await ana.press("Lock it")
        await ana.shows("#roll", "The room is locked")
        assert room.server.first.view().absent == []


async def test_a_locked_room_is_known_by_its_goodbye_whatever_the_words(new_tab, clock):
    ana = await new_tab()
    goodbye = '{"type": "goodbye", "cause": "full", "reason": "Not now.", "locked": true}'
    await ana.page.route_web_socket("**", lambda s: s.on_message(lambda _: s.send(goodbye)))
    async with evening(clock) as room:
        await ana.knock(room.link)
        await ana.shows("#enter", "Try again")


async def test_vibration_is_offered_only_where_there_is_one(new_tab, clock):
    iphone, laptop = await new_tab(), await new_tab(LAPTOP)
    await iphone.page.add_init_script("delete Navigator.prototype.vibrate")
    async with evening(clock) as room:
        for tab in (iphone, laptop):
            await tab.join(room.link)
            await tab.in_room("Sound: on")

"""What a small phone keeps in sight, with long names."""

import pytest
from playwright.async_api import expect

from cardgames.engine.money import CHIP
from cardgames.net.protocol import Chat
from cardgames.net.room.people import HOLD_SECONDS
from cardgames.table.messages import Request
from cardgames.ui.look import themes
from tests.support.browser import PHONE
from tests.support.net import Bot, until
from tests.support.served_evening import CODE, evening
from tests.support.sweeps import first_unless_slow

pytestmark = pytest.mark.asyncio(loop_scope="session")
SMALL = PHONE | {"viewport": {"width": 320, "height": 568}}
SIDEWAYS = PHONE | {"viewport": {"width": 568, "height": 320}}
BOTH_WAYS = SMALL, SIDEWAYS
NO_TIMERS = "setTimeout = () => 0"  # A passing notice stays for as long as it is looked at.
LEE, LIM, ALI, SARA = "Christopher Lee", "Christopher Lim", "علی رضایی", "שרה"
FIVE = (LIM, "Bartholomew Hart", "Anastasia Romano", "Roberta", "Maximilian Jones")
RICH = {"seats": 1, "bankroll": 500_000 * CHIP, "max_bet": 90_000}
CUT_OFF = """() => [...document.querySelectorAll("#felt, #others, .name, .plate, #moves button")]
    .filter(p => p.scrollWidth > p.clientWidth + 1 || p.scrollHeight > p.clientHeight + 2)
    .map(p => p.id || p.textContent)"""
_END_BURST = "document.querySelector('.burst')?.setAttribute('hidden', '')"
_COVERED = """() => [...document.querySelectorAll(".plate, #centre .card, #status")].filter(p => {
    const [a, b] = [p, document.querySelector("#glimpse")].map(e => e.getBoundingClientRect());
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}).map(p => p.textContent)"""


async def sit(tab, room, *others):
    await tab.join(room.link, LEE)
    terminals = [await room.terminal(name) for name in others]
    await until(lambda: len(room.table.players) == len(others) + 1)
    return terminals


def play(room, *moves, seat=1, **details):
    for move in moves:
        room.table.request(seat, Request(move, room.table.state, **details))
        room.clock.advance(0.5)


async def sees(tab, selector, text):
    """All of it is on the screen, with no scrolling."""
    part = tab.page.locator(selector, has_text=text)
    await expect(part).to_be_in_viewport(ratio=0.99)


async def test_a_race_keeps_its_winner_and_times_as_play_goes_on(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock, "snap", "5H 5S 2C 9D", {"first_to": 3}) as room:
        await sit(lee, room, LIM)
        for seat in (1, 2):
            play(room, "place", seat=seat)
        card = room.scene(1).race.card
        for seat, ms in ((2, 480), (1, 495)):
            room.table.request(seat, Request("snap", room.table.state, card=card, ms=ms))
        clock.advance(2)
        play(room, "place", seat=2)
        await lee.shows_cards(*room.faces(1))
        await sees(lee, "#result", f"{LIM} took 2 cards")
        for figure in room.scene(1).result.figures:
            await sees(lee, "#mine .plate" if figure.seat == 1 else "#others .plate", figure.text)
        await sees(lee, "#facts", "Snap two of a kind")
        await expect(lee.page.locator("#felt")).not_to_contain_text("ping", ignore_case=True)


async def test_a_loser_sees_the_points_and_who_is_awaited_after_a_reload(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock, "crazy-eights") as room:
        lim = await room.terminal(LIM)
        await lee.join(room.link, LEE)
        for _ in room.steps():
            await room.step(lim, lee)
        await lee.page.reload()
        await sees(lee, "#status", f"{LIM} wins")
        await sees(lee, "#result", "points")
        await expect(lee.page.locator("#result")).not_to_contain_text("wins")
        await lee.press("Play again")
        await sees(lee, "#awaited:has(#timer)", f"Waiting for {LIM}")


async def test_a_lost_turn_is_told_until_the_next_move_and_the_stock_draws(new_tab, clock):
    lee = await new_tab(SMALL)
    cards = "2H 9C 3H TC 4H JC 5H QC 6H KC 9H AC TH KD 7C 2D 3D 4D"
    async with evening(clock, "crazy-eights", cards) as room:
        (lim,) = await sit(lee, room, LIM)
        clock.advance(31)
        while not room.scene(1).seats[0].to_move:
            await room.step(lee, lim)
        await lee.catch_up(room.table)
        await sees(lee, "#recap", "You ran out of time. You drew")
        await room.heard(lee.touch('[data-place="stock"] .card'))
        await expect(lee.page.locator("#recap")).to_be_hidden()
        await lee.has_made("draw")


async def test_a_named_suit_is_large_and_in_its_colour(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock, "crazy-eights") as room:
        await sit(lee, room, LIM)
        play(room, "8S:D")
        await sees(lee, "[data-suit] b", "Diamonds")
        pip = lee.page.locator("[data-suit] svg")
        await expect(pip).to_have_css("fill", "rgb(200, 30, 48)")
        assert (await pip.bounding_box())["width"] >= 24


async def test_one_touch_opens_the_last_fifty_sentences(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock, "casino", rules=RICH) as room:
        await sit(lee, room)
        for _ in range(12):
            play(room, "bet", amount=CHIP)
            clock.advance(3)
            while room.table.in_play:
                moves = room.table.update(1).view.round.moves
                play(room, "decline" if "decline" in moves else "stand")
        play(room, "bet", amount=77 * CHIP)
        await lee.press("Log")
        await sees(lee, "#log p", "You bet 77")
        await expect(lee.page.locator("#log p")).to_have_count(50)


async def test_insurance_has_the_tray_and_four_hands_match(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock, "casino", "8H 5C 8D AD 8S 8C 2C 3C 2D", RICH) as room:
        await sit(lee, room)
        play(room, "bet", amount=25_000 * CHIP)
        await expect(lee.page.locator("#moves button > span")).to_have_text(["Insure", "Decline"])
        async for _ in lee.at_each(BOTH_WAYS):
            await sees(lee, "#moves button", "12,500")
        play(room, "decline", "split", "split", "split", "hit", "hit")
        await lee.catch_up(room.table)
        cards = lee.page.locator("#mine .card")
        async for _ in lee.at_each(BOTH_WAYS):
            boxes = [await card.bounding_box() for card in await cards.all()]
            assert len(boxes) == 7
            assert len({(round(box["y"]), round(box["width"])) for box in boxes}) == 1
            await sees(lee, ".deciding .caption", "15")
            assert await lee.page.evaluate(CUT_OFF) == []
        in_line = await Bot.hello(room.server, code=CODE, watch=True)  # Or no timer would run.
        await in_line.send(type="sit")
        await lee.shows("#line", "Bot")
        clock.advance(62)
        async for _ in lee.at_each(BOTH_WAYS):
            await sees(lee, "#recap", "Hand 2")
        assert (await lee.page.locator("#recap").inner_text()).count("ran out of time") == 1


async def test_a_three_way_tie_fits_with_its_names_in_order(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(
        clock, cards="TC TD TH 2C 5C 9D 9S 9H 3D KC 2D KD", rules={"seats": 4}
    ) as room:
        await sit(lee, room, ALI, SARA, "W" * 16)
        for seat in (1, 2, 3, 4):
            play(room, "stand", seat=seat)
        clock.advance(5)
        play(room, "ready")
        async for _ in lee.at_each(BOTH_WAYS):
            await sees(lee, "#status", "share the win")
            await sees(lee, "#facts", "Dealer's wins 0")
            await sees(lee, "#waiting", f"for {ALI}, {SARA} and")
            ali, sara = [
                await b.bounding_box() for b in await lee.page.locator("#waiting bdi").all()
            ]
            assert ali["x"] < sara["x"]
            assert await lee.page.evaluate(CUT_OFF) == []


async def test_a_person_has_one_colour_on_every_device(new_tab, clock):
    lee, lim = await new_tab(), await new_tab()
    async with evening(clock, rules={"seats": 3}) as room:
        await room.terminal("Roberta")
        await lee.join(room.link, LEE)
        await lee.page.evaluate("import('./dom.js').then(dom => dom.avatar('Someone who left'))")
        await lim.join(room.link, LIM)
        colours = set()
        for tab in (lee, lim):
            await tab.press("Room")
            disc = tab.page.locator("#roll li", has_text=LIM).locator(".avatar")
            colours.add(await disc.evaluate("disc => disc.style.getPropertyValue('--colour')"))
        assert len(colours) == 1


async def test_a_toast_covers_no_heading(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock) as room:
        await sit(lee, room, LIM)
        await lee.press("Room")
        await lee.page.get_by_label("New name").fill("W" * 40)
        await lee.press("Rename")
        await expect(lee.page.locator("#toast")).not_to_be_empty()
        toast, head = [await lee.page.locator(p).bounding_box() for p in ("#toast", "#panel-head")]
        assert toast["y"] + toast["height"] <= head["y"]


async def test_names_that_start_alike_are_shown_whole_in_the_lobby(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock, "snap", rules={"seats": 3}) as room:
        await sit(lee, room, LIM)
        await sees(lee, "#lobby .name", LIM)
        assert await lee.page.evaluate(CUT_OFF) == []


async def test_a_leaver_is_named_and_a_slow_link_hides_nothing(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock, "snap", "2C 9D 5H", {"seats": 3}) as room:
        _, roberta = await sit(lee, room, LIM, "Roberta")
        play(room, "place")
        await roberta.client.close()
        await until(lambda: len(room.table.players) == 2)
        room.table.note_ping(2, 2000)
        room.table.note_ping = lambda *_: None  # Or the real ping would replace it.
        play(room, "place", seat=2)
        await sees(lee, "#warning", f"{LIM}'s ping")
        await sees(lee, "#recap", "Roberta has left")
        await sees(lee, "#story", "9 of Diamonds")


async def test_a_pile_that_was_lost_while_away_is_told_on_coming_back(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock, "snap", "5H 5S 2C 9D", {"first_to": 3}) as room:
        await sit(lee, room, LIM)
        play(room, "place")
        await lee.page.goto("about:blank")
        await until(lambda: not room.table.players[1].connected)
        clock.advance(31)
        play(room, "resume", "place", seat=2)
        play(room, "snap", seat=2, card=room.scene(2).race.card, ms=400)
        clock.advance(2)
        await lee.page.goto(room.link)
        await sees(lee, "#result", f"{LIM} took 2 cards")
        await sees(lee, "#recap", LIM)


async def test_a_rematch_says_that_it_needs_a_new_player(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock, "snap") as room:
        (lim,) = await sit(lee, room, LIM)
        await lim.client.close()
        await until(lambda: len(room.table.players) == 1)
        await lee.press("Play again")
        await sees(lee, "#waiting", "Waiting for a new player")


async def test_a_long_break_forfeits_nothing(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock, "snap") as room:
        await sit(lee, room, LIM)
        play(room, "place")
        await lee.page.goto("about:blank")
        await until(lambda: not room.table.players[1].connected)
        clock.advance(HOLD_SECONDS + 1)
        await lee.page.goto(room.link)
        await lee.press("Play on")
        await lee.shows_cards("2C")


@pytest.mark.parametrize("first_to_bet", [1, 2], ids=["playing", "sitting out"])
async def test_six_seats_are_all_in_sight(new_tab, clock, first_to_bet):
    lee = await new_tab(SMALL)
    async with evening(clock, "casino", "2C 3C 4C 5C 6C 7C 8C 2D 3D 4D 5D", {"seats": 6}) as room:
        await sit(lee, room, *FIVE)
        for seat in range(first_to_bet, 7):
            play(room, "bet", seat=seat, amount=25 * CHIP)
        if first_to_bet > 1:
            await lee.catch_up(room.table)
            await sees(lee, "#others", "Bet 25")
            await expect(lee.page.locator("#felt")).not_to_contain_text("0 cards")
            clock.advance(31)
            async for _ in lee.at_each(BOTH_WAYS):
                await sees(lee, "#recap", "You sat")
        await lee.catch_up(room.table)
        async for _ in lee.at_each(BOTH_WAYS):
            assert await lee.page.evaluate(CUT_OFF) == []


@pytest.mark.parametrize(
    "game", first_unless_slow(["crazy-eights", "snap", "ratscrew", "showdown"])
)
async def test_six_friends_play_and_are_all_in_sight(new_tab, clock, game):
    lee = await new_tab(SMALL)
    async with evening(clock, game, "2C 9D 3C 4D 5H 5S", {"seats": 6}) as room:
        friends = await sit(lee, room, *FIVE)
        for _ in range(8):
            await room.step(lee, *friends)
            await lee.catch_up(room.table)
            await lee.page.evaluate(_END_BURST)  # Its points pass the rail.
            async for _ in lee.at_each(BOTH_WAYS):
                assert await lee.page.evaluate(CUT_OFF) == []
        assert await lee.layout_faults(BOTH_WAYS) == []


async def test_a_burst_goes_by_itself(new_tab, clock):
    lee = await new_tab(SMALL)
    await lee.page.clock.pause_at(0)
    async with evening(clock, "snap", "5H 5S", {"first_to": 3}) as room:
        await sit(lee, room, LIM)
        for seat in (1, 2):
            play(room, "place", seat=seat)
        play(room, "snap", card=room.scene(1).race.card, ms=400)
        await expect(lee.page.locator(".burst")).to_be_visible()
        await lee.page.clock.run_for(3000)
        assert await lee.page.locator(".burst").is_hidden()


async def test_each_seat_has_the_colour_that_a_terminal_gives_it(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock, "casino", rules={"seats": 6}) as room:
        await sit(lee, room, *FIVE)
        dark = themes()[0].variables
        for part in ("#lobby", "#felt .plate"):
            discs = lee.page.locator(f"{part} .avatar:not(:empty)")
            await expect(discs).to_have_count(6)
            shown = await discs.evaluate_all(
                "all => all.map(d => [d.dataset.name, d.style.getPropertyValue('--colour')])"
            )
            assert dict(shown) == {p.name: dark[f"seat-{p.seat}"] for p in room.table.seated}


@pytest.mark.parametrize(("game", "seats"), [("snap", 2), ("snap", 4), ("crazy-eights", 4)])
async def test_a_line_of_chat_covers_no_name_and_no_pile(new_tab, clock, game, seats):
    lee = await new_tab(SMALL)
    await lee.page.add_init_script(NO_TIMERS)
    async with evening(clock, game, rules={"seats": seats}) as room:
        await sit(lee, room, *FIVE[: seats - 1])
        await room.step(lee)
        room.server.first.say(Chat(LIM, "Shall we play for the washing-up?"))
        async for _ in lee.at_each(BOTH_WAYS):
            await sees(lee, "#glimpse", "Shall we")
            assert await lee.page.evaluate(_COVERED) == []


async def test_the_story_does_not_say_again_whose_turn_it_is(new_tab, clock):
    lee = await new_tab()
    async with evening(clock, "casino", rules={"seats": 1}) as room:
        await sit(lee, room)
        play(room, "bet", amount=10 * CHIP)
        await sees(lee, "#status", "Your turn")
        assert "Your turn" not in await lee.page.locator("#story").text_content()


async def test_a_short_lobby_shows_who_is_there_before_its_heading(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock, "casino", rules={"seats": 6}) as room:
        await sit(lee, room, LIM)
        await lee.shows(".chairs", LIM)
        await expect(lee.page.locator("#lobby h2")).to_be_hidden(timeout=1000)
        await sees(lee, ".chairs li", LIM)

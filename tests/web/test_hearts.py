"""Hearts on a phone, with long names."""

from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest
from playwright.async_api import expect

from cardgames.table.messages import Request
from tests.support.browser import LAPTOP, PHONE
from tests.support.net import until
from tests.support.served_evening import evening
from tests.web.test_looks import CUT_OFF, FIVE, LEE, NO_TIMERS, SIDEWAYS, SMALL, sees

pytestmark = pytest.mark.asyncio(loop_scope="session")
TALL = PHONE | {"viewport": {"width": 390, "height": 844}}
PHONES = SMALL, TALL, SIDEWAYS
SHUFFLED, A_SUIT_EACH = "2D", None
CHOSEN = "#mine [aria-pressed=true]"
# The cards that have no patch of 36 by 30 px to themselves.
_HARD_TO_HIT = """() => [...document.querySelectorAll("#mine .card")].filter(card => {
    const { x, y } = card.getBoundingClientRect();
    const at = (dx, dy) => document.elementFromPoint(x + dx, y + dy)?.closest(".card");
    return [[2, 4], [38, 4], [2, 34], [38, 34], [20, 20]].some(spot => at(...spot) !== card);
}).map(card => card.dataset.face)"""
_MARKS = """() => Object.fromEntries([...document.querySelectorAll("#mine .card")]
    .map(card => [card.dataset.face, getComputedStyle(card, "::after").content])
    .filter(([, mark]) => mark !== "none").map(([face, mark]) => [face, JSON.parse(mark)]))"""
_OVERFLOW = "felt => felt.scrollHeight - felt.clientHeight"
_BROKEN_WORDS = """cells => cells.flatMap(({ firstChild: text }) => [...text.data.matchAll(/\\w+/g)]
    .filter(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return range.getClientRects().length > 1;
    }).map(([word]) => word))"""
# The cards whose corner pip has another card over its lower part.
_HIDDEN_SUITS = """cards => cards.filter(card => {
    const { x, y, width, height } = card.querySelector(".brief path").getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height * 0.7).closest(".card") !== card;
}).map(card => card.dataset.face)"""
_MARK_OVER_FACE = """card => {
    const { top, height, translate } = getComputedStyle(card, "::after");
    const foot = [top, height, translate.split(" ")[1] ?? 0].reduce((y, n) => y + parseFloat(n), 0);
    return card.getBoundingClientRect().top + foot - card.firstChild.getBoundingClientRect().top;
}"""


@asynccontextmanager
async def hearts(tab, clock, cards=SHUFFLED, first=(), **rules):
    """The tab has the seat after those who come `first`."""
    async with evening(clock, "hearts", cards, {"hints": True, "delay_ms": 600} | rules) as room:
        for name in first:
            await room.terminal(name)
        await tab.join(room.link, LEE)
        for name in FIVE[len(first) : 3]:
            await room.terminal(name)
        await until(lambda: room.table.in_play)
        clock.advance(2)
        await tab.catch_up(room.table)
        yield room


def view(room, seat=1):
    return room.table.update(seat).view


def move(room, seat):
    room.table.request(seat, Request(view(room, seat).game.moves[-1], room.table.state))


def play_until(room, condition):
    """The page is sent it all at once, since drawing each card of a hand takes seconds."""
    with patch.object(room.table, "_publish"):
        while not condition(now := view(room)):
            move(room, now.to_move[0]) if now.to_move else room.clock.ring_next()
    room.table._publish()


def hand(room):
    return [card.code for card in view(room).game.hand]


def card(code):
    return f'[data-card="{code}"]'


async def has_chosen(tab, *codes):
    await expect(tab.page.locator(CHOSEN)).to_have_count(len(codes))
    for code in codes:
        await expect(tab.page.locator(f"{CHOSEN}{card(code)} > svg")).to_have_css(
            "background-color", "rgb(255, 233, 163)"
        )


async def test_three_of_thirteen_are_passed_and_three_come_marked(new_tab, clock):
    lee = await new_tab(SMALL)
    async with hearts(lee, clock, passing="left") as room:
        three = hand(room)[::6]
        async for _ in lee.at_each(PHONES):
            await sees(lee, "#facts", "Pick three cards")
            assert await lee.page.evaluate(_HARD_TO_HIT) == []
        await lee.touch(card(three[0]))
        await expect(lee.page.get_by_role("button", name="Pass 1 of 3")).to_be_disabled()
        for seat, code in ((2, three[1]), (3, three[2])):
            move(room, seat)
            await lee.catch_up(room.table)
            await lee.touch(card(code))
        await has_chosen(lee, *three)
        async for _ in lee.at_each(PHONES):
            await sees(lee, "#moves button", "Pass")
        await room.heard(lee.press("Pass 3 of 3 chosen"))
        await lee.has_made("+".join(three))
        play_until(room, lambda now: now.game.received and now.to_move == (1,))
        await lee.catch_up(room.table)
        assert await lee.page.evaluate(_MARKS) == {c.code: "new" for c in view(room).game.received}
        async for _ in lee.at_each(PHONES):
            assert await lee.page.evaluate(_HARD_TO_HIT) == []
        await has_chosen(lee)


async def test_a_double_tap_chooses_once_and_quick_taps_choose_several(new_tab, clock):
    lee = await new_tab(SMALL)
    async with hearts(lee, clock, passing="left") as room:
        first, second, third, fourth = hand(room)[:4]
        await lee.touch(card(first))
        for code in (first, second):
            await lee.hurry(100)
            await lee.touch(card(code))
        await has_chosen(lee, first, second)
        for code in (third, fourth, third):
            await lee.touch(card(code))
        await has_chosen(lee, second, fourth)


async def test_the_keyboard_passes_and_opens_a_sheet(new_tab, clock):
    lee = await new_tab(LAPTOP)
    async with hearts(lee, clock, passing="left") as room:
        three = hand(room)[:3]
        for key in ["ArrowRight", "Space"] * 3:
            await lee.page.keyboard.press(key)
        await room.heard(lee.page.keyboard.press("Enter"))
        await lee.has_made("+".join(three))
        await lee.page.keyboard.press("s")
        await lee.shows("#sheet", "Total")


async def test_a_hint_chooses_the_pass(new_tab, clock):
    lee = await new_tab(SMALL)
    async with hearts(lee, clock, passing="left") as room:
        await room.heard(lee.press("Hint"))
        await sees(lee, "#advice", "Try the")
        best = view(room).advice.costs[0].move.split("+")
        await has_chosen(lee, *best)
        await lee.touch(card(best[0]))
        move(room, 2)
        await lee.catch_up(room.table)
        await has_chosen(lee, *best[1:])


async def test_an_illegal_card_is_dimmed_and_refused_with_the_reason(new_tab, clock):
    lee = await new_tab(SMALL)
    async with hearts(lee, clock) as room:
        play_until(room, lambda now: now.to_move == (1,))
        await lee.catch_up(room.table)
        illegal = next(code for code in hand(room) if code not in view(room).game.moves)
        await expect(lee.page.locator(f"{card(illegal)} > svg")).not_to_have_css("filter", "none")
        target = lee.page.locator(card(illegal))
        await target.tap(position={"x": 20, "y": 20}, force=True)
        await sees(lee, "#toast", "Clubs")
        assert illegal in hand(room)


async def test_a_trick_lies_by_seat_and_says_who_takes_it(new_tab, clock):
    lee = await new_tab(SMALL)
    async with hearts(lee, clock, first=FIVE[:1]) as room:
        play_until(room, lambda now: now.game.trick.is_full)
        await lee.catch_up(room.table)
        trick = view(room).game.trick
        async for _ in lee.at_each(PHONES):
            at = {
                s: await lee.page.locator(f'[data-face="{c.code}"]').bounding_box()
                for s, c in trick.plays
            }
            assert at[3]["x"] < at[4]["x"] == at[2]["x"] < at[1]["x"]
            assert at[4]["y"] < at[3]["y"] < at[2]["y"]
            await expect(lee.page.locator("#others .name")).to_have_text([*FIVE[1:3], FIVE[0]])
            await sees(lee, f'[data-place="trick {trick.taker}"] .caption', "take")
        play_until(room, lambda now: now.game.last_trick.cards)
        await lee.press("Last trick")
        async for _ in lee.at_each(PHONES):
            await sees(lee, "#sheet td", "took it")
            for played in trick.cards:
                await expect(
                    lee.page.locator("#sheet").get_by_label(str(played))
                ).to_be_in_viewport()


async def test_the_queen_and_the_moon_have_their_moments(new_tab, clock):
    lee = await new_tab(SMALL)
    await lee.page.add_init_script(NO_TIMERS)
    async with hearts(lee, clock, A_SUIT_EACH, first_to=100, delay_ms=5000) as room:
        async for _ in lee.at_each(PHONES):
            await sees(lee, "#facts", "Hearts unbroken")
        play_until(room, lambda now: now.game.points[0] >= 13 and now.game.trick.is_full)
        async for _ in lee.at_each(PHONES):
            await sees(lee, "#banner", "You take the Queen!")
            await sees(lee, "#facts", "Hearts broken")
            await sees(lee, "#mine .caption", f"This hand {view(room).game.points[0]}")
        play_until(room, lambda now: now.waiting)
        async for _ in lee.at_each(PHONES):
            await sees(lee, "#banner", "You shoot the moon!")
        await lee.press("Scores")
        await expect(lee.page.locator("#sheet tr").last).to_have_text("Total0262626")
        assert await lee.layout_faults(PHONES) == []


async def test_a_review_puts_a_mistake_back_on_the_table(new_tab, clock):
    lee = await new_tab(SMALL)
    async with hearts(lee, clock, passing="left", first_to=100) as room:
        await room.heard(lee.press("Hint"))  # After this pass, playing high goes badly.
        await room.heard(lee.press("Pass 3 of 3 chosen"))
        play_until(room, lambda now: now.waiting)
        await room.heard(lee.press("Review"))
        await room.heard(lee.press("Next mistake"))
        await lee.shows("#advice", "was better by about")
        await lee.shows_cards(*room.faces(1))
        others = lee.page.locator("#others .card[data-face]")
        await expect(others).to_have_count(sum(map(len, view(room).advice.hands[1:])))
        marks = await lee.page.evaluate(_MARKS)
        assert marks[view(room).advice.costs[0].move] == "best"
        assert any(mark.startswith("+") or mark == "good" for mark in marks.values())
        async for _ in lee.at_each(PHONES):
            await sees(lee, "#advice", "was better by about")
            assert await lee.page.evaluate(_HARD_TO_HIT) == []
            assert await lee.page.locator("#felt").evaluate(_OVERFLOW) <= 1


async def test_a_decided_hand_says_why_it_plays_itself(new_tab, clock):
    lee = await new_tab(SMALL)
    async with hearts(lee, clock, A_SUIT_EACH):
        async for _ in lee.at_each(PHONES):
            await sees(lee, "#advice", "You take the rest, however anyone plays.")
        await expect(lee.page.locator("#mine button")).to_have_count(0)


async def test_the_host_sets_the_level_and_allows_hints_but_has_no_seats_to_choose(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock) as room:
        await lee.join(room.link, LEE)
        await lee.pick("Hearts", **{"Computer's level": "Easy", "Hints allowed": "Yes"})
        await expect(lee.page.get_by_role("combobox", name="Seats")).to_have_count(0)
        await lee.press("Play it next")
        await expect(lee.page.locator(".chairs li")).to_have_count(4)
        await lee.press("Add computers")
        await sees(lee, "#moves button", "Hint")
        assert room.table.setup.level == "easy"


async def test_the_lengths_of_a_game_are_in_order_and_none_is_called_a_race(new_tab, clock):
    lee = await new_tab(SMALL)
    async with hearts(lee, clock, first_to=50):
        await lee.shows("#subtitle", "ends at 50")
        await lee.pick("Hearts")
        lengths = lee.page.get_by_role("combobox", name="The game ends").locator("option")
        await expect(lengths).to_contain_text(["one hand", "50", "100", "200"])


async def test_a_watcher_sees_each_card_on_its_players_side(new_tab, clock):
    lee, ana = await new_tab(SMALL), await new_tab(SMALL)
    async with hearts(lee, clock) as room:
        await ana.knock(room.link)
        await ana.press("Watch and join the line")
        play_until(room, lambda now: now.game.trick.is_full)
        await ana.catch_up(room.table)
        await expect(ana.page.locator("#others .name")).to_have_text([LEE, *FIVE[:2]])
        await ana.shows_cards(*room.faces(None))
        async for _ in ana.at_each(PHONES):
            await sees(ana, "#mine .name", FIVE[2])
            assert await ana.page.locator("#felt").evaluate(_OVERFLOW) <= 1


async def test_the_score_sheet_keeps_names_whole(new_tab, clock):
    lee = await new_tab(SMALL)
    async with hearts(lee, clock, first_to=100) as room:
        play_until(room, lambda now: now.waiting)
        await lee.catch_up(room.table)
        await lee.press("Scores")
        await sees(lee, "#sheet td", "Hand 1")
        assert (
            await lee.page.locator("#sheet th:not(:first-child)").evaluate_all(_BROKEN_WORDS) == []
        )
        assert await lee.layout_faults() == []


async def test_no_score_is_cut_off_after_a_second_hand(new_tab, clock):
    lee = await new_tab(SMALL)
    async with hearts(lee, clock, first_to=100) as room:
        play_until(room, lambda now: now.waiting)
        for seat in (1, 2, 3, 4):
            room.table.request(seat, Request("ready", room.table.state))
        play_until(room, lambda now: now.waiting)
        await sees(lee, "#status", "Hand 2 is over")
        assert await lee.page.evaluate(CUT_OFF) == []


async def test_a_long_notice_leaves_the_whole_hand_in_sight(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock, "hearts", SHUFFLED, {"passing": "left"}) as room:
        await lee.join(room.link, LEE)
        *_, leaver = [await room.terminal(name) for name in FIVE[:3]]
        await until(lambda: room.table.in_play)
        await leaver.client.close()
        await until(lambda: room.table.computers)
        await room.terminal(FIVE[4])
        await sees(lee, "#line", FIVE[4])
        await sees(lee, "#recap", FIVE[2])
        assert await lee.page.locator("#felt").evaluate(_OVERFLOW) <= 1


async def test_neither_a_raised_card_nor_a_mark_hides_what_a_card_is(new_tab, clock):
    lee = await new_tab(SMALL)
    async with hearts(lee, clock, passing="left") as room:
        await room.heard(lee.press("Hint"))
        await sees(lee, "#advice", "Try the")
        assert await lee.page.locator(f"{CHOSEN}:not(.near)").first.evaluate(_MARK_OVER_FACE) <= 4
        await lee.touch(card(hand(room)[-2]))
        assert await lee.page.locator("#mine .card").evaluate_all(_HIDDEN_SUITS) == []


async def test_choices_have_their_heading_and_the_usual_one_has_the_focus(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock, "crazy-eights") as room:
        await lee.join(room.link, LEE)
        await room.terminal()
        await sees(lee, "#centre .caption", "or any")
        await lee.touch(card("8S"))
        await expect(lee.page.get_by_role("group", name="Name a suit")).to_be_visible()
        await expect(lee.page.get_by_role("button", name="Clubs", exact=True)).to_be_focused()


async def test_a_button_with_choices_offers_them_and_sends_the_one_chosen(new_tab, clock):
    """No game has one yet, but a scene may."""
    lee = await new_tab(SMALL)
    async with hearts(lee, clock):
        choices = [{"label": n, "key": n, "move": f"bid {n}", "words": []} for n in "12"]
        bid = {"label": "Bid", "key": "b", "move": "bid", "card": None, "choices": choices}
        action = lee.scene["actions"][0] | bid | {"enabled": True, "asks": "How many?"}
        await lee.page.evaluate("async a => (await import('./tray.js')).drawTray([a])", action)
        await lee.press("Bid")
        await expect(lee.page.get_by_role("group", name="How many?")).to_be_visible()
        await lee.press("2")
        await lee.has_made("bid 2")

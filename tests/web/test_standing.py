"""What a glance at a phone tells: what each card is, who is ahead, and who has won."""

import pytest
from playwright.async_api import expect

from tests.support.browser import NARROW
from tests.support.served_evening import evening
from tests.web.test_hearts import A_SUIT_EACH, PHONES, SHUFFLED, TALL, hearts, play_until, view
from tests.web.test_looks import CUT_OFF, FIVE, LEE, SIDEWAYS, SMALL, sees, sit

pytestmark = pytest.mark.asyncio(loop_scope="session")
# The cards on which a pip comes near the index, of the 100 units that a card is wide.
_CROWDED_INDEXES = """async () => {
    const { newCard } = await import("./cards.js");
    return [..."23456789T"].flatMap(rank => [..."CDHS"].map(suit => rank + suit)).filter(code => {
        const card = document.body.appendChild(newCard(code));
        card.style.setProperty("--width", "100px");
        const parts = [...card.querySelectorAll(".full > :not(g)")];
        const boxes = parts.map(part => part.getBoundingClientRect());
        const index = Math.max(...boxes.splice(-2).map(box => box.right));
        return boxes.some(pip => pip.left < index + 5);
    });
}"""
_MARKS_ON_A_RANK = """cards => cards.filter(card => {
    const { top, height } = getComputedStyle(card, "::after");
    const y = card.getBoundingClientRect().top + parseFloat(top);
    const face = card.firstChild.getBoundingClientRect();
    return y + parseFloat(height) > face.top + 0.5 && y < face.top + face.height * 0.65;
}).map(card => card.dataset.face)"""
_DRAW_FELT = "async scene => (await import('./felt.js')).drawFelt(scene)"


async def test_pips_keep_clear_of_the_index(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock) as room:
        await lee.join(room.link)
        assert await lee.page.evaluate(_CROWDED_INDEXES) == []


async def test_a_hint_covers_no_rank_and_the_trick_says_who_is_winning(new_tab, clock):
    lee = await new_tab(SMALL)
    async with hearts(lee, clock) as room:
        play_until(room, lambda now: now.to_move == (1,) and now.game.trick.cards)
        await lee.catch_up(room.table)
        await room.heard(lee.press("Hint"))
        await sees(lee, "#advice", "Try the")
        marked, taker = lee.page.locator("[data-mark]"), view(room).game.trick.taker
        assert await marked.count()
        async for _ in lee.at_each(PHONES):
            assert await marked.evaluate_all(_MARKS_ON_A_RANK) == []
            await sees(lee, f'.deciding[data-place="trick {taker}"] .caption', "winning")


async def test_many_backs_leave_the_room_to_your_own_hand(new_tab, clock):
    lee = await new_tab(TALL)
    async with evening(clock, "crazy-eights", SHUFFLED, {"seats": 6}) as room:
        await sit(lee, room, *FIVE)
        await lee.shows_cards(*room.faces(1))
        async for _ in lee.at_each([TALL, SIDEWAYS]):
            felt, others = [await lee.page.locator(p).bounding_box() for p in ("#felt", "#others")]
            assert others["height"] < felt["height"] * 0.3
            tops = await lee.page.locator("#mine .card").evaluate_all(
                "cards => cards.map(card => card.getBoundingClientRect().top)"
            )
            assert len(set(tops)) == 1


async def test_after_a_moon_the_others_show_their_points_and_the_shooter_is_ahead(new_tab, clock):
    lee = await new_tab(SMALL)
    async with hearts(lee, clock, A_SUIT_EACH, first_to=100) as room:
        ahead = lee.page.locator(".name", has=lee.page.get_by_role("img", name="ahead"))
        await expect(ahead).to_have_count(0)
        play_until(room, lambda now: now.waiting)
        await expect(ahead).to_have_text([LEE])
        await expect(lee.page.locator("#others .caption")).to_contain_text(["This hand 26"] * 3)
        await expect(lee.page.locator("#mine")).not_to_contain_text("This hand")


async def test_a_computer_is_marked_unless_its_name_says_so(new_tab, clock):
    lee = await new_tab(SMALL)
    async with hearts(lee, clock):
        for seat, name in zip(lee.scene["seats"][1:], ("Wren", "Computer"), strict=False):
            seat |= {"name": name, "computer": True}
        await lee.page.evaluate(_DRAW_FELT, lee.scene)
        marked = lee.page.locator(".name", has=lee.page.get_by_role("img", name="computer"))
        await expect(marked).to_have_text(["Wren"])


async def test_a_game_ends_on_its_ranking(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock, "crazy-eights", SHUFFLED, {"seats": 6}) as room:
        await sit(lee, room, *FIVE)
        play_until(room, lambda now: now.winners)
        by_cards_left = sorted(zip(view(room).game.held, range(6), (LEE, *FIVE), strict=True))
        names = [name for *_, name in by_cards_left]
        await expect(lee.page.locator(".ranking .name")).to_have_text(names)
        await expect(lee.page.locator(".ranking .leader .name")).to_have_text(names[:1])
        async for _ in lee.at_each(PHONES):
            await sees(lee, ".ranking li:last-child", f"{by_cards_left[-1][0]} cards left")
            assert await lee.page.evaluate(CUT_OFF) == []


async def test_a_review_takes_the_place_of_the_ranking(new_tab, clock):
    lee = await new_tab(SMALL)
    async with hearts(lee, clock, passing="left") as room:
        await room.heard(lee.press("Hint"))  # After this pass, playing high goes badly.
        await room.heard(lee.press("Pass 3 of 3 chosen"))
        play_until(room, lambda now: now.winners)
        await expect(lee.page.locator(".ranking li")).to_have_count(4)
        await room.heard(lee.press("Review"))
        await room.heard(lee.press("Next mistake"))
        await expect(lee.page.locator("#mine [data-mark=best]").first).to_be_visible()
        await expect(lee.page.locator(".ranking")).to_have_count(0)


@pytest.mark.parametrize("table", ["snap", "showdown", "crazy-eights"])
async def test_only_those_who_have_won_show_their_wins(new_tab, clock, table):
    lee = await new_tab(SMALL)
    async with evening(clock, table) as room:
        await lee.join(room.link)
        bo, felt = await room.terminal(), lee.page.locator("#felt")
        for _ in room.steps():
            await room.step(lee, bo)
            await lee.catch_up(room.table)
            assert "0 wins" not in await felt.inner_text()
        assert room.scene(1).seats[0].score in ("1 win", "1 pile")


async def test_a_lead_that_most_of_the_table_shares_has_no_crown(new_tab, clock):
    lee = await new_tab(SMALL)
    async with evening(clock, "crazy-eights", SHUFFLED, {"seats": 6}) as room:
        await sit(lee, room, *FIVE)
        await lee.catch_up(room.table)
        for leaders, crowns in [(1, 1), (3, 3), (4, 0)]:
            for number, seat in enumerate(lee.scene["seats"]):
                seat["rank"] = 1 if number < leaders else leaders + 1
            await lee.page.evaluate(_DRAW_FELT, lee.scene)
            assert await lee.page.locator("#felt .badge.ahead").count() == crowns


async def test_a_small_phone_shows_all_six_friends_in_the_lobby(new_tab, clock):
    lee = await new_tab(NARROW)
    async with evening(clock, "casino", rules={"seats": 6}) as room:
        await sit(lee, room, *FIVE)
        await lee.catch_up(room.table)
        await expect(lee.page.locator(".chairs .avatar").nth(5)).to_be_in_viewport(timeout=2000)

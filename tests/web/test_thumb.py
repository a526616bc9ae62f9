"""Double taps and late ones, on a quick link and on a slow one."""

import asyncio
from contextlib import nullcontext

import pytest
from playwright.async_api import expect

from cardgames.engine.money import CHIP
from tests.support.browser import NEXT_FRAME
from tests.support.net import PATIENCE, until
from tests.support.served_evening import SHORT_GAMES, evening

pytestmark = pytest.mark.asyncio(loop_scope="session")
on_both_links = pytest.mark.parametrize("is_slow", [False, True], ids=["quick", "slow"])
ANA, BO = "Anastasia Romano", "Bartholomew Hart"
HIT, PAUSE = '[data-move="hit"]', '[data-move="pause"]'
LOW_CARDS = "2C TD 9H 3C 9D 8S 2H 2D 2S 3H"
_HOLD_THE_WELCOME = """() => {
    let held = [];
    WebSocket = class extends WebSocket {
        set onmessage(hear) {
            super.onmessage = hear && (event => held ? held.push(() => hear(event)) : hear(event));
        }
    };
    window.deliver = () => {
        for (const hear of held) hear();
        held = null;
    };
}"""


async def seconds_later(tab, room):
    await tab.is_answered()
    room.clock.advance(3)
    await tab.catch_up(room.table)


class Thumb:
    """It stays over one spot. Its times are the page's, which a busy machine cannot alter."""

    @classmethod
    async def over(cls, tab, selector, across=0.5):
        target = tab.page.locator(selector)
        await target.wait_for()
        await tab.page.evaluate(NEXT_FRAME)
        thumb, box = cls(), await target.bounding_box()
        thumb.tab = tab
        thumb.spot = box["x"] + box["width"] * across, box["y"] + box["height"] / 2
        return thumb

    async def tap(self, after_ms=None):
        await self.tab.hurry(after_ms)
        await self.tab.page.touchscreen.tap(*self.spot)

    async def tap_twice(self, is_slow=False, gap_ms=300):
        """On a slow link, the second comes before the answer to the first."""
        async with self.tab.lagging() if is_slow else nullcontext():
            await self.tap()
            if not is_slow:
                await self.tab.is_answered()
            await self.tap(gap_ms)


@on_both_links
async def test_a_double_tap_is_one_hit_and_the_next_hit_counts(new_tab, clock, is_slow):
    ana = await new_tab()
    async with evening(clock, cards=LOW_CARDS) as room:
        await ana.join(room.link, ANA)
        await room.terminal(BO)
        thumb, cards = await Thumb.over(ana, f"{HIT}:enabled"), ana.page.locator("#mine .card")
        await thumb.tap_twice(is_slow)
        await ana.is_answered()
        await expect(cards).to_have_count(3)
        await ana.has_made("hit")
        await thumb.tap(60)
        await seconds_later(ana, room)
        await expect(cards).to_have_count(4)


@pytest.mark.parametrize("lag_ms", [0, 400], ids=["quick", "slow"])
async def test_a_double_tap_on_a_fresh_bankroll_places_no_bet(new_tab, clock, lag_ms, monkeypatch):
    one_losing_bet = "TC AD 7H KD", {"bankroll": 10 * CHIP, "seats": 1}
    monkeypatch.setitem(SHORT_GAMES, "casino", one_losing_bet)
    ana = await new_tab()
    async with evening(clock, "casino") as room:
        await ana.join(room.link, ANA)
        await room.heard(ana.press("Bet"))
        await seconds_later(ana, room)
        where_bet_will_be = await Thumb.over(ana, '[data-move="rebuy"]:enabled', across=0.9)
        async with ana.lagging():
            await where_bet_will_be.tap()
            await ana.wait(lag_ms)
        await ana.shows('[data-move="bet"]:enabled', "Bet")
        await where_bet_will_be.tap(200)
        await seconds_later(ana, room)
        await ana.has_made("bet", "rebuy")


async def test_a_second_knock_takes_no_second_seat(new_tab, clock):
    ana = await new_tab()
    async with evening(clock, "casino") as room:
        await ana.page.goto(room.link)
        await ana.page.get_by_label("Your name").fill(ANA)
        thumb = await Thumb.over(ana, "#enter:enabled")
        await ana.page.evaluate(_HOLD_THE_WELCOME)
        await thumb.tap()
        await until(lambda: ana.welcome)
        await thumb.tap(600)
        await ana.page.evaluate("deliver()")
        await ana.shows("#lobby", ANA)
        assert ([player.name for player in room.table.people], ana.hellos) == ([ANA], 1)


@on_both_links
async def test_a_double_tap_on_pause_leaves_the_game_paused(new_tab, clock, is_slow):
    ana = await new_tab()
    async with evening(clock, "snap") as room:
        await ana.join(room.link, ANA)
        await room.terminal(BO)
        await (await Thumb.over(ana, PAUSE)).tap_twice(is_slow)
        await seconds_later(ana, room)
        await ana.shows("#moves", "Play on")
        await ana.has_made("pause")


async def test_a_double_tap_joins_the_line_once(new_tab, clock):
    cy = await new_tab()
    async with evening(clock) as room:
        for name in (ANA, BO):
            await room.terminal(name)
        await cy.page.goto(room.link)
        await cy.page.get_by_label("Your name").fill("Cyril Montgomery")
        await cy.press("Watch")
        await cy.shows("#sit", "Join the line")
        await (await Thumb.over(cy, "#sit")).tap_twice()
        await seconds_later(cy, room)
        await cy.shows("#watching-note", "number 1 in line")
        assert "stand" not in [message["type"] for message in cy.sent]


async def test_a_late_snap_does_not_play_again(new_tab, clock):
    ana = await new_tab()
    async with evening(clock, "snap", "5H 5S") as room:
        await ana.join(room.link, ANA)
        bo = await room.terminal(BO)
        thumb = await Thumb.over(ana, ".timed")
        for _ in range(2):
            await room.step(ana, bo)
        await bo.catch_up(room.table)
        await room.heard(bo.play(next(action for action in bo.scene.actions if action.timed)))
        clock.advance(2)
        await ana.shows("#moves", "Play again")
        await thumb.tap(600)
        await seconds_later(ana, room)
        await ana.shows("#status", BO)
        await ana.shows('[data-move="ready"]:enabled', "Play again")
        assert "ready" not in ana.moves
        await thumb.tap()
        await until(lambda: "ready" in ana.moves)


@pytest.mark.parametrize("aim", ["#centre .card >> nth=-1", ".timed"], ids=["pile", "button"])
@pytest.mark.parametrize("first_to", [3, 1], ids=["mid-game", "last race"])
async def test_the_slower_player_is_shown_their_time(new_tab, clock, aim, first_to):
    ana = await new_tab()
    async with evening(clock, "snap", "5H 5S", {"first_to": first_to}) as room:
        await ana.join(room.link, ANA)
        bo = await room.terminal(BO)
        for _ in range(2):
            await room.step(ana, bo)
        await ana.catch_up(room.table)
        thumb = await Thumb.over(ana, aim)
        await bo.catch_up(room.table)
        await room.heard(bo.play(next(action for action in bo.scene.actions if action.timed)))
        await ana.shows_cards()
        await thumb.tap(600)
        await ana.shows("#mine .plate, .ranking .own", " ms")
        await ana.shows("#others .plate, .ranking .leader", " ms")
        await ana.has_made("place", "snap")
        await expect(ana.page.locator(".timed")).to_have_count(int(room.table.in_play))


@on_both_links
async def test_quick_taps_pay_a_debt(new_tab, clock, is_slow):
    ana, rules = await new_tab(), {"slaps": "none"}
    cards = "2C AD 3C 9D 4C 9H 5C 9S 6C"
    async with evening(clock, "ratscrew", cards, rules) as room:
        await ana.join(room.link, ANA)
        bo = await room.terminal(BO)
        for _ in range(2):
            await room.step(ana, bo)
        await ana.catch_up(room.table)
        thumb = await Thumb.over(ana, '[data-move="place"]:enabled')
        async with ana.lagging() if is_slow else nullcontext():
            await thumb.tap()
            for _ in range(2):
                await thumb.tap(100)
        async with asyncio.timeout(PATIENCE):
            while room.table.update(1).view.game.placed < 5:
                await ana.is_answered()
                clock.advance(0.1)
        await ana.has_made(*["place"] * 4)


async def test_a_snap_straight_after_placing_counts(new_tab, clock):
    ana = await new_tab()
    async with evening(clock, "slapjack", "JH") as room:
        await ana.join(room.link, ANA)
        await room.terminal(BO)
        place, snap = [await Thumb.over(ana, each) for each in ('[data-move="place"]', ".timed")]
        await place.tap()
        await ana.shows_cards("JH")
        await snap.tap(300)
        await ana.has_made("place", "snap")


async def test_a_bet_in_persian_digits_and_quick_steps(new_tab, clock):
    ana = await new_tab()
    async with evening(clock, "casino") as room:
        await ana.join(room.link, ANA)
        await ana.page.get_by_label("Amount").fill("\u06f2\u06f5")
        await (await Thumb.over(ana, "#more")).tap_twice(gap_ms=100)
        await expect(ana.page.get_by_label("Amount")).to_have_value("75")


@pytest.mark.parametrize(
    ("table", "parts"), [("snap", ["#centre", ".timed"]), ("casino", ["#less", "#more"])]
)
async def test_what_is_tapped_fast_does_not_zoom(new_tab, clock, table, parts):
    ana = await new_tab()
    async with evening(clock, table) as room:
        await ana.join(room.link, ANA)
        await room.terminal(BO)
        for part in parts:
            await expect(ana.page.locator(part)).to_have_css("touch-action", "none")


async def test_a_name_is_asked_for_before_sitting(new_tab, clock):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.knock(room.link, " ")
        await ana.shows("#trouble", "Type your name")
        await ana.shows("#name-row", "up to 16")
        assert ana.hellos == 0


@pytest.mark.parametrize("way_out", ["Leave the table", "Give up my seat"])
async def test_leaving_in_mid_game_asks_first(new_tab, clock, way_out):
    ana = await new_tab()
    async with evening(clock) as room:
        await ana.join(room.link, ANA)
        await room.terminal(BO)
        await ana.shows("#status", "Your turn")
        await ana.in_room(way_out)
        await ana.shows("#sure", "not over")
        await ana.press("Stay")
        await ana.in_room(way_out)
        assert not {"leave", "stand"} & {message["type"] for message in ana.sent}
        await ana.press("Leave the game")
        await until(lambda: {"leave", "stand"} & {message["type"] for message in ana.sent})

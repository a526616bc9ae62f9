"""Seeded random touches on the page, which hosts and changes the game, while a terminal plays."""

import asyncio
from collections import Counter
from contextlib import suppress
from itertools import cycle
from typing import NamedTuple

from playwright.async_api import expect

from cardgames.engine.errors import IllegalMove
from cardgames.games import GAMES
from cardgames.net.protocol import Chat, Fill, Next, Start
from cardgames.net.room.door import answer_host
from cardgames.net.server.catalogue import listings
from cardgames.table.messages import Command
from tests.support.browser import PHONE, SIDEWAYS
from tests.support.net import until
from tests.support.random_play import MOST_STEPS, legal_actions, pick, request_for
from tests.support.room_in_memory import short_game
from tests.support.served_evening import TABLES

_TYPED = ("7", "0", "-3", "1e9", "Good game!", "<b>x</b>", "שלום", "🂡" * 9, " ", "w" * 250)
_LINES_KEPT = 100
_STEPS_TO_FINISH = 100
_CHOSEN = '[data-card][aria-pressed="true"]'
# The page drops most touches that come sooner.
_UNHURRIED, _DOUBLE_TAP_MS, _HURRIED_MS = 0.6, 350, 50
_TARGETS = """() => [...document.querySelectorAll("button:enabled, input, #centre .card")]
    .flatMap(target => {
        const { left, top, width, height } = target.getBoundingClientRect();
        const [x, y] = [left + Math.min(12, width / 2), top + height / 2];
        if (!width || !target.contains(document.elementFromPoint(x, y))) return [];
        const part = target.closest("#door, #felt, #tray, #panel, #notices")?.id ?? "nav";
        return [{ x, y, part, id: target.id, types: target.matches("input:not(#code)") }];
    })"""
# A locator's `dispatch_event` would load Playwright's own script, and look like a leak.
_UNMUTE = "document.querySelector('#mute[aria-pressed=true]')?.click()"
# Left alone, a random finger would spend the evening in the panels and at the door.
_WEIGHTS = {"leave": 0.1, "seat": 0.3, "close": 3, "nav": 0.2, "felt": 2, "tray": 3}


class Memory(NamedTuple):
    heap_kib: float
    nodes: int
    listeners: int


class Toucher:
    """`seen` counts the touches by game and by part of the page, and what else was done."""

    def __init__(self, tab, evening, friend, chance):
        self.tab, self.page, self.chance, self.seen = tab, tab.page, chance, Counter()
        self._evening, self._room, self._friend = evening, evening.server.first, friend
        self._tables = cycle(TABLES)
        # So that the hosting comes back to the page whenever it leaves and returns.
        self._room.members.called(friend.client.name).guest.hello.can_host = False

    async def burst(self, touches, reloads, table=None):
        """At the next game, or at `table`. Afterwards the page must still be able to play."""
        await self._change_game(table or next(self._tables), self.chance.choice([2, 3, 4]))
        if self._room.table.game == "hearts":  # A random finger seldom gets three cards passed.
            await self._pass_cards()
        for _ in range(touches):
            await self._touch()
            await self._meanwhile(reloads)
        await self._check_not_stuck()

    async def _touch(self):
        size, targets = self.page.viewport_size, await self.page.evaluate(_TARGETS)
        if targets and self.chance.random() < 0.85:
            weights = [_WEIGHTS.get(t["id"], _WEIGHTS.get(t["part"], 1)) for t in targets]
            (target,) = self.chance.choices(targets, weights)
        else:
            x, y = (self.chance.randrange(size[side]) for side in ("width", "height"))
            target = {"x": x, "y": y, "part": "anywhere", "types": False}
        await self.tab.hurry(_DOUBLE_TAP_MS if self.chance.random() < _UNHURRIED else _HURRIED_MS)
        await self.page.touchscreen.tap(target["x"], target["y"])
        if target["types"]:
            await self.page.keyboard.press("ControlOrMeta+a")
            await self.page.keyboard.insert_text(self.chance.choice(_TYPED))
        way_up = "upright" if size == PHONE["viewport"] else "sideways"
        self.seen.update([f"at {self._room.title}", f"on {target['part']}", f"held {way_up}"])

    async def _meanwhile(self, reloads):
        self._evening.clock.advance(0.3)
        if self.chance.random() < 0.6:
            self._move_for(self._friend.client.seats)
        roll = self.chance.random()
        if roll < 0.04:
            self._room.say(Chat("Bo", self.chance.choice(_TYPED[:-2])))
        elif roll < 0.07:
            await self.turn_round()
        elif roll < 0.1:
            with suppress(IllegalMove):
                answer_host(self._room, self.chance.choice([Fill(), Start()]))
        elif roll < 0.13 and reloads:
            await self.reload()

    async def turn_round(self):
        upright = self.page.viewport_size == PHONE["viewport"]
        await self.page.set_viewport_size((SIDEWAYS if upright else PHONE)["viewport"])

    async def reload(self):
        await self.page.reload()
        self.seen["reloads"] += 1

    def _move_for(self, seats):
        for seat in seats:
            if seat in self._room.table.players:
                scene = self._evening.scene(seat)
                if action := pick(scene, self.chance):
                    with suppress(IllegalMove):
                        self._room.table.request(seat, request_for(action, scene, self.chance))

    async def _change_game(self, name, seats):
        """The game in play is first played out, for the page too, or stopped if it is long."""
        old = self._room.table
        await self._ask_for(Next(name, short_game(name, seats)))
        for step in range(MOST_STEPS):
            if step == _STEPS_TO_FINISH and self._room.table is old:
                answer_host(self._room, Next(name, short_game(name, seats), now=True))
            if self._room.table is not old:
                return await self.tab.catch_up(self._room.table)
            if step % 10 == 0:  # Or the page would fall ever further behind.
                await self.tab.catch_up(old)
            if old.in_play:
                self._move_for([player.seat for player in old.people])
            self._evening.clock.advance(0.5)
            await asyncio.sleep(0.005)
        raise AssertionError("The game does not end.")

    async def _ask_for(self, game):
        """Through the host's form, unless the page has come back as a watcher and cannot host."""
        await self._come_to_the_table()
        room = self._room
        if room.view().host != self.tab.welcome["name"]:
            answer_host(room, game)
            return
        listing = next(each for each in listings(GAMES) if each.table == game.table)
        rows = {
            row.label: words
            for row in listing.options
            for value, words in row.values
            if len(row.values) > 1 and value == game.options.get(row.name)
        }
        table, asked = room.table, room.upcoming.asked
        await self.tab.pick(listing.title, **rows)
        await self.tab.touch("#play-next")
        await until(lambda: room.table is not table or room.upcoming.asked is not asked)
        self.seen["games chosen on the page"] += 1

    async def _pass_cards(self):
        with suppress(IllegalMove):
            answer_host(self._room, Start())
        await self._check_not_stuck()

    async def _come_to_the_table(self):
        await self.page.locator("#invited:visible", has_text="…").wait_for(state="detached")
        while await self.page.locator("#door").is_visible():
            if await self.page.locator("#name").is_visible():
                await self.page.locator("#name").fill("Ana")
            await self.tab.touch("#enter")
            await self.page.locator("#app:visible, #trouble:not(:empty):visible").wait_for()
        if await self.page.locator("#panel").is_visible():
            await self.tab.touch("#close")
        if await self.page.locator("#choices").is_visible():
            await self.tab.is_answered()  # A choice that has been made closes them by itself.
        if await self.page.locator("#choices").is_visible():
            await self.tab.touch("#choices .cancel")

    async def _check_not_stuck(self):
        """It shows the table as it stands, and a touch on a legal move reaches the server."""
        await self._come_to_the_table()
        await self.tab.catch_up(self._room.table)
        seat = self.tab.welcome["seat"]
        await self.tab.shows_cards(*self._evening.faces(seat))
        await expect(self.page.locator("#offline")).to_be_hidden()
        self.seen["checks of the cards"] += 1
        actions = legal_actions(self._evening.scene(seat))
        if action := next((a for a in actions if not a.timed and a.move != Command.PAUSE), None):
            if action.amount:
                await self.page.locator("#sum").fill(str(action.amount.least))
            while action.pick and await self.page.locator(_CHOSEN).count():
                await self.tab.touch(f"{_CHOSEN} >> nth=0")
            sent = len(self.tab.moves)
            await self.tab.play(action)
            await until(lambda: len(self.tab.moves) > sent)
            self.seen["checks of a pass" if action.pick else "checks of a move"] += 1

    async def memory(self):
        """Always in the same lobby, with a full chat and with the garbage collected."""
        await self._change_game("casino", 6)
        await self.page.evaluate(_UNMUTE)
        for number in range(_LINES_KEPT):
            self._room.say(Chat("Bo", f"Line {number} at {self._room.table.state}"))
        last = self.page.locator("#lines > *").nth(_LINES_KEPT - 1)
        await expect(last).to_contain_text(f"Line {number} at {self._room.table.state}")
        await expect(self.page.locator("#flights > *")).to_have_count(0)
        tools = await self.page.context.new_cdp_session(self.page)
        for _ in range(2):
            await tools.send("HeapProfiler.collectGarbage")
        heap = await tools.send("Runtime.getHeapUsage")
        counts = await tools.send("Memory.getDOMCounters")
        await tools.detach()
        return Memory(heap["usedSize"] / 1024, counts["nodes"], counts["jsEventListeners"])

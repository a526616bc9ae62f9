"""What does a guest in a browser wait for, cost the server, and win?

Link to seated runs from a new tab with an empty cache to the first button for a move, and
includes Playwright's time. Memory is the server's growth while 900 scripted guests fetch the page
and sit down. During every second timed race, ten more of them arrive to watch.

Against a terminal, the real page races the real app. Each presses 450 ms after its first frame
with the card, give or take 90, and each pair of times is played both ways round. No display's lag
is counted. Other work on the machine slows the browser more than the terminal.
"""

import asyncio
import json
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from multiprocessing import get_context
from random import Random
from statistics import median

from playwright.async_api import Browser, Page, async_playwright
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.fairness import REACTION_MS, SPREAD, Pairs
from benchmarks.load.servers import LIMITS, running, showdown
from benchmarks.report import Row, Target, command_line, p99, report
from benchmarks.timed_terminal import TimedTerminal, launch
from benchmarks.usage import resident_kib
from cardgames.engine.cards import parse_cards
from cardgames.games import GAMES
from cardgames.games.slap.matches import SlapRules
from cardgames.games.slap.table import UNCOVERED_SECONDS, SlapTable
from cardgames.games.slap.view import SlapSetup
from cardgames.net.address import LOOPBACK
from cardgames.net.server.listening import ListeningSocket, allow_open_files
from cardgames.net.server.page import page_files
from cardgames.net.server.server import Server
from cardgames.table.clock import Clock
from tests.support.browser import PHONE, give_name
from tests.support.chromium import HOW_TO_GET_ONE, QUIET, find_chromium
from tests.support.terminal import CARDGAMES

JOINS, GUESTS, AT_ONCE = 21, 900, 10
TABLES, RACES_A_TABLE = 10, 24
_PATIENCE_SECONDS = 20
_CODE = "RACES"
_TERMINAL = {"can_host": True}
_BROWSER = _TERMINAL | {"scenes": True, "views": False, "catalogue": True}
# The server keeps a connection's request, so a browser's longer one counts.
_PHONES_HEADERS = {
    "User-Agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Mobile Safari/537.36",
    "Pragma": "no-cache",
    "Cache-Control": "no-cache",
    "Accept-Encoding": "gzip, deflate",
    "Accept-Language": "en-GB,en-US;q=0.9,en;q=0.8",
}


async def snap_pairs() -> int:
    setup, listening = SlapSetup(SlapRules(first_to=99), online=True), ListeningSocket(LOOPBACK, 0)

    def make_table(_: object, clock: Clock) -> SlapTable:
        return SlapTable(setup, Pairs(), clock)

    await Server(listening, GAMES, make_table, Clock(), _CODE, is_open=True, limits=LIMITS).start()
    return listening.address.port


class Guest:
    """It asks for what a terminal or the page asks for, and draws nothing."""

    socket: ClientConnection

    @classmethod
    async def join(cls, port: int, in_browser: bool = False, **fields: object) -> "Guest":
        guest, options = cls(), {}
        if in_browser:
            await _fetch_page(port)
            headers = _PHONES_HEADERS | {"Origin": f"http://{LOOPBACK}:{port}"}
            options = {"additional_headers": headers, "user_agent_header": None}
        url = f"ws://{LOOPBACK}:{port}/"
        guest.socket = await connect(url, proxy=None, max_queue=None, **options)
        kind = _BROWSER if in_browser else _TERMINAL
        await guest.send(type="hello", protocol=2, name="Guest", **kind, **fields)
        welcome = json.loads(await guest.socket.recv())
        guest.code, guest.seat = welcome["code"], welcome["seat"]
        return guest

    async def send(self, **message: object) -> None:
        await self.socket.send(json.dumps(message))

    async def until(self, is_wanted: Callable[[dict], object]) -> dict:
        """The next update that is wanted. `view` is then the latest one."""
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while True:
                message = json.loads(await self.socket.recv())
                if message["type"] in ("refused", "goodbye"):
                    raise RuntimeError(message["reason"])
                if updates := message.get("updates"):
                    self.view = updates[-1]["view"]
                    if found := next(filter(is_wanted, updates), None):
                        return found

    async def event(self, *kinds: str) -> dict:
        update = await self.until(lambda update: (update["event"] or {}).get("kind") in kinds)
        return update["event"]

    async def sees_cards(self) -> None:
        """Until a scene has some: a browser is sent no events."""
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while True:
                scene = json.loads(await self.socket.recv()).get("scene")
                if scene and any(any(place["cards"]) for place in scene["places"]):
                    return

    async def leave(self) -> None:
        await self.send(type="leave")
        await self.socket.close()


async def _fetch_page(port: int) -> None:
    async def fetch(name: str) -> None:
        async with connections:
            reader, writer = await asyncio.open_connection(LOOPBACK, port)
            writer.write(f"GET /{name} HTTP/1.1\r\nHost: {LOOPBACK}:{port}\r\n\r\n".encode())
            if not (await reader.read()).endswith(page_files()[name]):
                raise RuntimeError(f"{name} did not arrive whole.")
            writer.close()

    connections = asyncio.Semaphore(6)  # As many as a browser opens.
    await asyncio.gather(*map(fetch, page_files()))


@asynccontextmanager
async def _chromium() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)


# From the link to a seat.


async def _time_joins(port: int, count: int) -> tuple[list[float], list[float]]:
    seated, bare = [], []
    async with _chromium() as browser:
        for _ in range(count):
            host = await Guest.join(port, new=True)
            async with await browser.new_page(**PHONE) as page:
                began = time.perf_counter()
                await page.goto(f"http://{LOOPBACK}:{port}/{host.code}", wait_until="commit")
                await give_name(page, "Ana")
                await page.evaluate(_UNTIL_SHOWN, "[data-move]")
                seated.append((time.perf_counter() - began) * 1000)
            async with await browser.new_page(**PHONE) as page:
                began = time.perf_counter()
                await page.goto(f"http://{LOOPBACK}:{port}/health")
                bare.append((time.perf_counter() - began) * 1000)
            await host.leave()
    return seated, bare


# Playwright's own waits look only now and then.
_UNTIL_SHOWN = """async selector => {
    while (!document.querySelector(selector)?.checkVisibility())
        await new Promise(requestAnimationFrame);
}"""


def seated(share: float) -> Iterator[Row]:
    with running(showdown) as server:
        ours, bare = asyncio.run(_time_joins(server.port, _part(JOINS, share)))
    yield Row(
        f"Link to seated, median of {len(ours)}", median(ours), "ms", median(bare), Target(1000)
    )
    yield Row("Link to seated, slowest", max(ours), "ms", max(bare))


# Memory.


async def _kib_a_guest(in_browser: bool, guests: int) -> float:
    async def fill_table() -> None:
        first = await Guest.join(server.port, in_browser, new=True)
        second = await Guest.join(server.port, in_browser, code=first.code)
        for guest in (first, second):
            stack.callback(guest.socket.transport.abort)
            await (guest.sees_cards() if in_browser else guest.event("turn", "over"))

    with running(showdown) as server:
        async with AsyncExitStack() as stack:
            await fill_table()  # What is loaded on first use is no guest's cost.
            before = resident_kib(server.pid)
            for _ in range(guests // 2):
                await fill_table()
            return (resident_kib(server.pid) - before) / guests


def memory(share: float) -> Iterator[Row]:
    allow_open_files(2 * GUESTS)
    guests = 2 * _part(GUESTS // 2, share)
    ours, terminal = (asyncio.run(_kib_a_guest(kind, guests)) for kind in (True, False))
    yield Row(f"Memory a browser guest, of {guests}", ours, "KiB", terminal, Target(1.5, True))


# Ten joins during a race.


def _join_together(port: int, code: str, at: float) -> float:
    """In a process of its own, so that only the server is shared with the racers."""

    async def join() -> float:
        await asyncio.sleep(at - time.time())
        joining = (Guest.join(port, True, code=code, watch=True) for _ in range(AT_ONCE))
        guests, took = await asyncio.gather(*joining), time.time() - at
        await asyncio.sleep(0.05)  # Their leaving is no part of the race.
        await asyncio.gather(*(guest.leave() for guest in guests))
        return took

    return asyncio.run(join())


async def _place(players: list[Guest]) -> None:
    view = players[0].view
    await players[view["game"]["turn"] - 1].send(type="move", move="place", state=view["state"])


async def _race_ms(players: list[Guest]) -> float:
    async def answer(player: Guest) -> None:
        await player.event("placed")
        card = player.view["game"]["placed"]
        await player.send(type="move", move="snap", state=0, card=card, ms=1000 * (player.seat - 1))
        await player.event("snapped", "tied")

    began = time.perf_counter()
    await _place(players)
    await asyncio.gather(*map(answer, players))
    return (time.perf_counter() - began) * 1000


async def _time_races(port: int, tables: int) -> tuple[list[float], list[float], list[float]]:
    quiet, busy, bursts, chance = [], [], [], Random(0)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        in_pool = partial(asyncio.get_running_loop().run_in_executor, pool, _join_together, port)
        for _ in range(tables):
            players = [first := await Guest.join(port, new=True)]
            players.append(await Guest.join(port, code=first.code))
            await asyncio.gather(*(player.event("dealt") for player in players))
            await in_pool(first.code, time.time())
            bursts.append(await in_pool(first.code, time.time()))
            for race in range(RACES_A_TABLE):
                await _place(players)
                await asyncio.gather(*(player.event("placed") for player in players))
                at = time.time() + UNCOVERED_SECONDS
                joining = in_pool(first.code, at) if race % 2 else None
                await asyncio.sleep(at + chance.uniform(0, median(bursts)) - time.time())
                (busy if joining else quiet).append(await _race_ms(players))
                if joining:
                    bursts.append(await joining)
            await asyncio.gather(*(player.leave() for player in players))
    return quiet, busy, bursts


def joins(share: float) -> Iterator[Row]:
    with running(snap_pairs) as server:
        quiet, busy, bursts = asyncio.run(_time_races(server.port, _part(TABLES, share)))
    yield Row("Ten joins at once, median", median(bursts) * 1000, "ms")
    yield Row(f"A race during them, median of {len(busy)}", median(busy), "ms", median(quiet))
    yield Row("A race during them, p99", p99(busy), "ms", p99(quiet))
    yield Row("Added to the p99", p99(busy) - p99(quiet), "ms", target=Target(10))


# A browser against a terminal.

# It notes the frames by itself, rather than trusting the page's own timing.
_WATCH_FRAMES = """() => {
    const first = (window.firstFrames = new Map());
    const look = () => {
        const now = performance.timeOrigin + performance.now();
        for (const { ariaLabel } of document.querySelectorAll("[aria-label]"))
            if (!first.has(ariaLabel)) first.set(ariaLabel, now);
        requestAnimationFrame(look);
    };
    look();
}"""
_FIRST_FRAME_WITH = """async name => {
    while (!firstFrames.has(name)) await new Promise(requestAnimationFrame);
    return firstFrames.get(name);
}"""


async def _react_in_browser(page: Page, card: str, ms: float) -> None:
    shown = await page.evaluate(_FIRST_FRAME_WITH, card)
    await asyncio.sleep((shown + ms) / 1000 - time.time())
    await page.keyboard.press("s")


def _react_in_terminal(terminal: TimedTerminal, card: Future[str], ms: float) -> None:
    shown = terminal.arrival(lambda text: card.result(_PATIENCE_SECONDS) in text)
    terminal.listen_until(shown + ms / 1000)
    terminal.press("s")


async def _duel(
    watcher: Guest,
    page: Page,
    terminal: TimedTerminal,
    seat: int,
    browser_ms: int,
    terminal_ms: int,
) -> tuple[bool | None, int, int]:
    """Whether the browser, in `seat`, won; and what was added to its time and the terminal's."""

    async def place() -> str:
        if watcher.view["game"]["turn"] == seat:
            await page.keyboard.press("Space")
        else:
            terminal.press("space")
        return str(parse_cards((await watcher.event("placed"))["card"])[0])

    async def pause() -> None:
        await asyncio.to_thread(terminal.listen_until, time.perf_counter() + 0.4)
        terminal.catch_up()

    await pause()
    await place()
    await pause()
    card: Future[str] = Future()
    reacting = asyncio.create_task(
        asyncio.to_thread(_react_in_terminal, terminal, card, terminal_ms)
    )
    card.set_result(await place())
    await asyncio.gather(reacting, _react_in_browser(page, card.result(), browser_ms))
    result = await watcher.event("snapped", "tied")
    claims = result["claims"]
    if len(claims) < 2:
        claims = claims + (await watcher.event("too_late"))["claims"]
    credited = {claim["seat"]: claim["ms"] for claim in claims}
    won = result["seat"] == seat if result["kind"] == "snapped" else None
    return won, credited[seat] - browser_ms, credited[3 - seat] - terminal_ms


async def _duels(browser: Browser, number: int) -> list[tuple[bool | None, int, int]]:
    """Each pair of reactions is played both ways round, so that luck cancels out."""
    chance, seat = Random(number), 1 + number % 2
    times = [round(chance.gauss(REACTION_MS, REACTION_MS * SPREAD)) for _ in range(RACES_A_TABLE)]
    async with AsyncExitStack() as stack:
        port = stack.enter_context(running(snap_pairs)).port
        watcher = await Guest.join(port, code=_CODE, watch=True)
        page = await stack.enter_async_context(await browser.new_page(**PHONE))
        link = f"http://{LOOPBACK}:{port}/{_CODE}"
        for each in (1, 2):
            if each == seat:
                await page.goto(link)
                await give_name(page, "Ana")
            else:
                command = [*CARDGAMES, "join", link, "--name", "Bo"]
                terminal = stack.enter_context(launch(command, (80, 24)))
            await watcher.until(lambda update, n=each: len(update["view"]["players"]) == n)
        await asyncio.to_thread(terminal.arrival, "Ana")
        await page.evaluate(_WATCH_FRAMES)
        return [
            await _duel(watcher, page, terminal, seat, times[race], times[race ^ 1])
            for race in range(RACES_A_TABLE)
        ]


def races(share: float) -> Iterator[Row]:
    async def play() -> list[tuple[bool | None, int, int]]:
        async with _chromium() as browser:
            tables = range(_part(TABLES, share))
            return [duel for table in tables for duel in await _duels(browser, table)]

    won, browser, terminal = zip(*asyncio.run(play()), strict=True)
    percent = 100 * (won.count(True) + won.count(None) / 2) / len(won)
    for target in (Target(45, at_least=True), Target(55)):
        yield Row(f"The browser wins, of {len(won)} races", percent, "%", target=target)
    yield Row("Added to the browser's reaction, median", median(browser), "ms")
    yield Row("Added to the terminal's reaction, median", median(terminal), "ms")


def _part(count: int, share: float) -> int:
    return max(1, round(count * share))


MEASURES = {measure.__name__: measure for measure in (seated, memory, joins, races)}


def main() -> int:
    parser = command_line(__doc__, MEASURES)
    parser.add_argument("--brief", action="store_true", help="take a tenth of the samples")
    options = parser.parse_args()
    if not find_chromium():
        parser.error(HOW_TO_GET_ONE)
    share = 0.1 if options.brief else 1
    rows = (row for name in options.only or MEASURES for row in MEASURES[name](share))
    return report(rows, "websockets", "playwright")


if __name__ == "__main__":
    sys.exit(main())

"""Random touches on the page in a real browser: nothing may break, stick or leak.

After each burst of 50, the page must show the table's cards, and a touch on a legal move must
reach the server.
"""

import argparse
import asyncio
import sys
import traceback
from random import Random

from playwright.async_api import Error as BrowserError
from playwright.async_api import async_playwright

from benchmarks.report import Row, Target, report
from tests.support.browser import PHONE, Tab
from tests.support.chromium import HOW_TO_GET_ONE, QUIET, find_chromium
from tests.support.clock import ManualClock
from tests.support.served_evening import evening
from tests.support.touches import Memory, Toucher

BURST = 50
LEVEL = Target(1.1, of_ratio=True)


async def measure(touches: int, seed: int) -> list[Row]:
    """A reload would hide a leak, so only the first quarter has any."""
    async with async_playwright() as playwright, evening(ManualClock()) as room:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        tab = await Tab.on(await browser.new_page(**PHONE), PHONE)
        await tab.join(room.link)
        toucher, memory = Toucher(tab, room, await room.terminal(), Random(seed)), []
        stuck = 0
        for quarter in range(4):
            for _ in range(max(1, touches // BURST // 4)):
                stuck += await _sticks(toucher, reloads=quarter == 0)
            memory.append(await toucher.memory())
            print(f"After quarter {quarter + 1}: {memory[-1]}", file=sys.stderr)
        await browser.close()
    for error in tab.errors:
        print(error, file=sys.stderr)
    return [
        *(Row(what.capitalize(), count, "") for what, count in sorted(toucher.seen.items())),
        Row("Moves that the page sent", len(tab.moves), ""),
        Row("Console errors and exceptions", len(tab.errors), "", target=Target(0)),
        Row("Bursts that left the page stuck", stuck, "", target=Target(0)),
        *_growth(memory[1], memory[3]),
    ]


async def _sticks(toucher: Toucher, reloads: bool) -> bool:
    try:
        await toucher.burst(BURST, reloads)
    except (AssertionError, TimeoutError, BrowserError):
        traceback.print_exc()
        print(await toucher.page.locator("body").inner_text(), file=sys.stderr)
        return True
    return False


def _growth(half_way: Memory, end: Memory) -> list[Row]:
    return [
        Row("JavaScript heap, against half-way", end.heap_kib, "KiB", half_way.heap_kib, LEVEL),
        Row("DOM nodes, against half-way", end.nodes, "", half_way.nodes, LEVEL),
        Row("Listeners, against half-way", end.listeners, "", half_way.listeners, LEVEL),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--touches", type=int, default=10_000, help="(default: 10,000)")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not find_chromium():
        sys.exit(HOW_TO_GET_ONE)
    return report(asyncio.run(measure(options.touches, options.seed)), "playwright")


if __name__ == "__main__":
    sys.exit(main())

"""Random keys, clicks, drags and resizes across every screen, in one headless app.

Keys come in bursts of 50, with sizes from 20x5 to 300x80. After each burst, Esc must lead back to
the welcome screen.
"""

import argparse
import asyncio
import gc
import importlib
import os
import pkgutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from random import Random
from types import SimpleNamespace

import pytest
from textual.screen import Screen

import cardgames
from benchmarks.report import Row, Target, report
from benchmarks.usage import resident_kib
from tests.support.app import playing
from tests.support.clock import ManualClock
from tests.support.stress import FLAGGED, SLOW_STARTS, STARTS, confine, mash, reach_flagged_screen

BURST = 50
WEIGHINGS = 100


def every_screen() -> set[str]:
    """Those that no other screen is built on."""
    for module in pkgutil.walk_packages(cardgames.__path__, "cardgames."):
        if ".screen" in module.name:
            importlib.import_module(module.name)

    def leaves(kind: type) -> set[str]:
        ours = {kind.__name__} if kind.__module__.startswith("cardgames") else set()
        return set().union(*map(leaves, kind.__subclasses__())) or ours

    return leaves(Screen)


def resident_mib() -> float:
    gc.collect()
    return resident_kib(os.getpid()) / 1024


async def stress_flagged(bursts: int, chance: Random) -> Counter[str]:
    """Each burst has an app of its own, since there is no way back to these screens."""
    screens: Counter[str] = Counter()
    for command in islice(cycle(FLAGGED), bursts):
        async with playing(*command.split()) as game:
            await reach_flagged_screen(game)
            screens += await mash(game, "", BURST, chance)
    return screens


async def stress(
    bursts: int, chance: Random, clock: ManualClock
) -> tuple[Counter[str], list[float]]:
    """An exception or a stuck screen ends the run with its traceback."""
    screens: Counter[str] = Counter()
    memory = []
    async with playing(clock=clock) as game:
        gc.freeze()  # As the real app does.
        for burst, start in enumerate(islice(cycle([*STARTS, *SLOW_STARTS]), bursts)):
            screens += await mash(game, start, BURST, chance)
            if burst % max(1, bursts // WEIGHINGS) == 0:
                memory.append(resident_mib())
                print(f"{screens.total():,} keys, {memory[-1]:.1f} MiB", file=sys.stderr)
    return screens, memory


def rows(keys: int, seed: int) -> Iterator[Row]:
    chance, bursts, wanted = Random(seed), keys // BURST, every_screen()
    flagged = max(len(FLAGGED), bursts // 100)
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("CARDGAMES_HOME", home)
        confine(monkeypatch)
        screens = asyncio.run(stress_flagged(flagged, chance))
        # The manual clock will overtake the real one, which Textual stamps keys with.
        clock = ManualClock()
        monkeypatch.setattr("textual.message._time", SimpleNamespace(get_time=clock.now))
        others, memory = asyncio.run(stress(bursts - flagged, chance, clock))
    screens += others
    print("Keys by screen:", ", ".join(f"{name} {n:,}" for name, n in screens.most_common()))
    print("Not reached:", ", ".join(sorted(wanted - set(screens))) or "none")
    half, quarter = len(memory) // 2, len(memory) // 4
    yield Row("Keys with no exception or stuck screen", screens.total(), "keys")
    yield Row("Screens not reached", len(wanted - set(screens)), "screens", target=Target(0))
    third, last = max(memory[half : half + quarter]), max(memory[-quarter:])
    yield Row("Peak memory, last quarter against the third", last, "MiB", third, Target(1.05, True))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keys", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    return report(rows(arguments.keys, arguments.seed), "textual")


if __name__ == "__main__":
    sys.exit(main())

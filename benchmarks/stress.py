"""Random keys, clicks and resizes across every screen, in one headless app."""

import argparse
import asyncio
import gc
import importlib
import os
import pkgutil
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle
from random import Random

import pytest
from textual.screen import Screen

import cardgames
from benchmarks.report import Row, Target, report
from benchmarks.usage import resident_kib
from tests.support.app import playing
from tests.support.stress import STARTS, confine, mash

BURST = 50


def every_screen() -> set[str]:
    """Those that no other screen is built on."""
    for module in pkgutil.walk_packages(cardgames.__path__, "cardgames."):
        if ".screens." in module.name:
            importlib.import_module(module.name)

    def leaves(kind: type) -> set[str]:
        ours = {kind.__name__} if kind.__module__.startswith("cardgames") else set()
        return set().union(*map(leaves, kind.__subclasses__())) or ours

    return leaves(Screen)


def resident_mib() -> float:
    gc.collect()
    return resident_kib(os.getpid()) / 1024


async def stress(keys: int, seed: int) -> tuple[set[str], list[float]]:
    """An exception or a stuck screen ends the run with its traceback."""
    chance, screens, memory = Random(seed), set(), []
    async with playing() as game:
        for _, start in zip(range(keys // BURST), cycle(STARTS)):
            screens |= await mash(game, start, BURST, chance)
            memory.append(resident_mib())
    return screens, memory


def rows(keys: int, seed: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("CARDGAMES_HOME", home)
        confine(monkeypatch)
        screens, memory = asyncio.run(stress(keys, seed))
    half, quarter = len(memory) // 2, len(memory) // 4
    yield Row("Keys with no exception or stuck screen", len(memory) * BURST, "keys")
    yield Row("Screens reached", len(screens), "screens")
    print("Not reached:", ", ".join(sorted(every_screen() - screens)) or "none")
    third, last = max(memory[half : half + quarter]), max(memory[-quarter:])
    yield Row("Peak memory, last quarter against the third", last, "MiB", third, Target(1.05, True))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keys", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    return report(rows(arguments.keys, arguments.seed), "textual")


if __name__ == "__main__":
    sys.exit(main())

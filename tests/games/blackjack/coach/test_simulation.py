import subprocess
import sys

import pytest

from cardgames.games.blackjack.coach import simulation
from tests.support.cli import refusal, run_json


@pytest.mark.parametrize(
    "flags", ["--max-hands 2", "--max-hands 2 --no-hole-card", "--table classic"]
)
def test_the_engine_plays_to_the_computed_edge(flags):
    fresh = [] if "classic" in flags else ["--penetration", 0]
    played = run_json(
        "simulate", "--rounds", 40_000, "--seed", 2, "--jobs", 1, *flags.split(), *fresh
    )
    edge = run_json("edge", *flags.split())["ev_percent"]
    assert 0.45 < played["standard_error_percent"] < 0.6
    assert abs(played["ev_percent"] - edge) < 3 * played["standard_error_percent"]


def test_a_seed_gives_the_same_result_whatever_the_jobs():
    flags = ("simulate", "--rounds", 20_500, "--seed", 5, "--strategy", "hi-lo", "--max-hands", 2)
    one, two = (run_json(*flags, "--jobs", jobs) for jobs in (1, 2))
    assert (one["ev_percent"], one["rounds"]) == (two["ev_percent"], 20_500)


def test_ctrl_c_reports_what_it_has(monkeypatch):
    def play(plan, rounds, start):
        if start:
            raise KeyboardInterrupt
        return real(plan, rounds, start)

    real = simulation._play_batch
    monkeypatch.setattr(simulation, "_play_batch", play)
    told = run_json("simulate", "--rounds", 10**9, "--jobs", 1, "--table", "classic")
    assert (told["rounds"], told["interrupted"]) == (simulation.BATCH, True)


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("--spread 8-1", "8-1"),
        ("--spread 1-2000", "maximum"),
        ("--table classic --strategy hi-lo", "count"),
    ],
)
def test_bad_flags(flags, named):
    assert named in refusal("simulate", "--rounds", 1, *flags.split())


def test_numpy_loads_only_when_the_coach_is_used():
    code = """
import asyncio, sys
from tests.support.app import playing
async def play():
    async with playing("blackjack", "--das", "--delay-ms", 0, "--cards", "TC TD 6H 9S") as game:
        await game.press("enter", "s", "escape", "i", "escape", "o", "escape", "t")
        assert game.screen == "TrainerMenu"
asyncio.run(play())
sys.exit("numpy" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

import json
import subprocess
import sys

import pytest

from cardgames.games.blackjack.coach.commands import simulate
from cardgames.games.blackjack.coach.commands.simulate import _return_of
from cardgames.games.blackjack.coach.simulator import simulation
from cardgames.games.blackjack.coach.simulator.survey import AtCount, ByCount
from tests.support.cli import refusal, run, run_json

RELEASED = -2.719580983078163
"""What the engine gives for 2,000 rounds of Hi-Lo with seed 3."""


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
    def play(run, rounds, start):
        if start:
            raise KeyboardInterrupt
        return real(run, rounds, start)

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


def test_a_seed_keeps_its_released_answer_and_a_long_run_says_why_it_is_slow(monkeypatch):
    monkeypatch.setattr(simulate, "_LONG_RUN", 2000)
    result = run("simulate", "--rounds", 2000, "--seed", 3, "--strategy", "hi-lo", "--json")
    told = json.loads(result.out)
    assert (told["ev_percent"], told["fast"], "--fast" in result.err) == (RELEASED, False, True)


def test_the_fast_simulator_gives_one_answer_for_a_seed_whatever_the_jobs():
    flags = ("simulate", "--rounds", 3_000_001, "--max-hands", 2, "--fast", "--seed", 1)
    one, two = (run_json(*flags, "--jobs", jobs) for jobs in (1, 2))
    assert (one["ev_percent"], one["rounds"]) == (two["ev_percent"], 3_000_001)


def test_without_a_seed_it_is_fast_and_names_a_seed_that_repeats_it():
    flags = ("simulate", "--rounds", 5000, "--strategy", "hi-lo", "--max-hands", 2)
    first = run_json(*flags)
    again = run_json(*flags, "--seed", first["seed"], "--fast")
    assert (first["fast"], first["ev_percent"]) == (True, again["ev_percent"])


def test_results_by_count_tally_as_the_rounds_would():
    run_ = simulation.Run(None, {}, None, (2, 30), 0)
    found = ByCount({-1: AtCount(2, -10 + 15, 100 + 225), 12: AtCount(1, -5, 25)})
    assert _return_of(found, run_).mean == pytest.approx((-200 + 300 - 1200) / (200 + 200 + 2400))

import subprocess
import sys

import pytest

from cardgames.games.blackjack.coach.casino import Casino
from cardgames.games.blackjack.coach.commands.simulate import _casino_return
from cardgames.games.blackjack.coach.simulator import survey
from cardgames.games.blackjack.coach.simulator.results import AtCount, ByCount
from cardgames.games.blackjack.rules.house import HouseRules
from tests.support.cli import refusal, run_json


@pytest.mark.parametrize(
    ("flags", "rounds", "least_error", "most_error"),
    [
        ("--max-hands 2 --penetration 0", 10_000, 0.005, 0.02),
        ("--max-hands 2 --penetration 0 --no-hole-card", 10_000, 0.005, 0.02),
        pytest.param("--table classic", 40_000, 0.45, 0.6, marks=pytest.mark.slow),
    ],
)
def test_a_run_comes_to_the_computed_edge(flags, rounds, least_error, most_error):
    played = run_json("simulate", "--rounds", rounds, "--seed", 2, "--jobs", 1, *flags.split())
    edge = run_json("edge", *flags.split())["ev_percent"]
    assert least_error < played["standard_error_percent"] < most_error
    # The edge is for best play, which is a shade better than the chart.
    assert abs(played["ev_percent"] - edge) < 3 * played["standard_error_percent"] + 0.005


def test_a_classic_seed_keeps_its_answer_whatever_the_jobs():
    flags = ("simulate", "--table", "classic", "--rounds", 25_000, "--seed", 4)
    for told in (run_json(*flags, "--jobs", jobs) for jobs in (1, 2)):
        assert (told["rounds"], told["fast"]) == (25_000, False)
        assert told["ev_percent"] == pytest.approx(-2.808)
        assert told["standard_error_percent"] == pytest.approx(0.6016935157)


def test_ctrl_c_reports_what_it_has(monkeypatch):
    def play(chart, rounds, seed, start):
        if start:
            raise KeyboardInterrupt
        return real(chart, rounds, seed, start)

    real = survey._play_classic_batch
    monkeypatch.setattr(survey, "_play_classic_batch", play)
    monkeypatch.setattr(survey, "CLASSIC_BATCH", 100)
    told = run_json("simulate", "--rounds", 10**9, "--jobs", 1, "--table", "classic")
    assert (told["rounds"], told["interrupted"]) == (100, True)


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


def test_a_casino_seed_gives_one_answer_whatever_the_jobs(monkeypatch):
    monkeypatch.setattr(survey, "_WORTH_A_PROCESS", 1)
    flags = ("simulate", "--rounds", 500_001, "--max-hands", 2, "--seed", 1)
    one, two = (run_json(*flags, "--jobs", jobs) for jobs in (1, 2))
    assert (one["ev_percent"], one["rounds"]) == (two["ev_percent"], 500_001)


def test_a_run_names_a_seed_that_repeats_it_with_or_without_fast():
    flags = ("simulate", "--rounds", 5000, "--strategy", "hi-lo", "--max-hands", 2)
    first = run_json(*flags)
    again = run_json(*flags, "--seed", first["seed"], "--fast")
    assert (first["fast"], first["ev_percent"]) == (True, again["ev_percent"])


def test_results_by_count_tally_as_the_rounds_would():
    found = ByCount({-1: AtCount(2, -10 + 15, 100 + 225), 12: AtCount(1, -5, 25)})
    mean, _ = _casino_return(found, Casino(HouseRules()), (2, 30))
    assert mean == pytest.approx((-200 + 300 - 1200) / (200 + 200 + 2400))

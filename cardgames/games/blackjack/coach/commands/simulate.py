"""`cardgames simulate`."""

import re
import time
from typing import NamedTuple

import click

from cardgames.engine.errors import BadValue, quoted
from cardgames.flags import A_SEED, json_option
from cardgames.table.deals import new_deal_number
from cardgames.table.grammar import count

from ...rules.systems import HI_LO
from .. import remembered
from ..advice import CasinoRules
from ..casino import Casino
from ..simulator import simulation
from ..simulator.simulation import Run, Tally
from ..simulator.survey import ByCount, Survey
from ..strategy import BASIC
from ..words import name_table
from .common import (
    EITHER_TABLE,
    NOTHING_TO_COUNT,
    ROUNDS,
    STRATEGIES,
    CoachCommand,
    jobs_option,
    last_total,
    rules_of,
    show,
    strategy_for,
    system_option,
)

_LONG_RUN = 200_000
_SLOW_NOTE = (
    "cardgames: With --seed, rounds are played on the engine, so that old seeds keep their "
    "answers. Add --fast for a far quicker run."
)


def _spread(typed: str, rules: CasinoRules) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-:–]\s*(\d{1,9})\s*)?", typed)
    least, most = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not 1 <= least <= most:
        raise BadValue(f"{quoted(typed)} is not a spread: give the least and the most, as in 1-8.")
    if rules is None:
        if least != most:
            raise BadValue("The Classic table has no bets to spread.")
    elif most * rules.min_bet > rules.max_bet:
        raise BadValue(f"A spread of {least}-{most} minimum bets passes the table maximum.")
    unit = rules.min_bet if rules else 1
    return least * unit, most * unit


@click.command(cls=CoachCommand, flags=EITHER_TABLE)
@click.option("--rounds", type=ROUNDS, required=True, metavar="N")
@system_option
@click.option(
    "--strategy", type=STRATEGIES, help="[default: your plan's; or basic for Hi-Lo, and else own]"
)
@click.option("--spread", metavar="1-8", help="Bets, by the count.  [default: 1-8, or 1 for basic]")
@jobs_option
@click.option("--seed", type=A_SEED, metavar="N", help="The same shoes every time.")
@click.option("--fast", is_flag=True, help="Use the fast simulator even with --seed.")
@json_option
def simulate(
    rounds: int,
    strategy: str | None,
    spread: str | None,
    jobs: int,
    seed: int | None,
    fast: bool,
    as_json: bool,
    casino: Casino | None,
) -> None:
    """Play many rounds of Blackjack. Ctrl+C reports what it has."""
    rules, system = rules_of(casino), casino.system if casino else HI_LO
    if casino:
        strategy = strategy_for(casino, strategy, casino.strategy if casino.plan else BASIC)
    strategy = strategy or BASIC
    counts = strategy != BASIC
    if rules is None and counts:
        raise BadValue(NOTHING_TO_COUNT)
    if rules is None and fast:
        raise BadValue("--fast is for the Casino table.")
    bets = _spread(spread or ("1-8" if counts else "1"), rules)
    fast = rules is not None and (fast or seed is None)
    if rules and not fast and rounds >= _LONG_RUN:
        click.echo(_SLOW_NOTE, err=True)
    indices = remembered.indices(rules, system, strategy) if rules else None
    seed = new_deal_number() if seed is None else seed
    run = Run(rules, remembered.chart(rules), indices, bets, seed, system)
    began = time.perf_counter()
    tally: Tally | _Return
    if rules and fast:
        survey = Survey(rules, 0, strategy, rounds, seed, system)
        tally = _return_of(last_total(survey.play(jobs), rounds), run)
    else:
        tally = last_total(simulation.play(run, rounds, jobs), rounds)
    table = name_table(rules, system if counts or bets[0] != bets[1] else None)
    stopped = tally.rounds < rounds
    _report(as_json, table, tally, time.perf_counter() - began, run.seed, fast, stopped)


class _Return(NamedTuple):
    """The gain for each chip first bet."""

    rounds: int
    mean: float
    standard_error: float


def _return_of(found: ByCount, run: Run) -> _Return:
    chips = {count: run.bet_at(count) * at.rounds for count, at in found.counts.items()}
    gain = sum(chips[count] * at.mean for count, at in found.counts.items())
    error = found.standard_error(run.bet_at, per_chip=True)
    return _Return(found.rounds, gain / sum(chips.values()), error)


def _report(
    as_json: bool,
    table: str,
    tally: Tally | _Return,
    seconds: float,
    seed: int,
    fast: bool,
    stopped: bool,
) -> None:
    figures = {
        "ev_percent": tally.mean * 100,
        "standard_error_percent": tally.standard_error * 100,
        "rounds": tally.rounds,
        "rounds_per_second": round(tally.rounds / seconds),
        "seed": seed,
        "fast": fast,
        "interrupted": stopped,
    }
    lines = [
        table,
        f"{'Stopped after ' if stopped else ''}{count(tally.rounds, 'round')}, at "
        f"{tally.rounds / seconds:,.0f} a second, with seed {seed}{' and --fast' if fast else ''}.",
        f"Return: {tally.mean:+.3%} of first bets, standard error {tally.standard_error:.3%}.",
    ]
    show(as_json, figures, lines)

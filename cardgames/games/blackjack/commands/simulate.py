"""`cardgames simulate`."""

import re
import time
from collections.abc import Generator
from contextlib import closing

import click

from cardgames.engine.errors import BadValue, quoted
from cardgames.flags.common import A_SEED, json_option
from cardgames.games.blackjack.coach import remembered
from cardgames.games.blackjack.coach.simulator import simulation
from cardgames.games.blackjack.coach.simulator.simulation import Run, Tally
from cardgames.games.blackjack.coach.simulator.survey import Survey
from cardgames.games.blackjack.coach.values import CasinoRules
from cardgames.games.blackjack.commands.common import (
    EITHER_TABLE,
    ROUNDS,
    STRATEGIES,
    CoachCommand,
    jobs_option,
    last_total,
    show,
)
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.table.deals import new_deal_number
from cardgames.text.grammar import count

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
@click.option("--strategy", type=STRATEGIES, default="basic", show_default=True)
@click.option("--spread", metavar="1-8", help="Bets, by the true count.  [default: 1-8 for hi-lo]")
@jobs_option
@click.option("--seed", type=A_SEED, metavar="N", help="The same shoes every time.")
@click.option("--fast", is_flag=True, help="Use the fast simulator even with --seed.")
@json_option
def simulate(
    rounds: int,
    strategy: str,
    spread: str | None,
    jobs: int,
    seed: int | None,
    fast: bool,
    as_json: bool,
    rules: CasinoRules,
) -> None:
    """Play many rounds of Blackjack. Ctrl+C reports what it has."""
    counts = strategy == "hi-lo"
    if rules is None and counts:
        raise BadValue("The Classic deck is shuffled every round, so there is nothing to count.")
    if rules is None and fast:
        raise BadValue("--fast is for the Casino table.")
    bets = _spread(spread or ("1-8" if counts else "1"), rules)
    fast = rules is not None and (fast or seed is None)
    if rules and not fast and rounds >= _LONG_RUN:
        click.echo(_SLOW_NOTE, err=True)
    indices = remembered.indices(rules) if counts and rules else None
    run = Run(
        rules, remembered.chart(rules), indices, bets, new_deal_number() if seed is None else seed
    )
    began = time.perf_counter()
    totals = (
        _fast(rules, run, rounds, jobs) if rules and fast else simulation.play(run, rounds, jobs)
    )
    tally = last_total(totals, rounds)
    _report(as_json, tally, time.perf_counter() - began, run.seed, fast, tally.rounds < rounds)


def _fast(rules: HouseRules, run: Run, rounds: int, jobs: int) -> Generator[Tally, None, None]:
    with closing(Survey(rules, 0, run.indices is not None, rounds, run.seed).play(jobs)) as totals:
        for found in totals:
            yield Tally.of(found, run.bet_at)


def _report(
    as_json: bool, tally: Tally, seconds: float, seed: int, fast: bool, stopped: bool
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
        f"{'Stopped after ' if stopped else ''}{count(tally.rounds, 'round')}, at "
        f"{tally.rounds / seconds:,.0f} a second, with seed {seed}{' and --fast' if fast else ''}.",
        f"Return: {tally.mean:+.3%} of first bets, standard error {tally.standard_error:.3%}.",
    ]
    show(as_json, figures, lines)

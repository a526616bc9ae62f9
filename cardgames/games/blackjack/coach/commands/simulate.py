"""`cardgames simulate`, and the flags and progress bar of a long run, which `plan` shares."""

import math
import re
import sys
import time
from contextlib import closing, suppress

import click

from cardgames.engine.errors import BadValue, quoted
from cardgames.engine.money import CHIP
from cardgames.flags import A_SEED, Whole, json_option
from cardgames.table.deals import new_deal_number
from cardgames.table.grammar import count

from ..advice import CasinoRules
from ..casino import Casino
from ..ramp import Spread
from ..simulator.pool import usable_cores
from ..simulator.results import TENTHS, ByCount
from ..simulator.survey import Survey, Totals, play_classic
from ..strategy import BASIC
from ..words import name_table
from . import common

ROUNDS = Whole(1, 10**11)
jobs_option = click.option(
    "--jobs",
    type=Whole(1, 256),
    default=usable_cores,
    metavar="N",
    help="Processes.  [default: each core that it may use]",
)


@click.command(cls=common.CoachCommand, flags=common.EITHER_TABLE)
@click.option("--rounds", type=ROUNDS, required=True, metavar="N")
@common.system_option
@click.option(
    "--strategy",
    type=common.STRATEGIES,
    help="[default: your plan's; or basic for Hi-Lo, and else own]",
)
@click.option("--spread", metavar="1-8", help="Bets, by the count.  [default: 1-8, or 1 for basic]")
@jobs_option
@click.option("--seed", type=A_SEED, metavar="N", help="The same shoes every time.")
# Every Casino run is now fast, but scripts may still say so.
@click.option("--fast", is_flag=True, hidden=True, expose_value=False)
@json_option
def simulate(
    rounds: int,
    strategy: str | None,
    spread: str | None,
    jobs: int,
    seed: int | None,
    as_json: bool,
    casino: Casino | None,
) -> None:
    """Play many rounds of Blackjack. Ctrl+C reports what it has."""
    if casino:
        strategy = common.strategy_for(casino, strategy, casino.strategy if casino.plan else BASIC)
    strategy = strategy or BASIC
    counts = strategy != BASIC
    if counts and not casino:
        raise BadValue(common.NOTHING_TO_COUNT)
    bets = _spread(spread or ("1-8" if counts else "1"), common.rules_of(casino))
    seed, began = new_deal_number() if seed is None else seed, time.perf_counter()
    if casino:
        totals = Survey(casino.rules, 0, strategy, rounds, seed, casino.system).play(jobs)
    else:
        totals = play_classic(rounds, seed, jobs)
    found = last_total(totals, rounds)
    rate, stopped = found.rounds / (time.perf_counter() - began), found.rounds < rounds
    mean, error = _casino_return(found, casino, bets) if casino else _classic_return(found)
    figures = {
        "ev_percent": mean * 100,
        "standard_error_percent": error * 100,
        "rounds": found.rounds,
        "rounds_per_second": round(rate),
        "seed": seed,
        "fast": casino is not None,
        "interrupted": stopped,
    }
    system = casino.system if casino and (counts or bets[0] != bets[1]) else None
    lines = [
        name_table(common.rules_of(casino), system),
        f"{'Stopped after ' if stopped else ''}{count(found.rounds, 'round')}, at "
        f"{rate:,.0f} a second, with seed {seed}.",
        f"Return: {mean:+.3%} of first bets, standard error {error:.3%}.",
    ]
    common.show(as_json, figures, lines)


def _spread(typed: str, rules: CasinoRules) -> Spread:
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


def _casino_return(found: ByCount, casino: Casino, spread: Spread) -> tuple[float, float]:
    """The gain for each chip first bet, and its error. A bet is the least, times Hi-Lo's count."""
    least, most = spread

    def bet_at(count: int) -> int:
        units = casino.system.like_hi_lo(count, casino.rules.decks)
        return CHIP * max(least, min(most, least * units))

    chips = {count: bet_at(count) * at.rounds for count, at in found.counts.items()}
    gain = sum(chips[count] * at.mean for count, at in found.counts.items())
    return gain / sum(chips.values()), found.standard_error(bet_at, per_chip=True)


def _classic_return(found: ByCount) -> tuple[float, float]:
    """Each round has a fresh deck, so the rounds are independent."""
    rounds, mean = found.rounds, found[0].mean
    net, squares = found[0].net // TENTHS, found[0].net_squared // TENTHS**2
    scatter = squares - 2 * mean * net + mean * mean * rounds
    return mean, math.sqrt(max(0, scatter) * rounds / max(1, rounds - 1)) / rounds


def last_total(totals: Totals, rounds: int) -> ByCount:
    """Follow a run to its end, or to Ctrl+C, with a progress bar if there is a terminal."""
    last = None
    try:
        with suppress(KeyboardInterrupt), closing(totals):
            for total in _with_bar(totals, rounds) if sys.stderr.isatty() else totals:
                last = total
    except ChildProcessError as error:
        advice = "If memory is short, try fewer --jobs."
        raise ChildProcessError(f"The simulator stopped: {error}. {advice}") from None
    if last is None:
        raise click.Abort
    return last


def _with_bar(totals: Totals, rounds: int) -> Totals:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Playing", total=rounds)
        for total in totals:
            bar.update(task, completed=total.rounds)
            yield total

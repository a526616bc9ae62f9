"""`cardgames odds`, `edge`, `chart` and `simulate`."""

import json
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import suppress

import click

from cardgames.engine.errors import BadValue, quoted
from cardgames.flags.common import OneOf, Whole, json_option, seed_option
from cardgames.flags.tables import TableCommand, TableFlags
from cardgames.games.blackjack.coach.advice import Advice
from cardgames.games.blackjack.coach.simulation import Plan, Tally
from cardgames.games.blackjack.coach.spots import spot_for
from cardgames.games.blackjack.coach.values import VALUES, CasinoRules, letter, parse_values
from cardgames.games.blackjack.coach.words import (
    LEGEND,
    SPLIT_NOTE,
    describe_spot,
    tell_advice,
    tell_edge,
)
from cardgames.games.blackjack.entry import CASINO, CLASSIC
from cardgames.games.blackjack.options import HOUSE
from cardgames.games.blackjack.rules.events import Move
from cardgames.table.deals import new_deal_number
from cardgames.table.entry import TableKind
from cardgames.table.options import Choices
from cardgames.text.grammar import count

_FLAGS = TableFlags({CASINO: CASINO.rules, CLASSIC: ()}, usual=CASINO)


def _table(table: TableKind, choices: Choices) -> CasinoRules:
    return choices[HOUSE] if table is CASINO else None


def _print(as_json: bool, figures: object, lines: list[str]) -> None:
    click.echo(json.dumps(figures) if as_json else "\n".join(lines))


@click.command(cls=TableCommand, flags=_FLAGS)
@click.option("--player", required=True, metavar="HAND", help="The hand, as T6, 10,6 or 'KH 6d'.")
@click.option("--dealer", required=True, metavar="CARD", help="The upcard.")
@click.option("--removed", default="", metavar="CARDS", help="Other cards out of the shoe.")
@json_option
def odds(
    player: str, dealer: str, removed: str, as_json: bool, table: TableKind, choices: Choices
) -> None:
    """Show the exact value of each move."""
    from cardgames.games.blackjack.coach.odds import odds as work_out

    if len(upcard := parse_values(dealer)) != 1:
        raise BadValue(f"--dealer is the one upcard, not {quoted(dealer)}.")
    spot = spot_for(_table(table, choices), parse_values(player), upcard[0], parse_values(removed))
    found = work_out(spot)
    notes = [SPLIT_NOTE] if Move.SPLIT in spot.moves else []
    if found.runs_out:
        notes.append(
            f"Rounds in which the shoe runs out count as ties. Their chance is at most "
            f"{found.runs_out:.2g}, and a value is out by at most that times its stake."
        )
    figures = {
        "ev": found.values,
        "best": found.best,
        "bust": found.bust,
        "runs_out": found.runs_out,
    }
    lines = [f"{describe_spot(spot).capitalize()}:", *tell_advice(spot, Advice(found, found.best))]
    _print(as_json, figures | {"notes": notes}, lines + notes)


@click.command(cls=TableCommand, flags=_FLAGS)
@json_option
def edge(as_json: bool, table: TableKind, choices: Choices) -> None:
    """Show the house edge of a set of rules."""
    from cardgames.games.blackjack.coach import opening

    value, notes = opening.edge(_table(table, choices)), [SPLIT_NOTE] if table is CASINO else []
    lines = [tell_edge(value), f"The player's expected return is {value:+.3%}.", *notes]
    _print(as_json, {"ev_percent": value * 100, "notes": notes}, lines)


@click.command(cls=TableCommand, flags=_FLAGS)
@json_option
def chart(as_json: bool, table: TableKind, choices: Choices) -> None:
    """Show the basic strategy for a set of rules."""
    from cardgames.games.blackjack.coach import opening

    rows = opening.chart(_table(table, choices))
    named = {row: {letter(up): action for up, action in rows[row].items()} for row in rows}
    grid = [["", *map(letter, VALUES)], *([row, *rows[row].values()] for row in rows)]
    lines = ["".join(f"{cell:<4}" for cell in line).rstrip() for line in grid]
    key = ", ".join(f"{code} {meaning}" for code, meaning in LEGEND.items())
    _print(as_json, {"chart": named}, [*lines, "Rows: H hard, S soft, P pair.", f"Moves: {key}."])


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


@click.command(cls=TableCommand, flags=_FLAGS)
@click.option("--rounds", type=Whole(1, 10**11), required=True, metavar="N")
@click.option("--strategy", type=OneOf(["basic", "hi-lo"]), default="basic", show_default=True)
@click.option("--spread", metavar="1-8", help="Bets, by the true count.  [default: 1-8 for hi-lo]")
@click.option("--jobs", type=Whole(1, 256), metavar="N", help="Processes.  [default: every core]")
@seed_option
@json_option
def simulate(
    rounds: int,
    strategy: str,
    spread: str | None,
    jobs: int | None,
    seed: int | None,
    as_json: bool,
    table: TableKind,
    choices: Choices,
) -> None:
    """Play many rounds on the real engine. Ctrl+C reports what it has."""
    from cardgames.games.blackjack.coach import advisor, opening

    rules, counts = _table(table, choices), strategy == "hi-lo"
    if counts and rules is None:
        raise BadValue("The Classic deck is shuffled every round, so there is nothing to count.")
    bets = _spread(spread or ("1-8" if counts else "1"), rules)
    indices = advisor.fitting_indices(rules) if counts and rules else None
    plan = Plan(
        rules, opening.chart(rules), indices, bets, new_deal_number() if seed is None else seed
    )
    began, tally = time.perf_counter(), Tally()
    with suppress(KeyboardInterrupt):
        for batch in _with_progress(plan, rounds, jobs or os.cpu_count() or 1):
            tally += batch
    if not tally.rounds:
        raise click.Abort
    _report(as_json, tally, time.perf_counter() - began, plan.seed, tally.rounds < rounds)


def _with_progress(plan: Plan, rounds: int, jobs: int) -> Iterator[Tally]:
    from rich.console import Console
    from rich.progress import Progress

    from cardgames.games.blackjack.coach import simulation

    with Progress(
        console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("Playing", total=rounds)
        for batch in simulation.simulate(plan, rounds, jobs):
            bar.advance(task, batch.rounds)
            yield batch


def _report(as_json: bool, tally: Tally, seconds: float, seed: int, stopped: bool) -> None:
    figures = {
        "ev_percent": tally.mean * 100,
        "standard_error_percent": tally.standard_error * 100,
        "rounds": tally.rounds,
        "rounds_per_second": round(tally.rounds / seconds),
        "seed": seed,
        "interrupted": stopped,
    }
    lines = [
        f"{'Stopped after ' if stopped else ''}{count(tally.rounds, 'round')}, at "
        f"{tally.rounds / seconds:,.0f} a second, with seed {seed}.",
        f"Return: {tally.mean:+.3%} of first bets, standard error {tally.standard_error:.3%}.",
    ]
    _print(as_json, figures, lines)

"""What the coach's commands share: the house rules, the output, and a bar for long runs."""

import json
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import Any

import click

from cardgames import flags
from cardgames.engine.errors import BadValue
from cardgames.flags import OneOf, TableCommand, TableFlags, Whole, player_option, read_settings
from cardgames.table.entry import TableKind
from cardgames.table.options import Choices

from ...entry import CASINO, CLASSIC, HOUSE, SYSTEM
from ...rules.systems import HI_LO, SYSTEMS
from .. import strategy
from ..advice import CasinoRules
from ..casino import Casino, casino_of
from ..simulator.pool import usable_cores
from ..simulator.results import ByCount
from ..simulator.survey import Totals

EITHER_TABLE = TableFlags({CASINO: CASINO.rules, CLASSIC: ()}, usual=CASINO)
CASINO_TABLE = TableFlags({CASINO: CASINO.rules})
STRATEGIES = OneOf(strategy.STRATEGIES)
ROUNDS = Whole(1, 10**11)
NOTHING_TO_COUNT = "The Classic deck is shuffled every round, so there is nothing to count."

jobs_option = click.option(
    "--jobs",
    type=Whole(1, 256),
    default=usable_cores,
    metavar="N",
    help="Processes.  [default: each core that it may use]",
)
system_option = click.option(
    "--system",
    type=OneOf(SYSTEMS),
    help="The counting system.  [default: your own, or with a rule flag hi-lo]",
)


def strategy_for(casino: Casino, asked: str | None, usual_for_hi_lo: str) -> str:
    system = casino.system
    if asked == strategy.PUBLISHED and system != HI_LO:
        raise BadValue(
            f"--strategy hi-lo has Hi-Lo's indices. With {system.title}, use own or basic."
        )
    return asked or (usual_for_hi_lo if system == HI_LO else strategy.OWN)


class CoachCommand(TableCommand):
    """Its callback gets the `casino` that it is asked about, or None for the Classic table."""

    def __init__(self, *arguments: Any, callback: Callable[..., None], **options: Any) -> None:
        super().__init__(*arguments, callback=partial(_with_casino, callback), **options)
        help_ = "Let rule flags change your own casino, and not the standard one."
        self.params.append(click.Option(["--saved-rules"], is_flag=True, help=help_))
        # In `odds` the flag is the hand, so there the player's name goes before the command.
        if all("--player" not in param.opts for param in self.params):
            player_option(self)


def _with_casino(
    run: Callable[..., None],
    table: TableKind,
    choices: Choices,
    saved_rules: bool,
    system: str | None = None,
    **others: object,
) -> None:
    """A script that names its rules gets the same answer whoever runs it."""
    names_rules = bool(choices.given) or click.get_current_context().meta[flags.NAMES_A_TABLE]
    asked = Choices({**choices.given, **({SYSTEM.name: system} if system else {})})
    if names_rules and not saved_rules:
        casino = _anyones(asked)
    elif names_rules:
        casino = _anyones(asked.over(read_settings().settings))
    else:
        casino = casino_of(read_settings(), asked)
    if table is not CASINO and casino.system != HI_LO and system:
        raise BadValue(NOTHING_TO_COUNT)
    run(casino=casino if table is CASINO else None, **others)


def _anyones(choices: Choices) -> Casino:
    system = SYSTEMS[choices[SYSTEM]]
    return Casino(choices[HOUSE], system, strategy.counting_strategy(system, strategy.PUBLISHED))


def rules_of(casino: Casino | None) -> CasinoRules:
    return casino.rules if casino else None


def show(as_json: bool, figures: object, lines: list[str]) -> None:
    click.echo(json.dumps(figures) if as_json else "\n".join(lines))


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

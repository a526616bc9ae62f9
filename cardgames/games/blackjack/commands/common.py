"""What the coach's commands share: the house rules, the output, and a bar for long runs."""

import json
import sys
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from functools import partial
from typing import Any, Protocol, TypeVar

import click
from click.core import ParameterSource

from cardgames.engine.errors import BadValue
from cardgames.flags.common import OneOf, Whole
from cardgames.flags.saved import saved_choices
from cardgames.flags.tables import TableCommand, TableFlags
from cardgames.games.blackjack.coach import strategy
from cardgames.games.blackjack.coach.simulator.workers import usable_cores
from cardgames.games.blackjack.entry import CASINO, CLASSIC
from cardgames.games.blackjack.options import HOUSE, system_in
from cardgames.games.blackjack.rules.systems import HI_LO, SYSTEMS, System
from cardgames.table.entry import TableKind
from cardgames.table.options import Choices

EITHER_TABLE = TableFlags({CASINO: CASINO.rules, CLASSIC: ()}, usual=CASINO)
CASINO_TABLE = TableFlags({CASINO: CASINO.rules})
STRATEGIES = OneOf(strategy.STRATEGIES)
ROUNDS = Whole(1, 10**11)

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
    default=HI_LO.name,
    show_default=True,
    callback=lambda _context, _option, name: SYSTEMS[name],
    help="The counting system.",
)


def strategy_for(system: System, asked: str | None, usual_for_hi_lo: str) -> str:
    if asked == strategy.PUBLISHED and system != HI_LO:
        raise BadValue(
            f"--strategy hi-lo has Hi-Lo's indices. With {system.title}, use own or basic."
        )
    return asked or (usual_for_hi_lo if system == HI_LO else strategy.OWN)


class CoachCommand(TableCommand):
    """Its callback gets `rules`: the house's, or None for the Classic table."""

    def __init__(self, *arguments: Any, callback: Callable[..., None], **options: Any) -> None:
        super().__init__(*arguments, callback=partial(_with_rules, callback), **options)
        help_ = "Take the house and any system from the settings. Flags change them."
        self.params.append(click.Option(["--saved-rules"], is_flag=True, help=help_))


def _with_rules(
    run: Callable[..., None], table: TableKind, choices: Choices, saved_rules: bool, **flags: Any
) -> None:
    if saved_rules:
        choices = choices.over(saved_choices())
        source = click.get_current_context().get_parameter_source("system")
        if table is CASINO and source is ParameterSource.DEFAULT:
            flags["system"] = system_in(choices)
    run(rules=choices[HOUSE] if table is CASINO else None, **flags)


def show(as_json: bool, figures: object, lines: list[str]) -> None:
    click.echo(json.dumps(figures) if as_json else "\n".join(lines))


class _Total(Protocol):
    @property
    def rounds(self) -> int: ...


Total = TypeVar("Total", bound=_Total)


def last_total(totals: Generator[Total, None, None], rounds: int) -> Total:
    """Follow a run to its end, or to Ctrl+C, with a progress bar if there is a terminal."""
    last = None
    with suppress(KeyboardInterrupt), closing(totals):
        for total in _with_bar(totals, rounds) if sys.stderr.isatty() else totals:
            last = total
    if last is None:
        raise click.Abort
    return last


def _with_bar(totals: Generator[Total, None, None], rounds: int) -> Generator[Total, None, None]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Playing", total=rounds)
        for total in totals:
            bar.update(task, completed=total.rounds)
            yield total

"""What the coach's commands share: the house rules and the output."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from cardgames import flags
from cardgames.engine.errors import BadValue
from cardgames.flags import OneOf, TableCommand, TableFlags, player_option, read_settings
from cardgames.table.entry import TableKind
from cardgames.table.options import Choices

from ...entry import CASINO, CLASSIC, HOUSE, SYSTEM
from ...rules.systems import HI_LO, SYSTEMS
from .. import strategy
from ..advice import CasinoRules
from ..casino import Casino, casino_of

EITHER_TABLE = TableFlags({CASINO: CASINO.rules, CLASSIC: ()}, usual=CASINO)
CASINO_TABLE = TableFlags({CASINO: CASINO.rules})
STRATEGIES = OneOf(strategy.STRATEGIES)
NOTHING_TO_COUNT = "The Classic deck is shuffled every round, so there is nothing to count."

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

"""The flags that choose a Blackjack table and its house rules."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import wraps
from typing import Any

import click

from cardgames.cli.options import OneOf, Whole
from cardgames.engine.blackjack.house import CHOICES, MOST_CHIPS, PRESETS, HouseRules
from cardgames.engine.errors import BadValue
from cardgames.engine.money import CHIP, parse_chips

Command = Callable[..., None]
_PRESETS = {name.lower().replace(" ", "-").replace(":", "-"): PRESETS[name] for name in PRESETS}
_HELP = {
    "decks": "Decks in the shoe.",
    "soft17": "What the dealer does on a soft 17.",
    "pays": "What blackjack pays.",
    "double": "The totals that may be doubled.",
    "das": "Double after a split.",
    "max_hands": "The most hands after splitting.",
    "resplit_aces": "Split aces again.",
    "surrender": "Late surrender, where there is a hole card.",
    "hole_card": "A face-down card, at which the dealer peeks.",
    "penetration": "The percent dealt before a shuffle.",
    "min_bet": "The table minimum.",
    "max_bet": "The table maximum.",
}


def _rule_option(name: str) -> Callable[[Command], Command]:
    flag, allowed = name.replace("_", "-"), CHOICES.get(name)
    if allowed is None:
        return click.option(f"--{flag}/--no-{flag}", default=None, help=_HELP[name])
    if isinstance(allowed, range):
        kind = Whole(allowed[0], allowed[-1])
        return click.option(f"--{flag}", type=kind, metavar="N", help=_HELP[name])
    return click.option(f"--{flag}", type=OneOf(allowed), help=_HELP[name])


class HouseFlags:
    """The rule flags that were given."""

    def __init__(self, preset: str | None, changes: dict[str, Any]) -> None:
        self._preset = preset
        self._changes = {name: value for name, value in changes.items() if value is not None}

    def __bool__(self) -> bool:
        return bool(self._preset or self._changes)

    def over(self, base: HouseRules) -> HouseRules:
        return replace(_PRESETS[self._preset] if self._preset else base, **self._changes)


def table_options(*tables: str) -> Callable[[Command], Command]:
    """Give a command `table` and `house`. The default is the first of `tables`, unless a flag
    that only the Casino table has is given."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_house(table: str | None, preset: str | None, **flags: Any) -> None:
            house = HouseFlags(preset, {f.name: flags.pop(f.name) for f in fields(HouseRules)})
            casino = house or flags.get("bet") is not None or flags.get("bankroll") is not None
            if casino and table not in (None, "casino"):
                raise BadValue(f"House rules, bets and bankrolls are not for the {table} table.")
            command(table="casino" if casino else table or tables[0], house=house, **flags)

        options = [
            click.option("--table", type=OneOf(tables), help=f"[default: {tables[0]}]"),
            click.option("--preset", type=OneOf(_PRESETS), help="A named set of Casino rules."),
            *map(_rule_option, _HELP),
        ]
        decorated: Command = with_house
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def _amount(_ctx: click.Context, param: click.Parameter, text: str | None) -> int | None:
    amount = None if text is None else parse_chips(text)
    if amount is not None and amount > MOST_CHIPS * CHIP:
        raise BadValue(f"--{param.name} may be at most {MOST_CHIPS:,}.")
    return amount


bet_option = click.option("--bet", callback=_amount, metavar="N", help="The bet, in whole chips.")
bankroll_option = click.option("--bankroll", callback=_amount, metavar="N", help="Starting chips.")

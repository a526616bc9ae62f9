"""Flags that several commands share."""

from collections.abc import Iterable
from typing import Any

import click

from cardgames.engine.cards import parse_cards
from cardgames.tables.clock import LONGEST_DELAY_MS


class OneOf(click.Choice[str]):
    """A choice that forgives letter case and stray spaces."""

    def __init__(self, choices: Iterable[str]) -> None:
        super().__init__([str(choice) for choice in choices], case_sensitive=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(str(value).strip(), param, ctx)


class Whole(click.IntRange):
    name = "whole number"


seed_option = click.option(
    "--seed", type=Whole(0, 2**64), metavar="N", help="Deal number N: the same cards every time."
)
cards_option = click.option(
    "--cards",
    default="",
    callback=lambda _ctx, _param, text: parse_cards(text),
    metavar='"AC 10D ..."',
    help="Stack these on top of the first deck or shoe.",
)
delay_option = click.option(
    "--delay-ms",
    type=Whole(0, LONGEST_DELAY_MS),
    metavar="N",
    help="The placement delay: the pace of the computer's cards.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

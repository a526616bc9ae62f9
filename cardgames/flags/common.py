"""Flags that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from cardgames.table.common_options import SEED


class OneOf(click.Choice[str]):
    """A choice that forgives letter case and stray spaces."""

    def __init__(self, choices: Iterable[str]) -> None:
        super().__init__([str(choice) for choice in choices], case_sensitive=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(str(value).strip(), param, ctx)


class Whole(click.IntRange):
    name = "whole number"


A_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
A_SEED = Whole(0, 2**64)
seed_option = click.option("--seed", type=A_SEED, metavar="N", help=SEED.help)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

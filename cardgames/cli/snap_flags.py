"""The flags that choose a variant of Snap."""

import click

from cardgames.cli.options import Whole

sandwiches_option = click.option(
    "--sandwiches", is_flag=True, help="In Snap, the top card also matches the third: 8, Q, 8."
)
first_to_option = click.option(
    "--first-to", type=Whole(1, 99), metavar="N", help="In Snap, the first to N piles wins."
)
head_start_option = click.option(
    "--head-start-ms", type=Whole(0, 5000), metavar="N", help="In Snap, seat 1's head start."
)

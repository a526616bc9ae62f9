"""`cardgames deck`."""

import sys

import click

from cardgames.engine.deck import Deck, Sort
from cardgames.flags.common import OneOf, seed_option
from cardgames.table.deals import new_deal_number


@click.command()
@click.option("--sort", type=OneOf(Sort), help="Put the cards in this order.")
@click.option("--shuffle", is_flag=True, help="Shuffle the cards. --seed implies it.")
@click.option("--compare", is_flag=True, help="Print the deck before and after a shuffle.")
@seed_option
def deck(sort: str | None, shuffle: bool, compare: bool, seed: int | None) -> None:
    """Print the deck, one card a line."""
    cards = Deck()
    number = new_deal_number() if seed is None else seed
    if compare or shuffle or seed is not None:
        cards.shuffle(number)
    if compare:
        before = Deck()
        before.sort(sort or Sort.SUIT)
        click.echo(f"Before shuffling: \n{before}\nAfter shuffling: ")
    elif sort:
        cards.sort(sort)
    click.echo(cards)
    # Only for a person, so that a script reads cards and nothing else.
    if seed is None and (compare or (shuffle and not sort)) and sys.stderr.isatty():
        click.echo(f"Deal {number}: --seed {number} deals it again.", err=True)

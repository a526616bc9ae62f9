"""The commands for playing: each game's own, `join`, `replay`, `rules` and `deck`."""

import json
import sys
from pathlib import Path

import click

from cardgames import flags
from cardgames.cli.front_end import is_plain, open_table, open_visit, plain_option
from cardgames.engine.cards import words
from cardgames.engine.deck import Deck, Sort
from cardgames.engine.errors import BadValue
from cardgames.games import GAMES
from cardgames.table.deals import new_deal_number
from cardgames.table.entry import GameEntry, TableKind
from cardgames.table.names import clean_name
from cardgames.table.options import CARDS, SEED, Choices, check_cards_are_named, singly


def play_command(entry: GameEntry) -> click.Command:
    tables = {t: (*(t.play or ()), *t.rules, SEED, CARDS) for t in entry.local_tables}

    @click.command(
        entry.name,
        cls=flags.TableCommand,
        flags=flags.TableFlags(tables),
        help=f"Play {entry.title}.",
    )
    @flags.player_option
    @plain_option
    def play(table: TableKind, choices: Choices) -> None:
        for option in singly(tables[table]):
            if option.full_screen and choices.has(option) and is_plain():
                raise BadValue(
                    f"{option.flag} needs the full screen, so it cannot go with --plain."
                )
        user = flags.open_user_data()
        user.keep_to_defaults(tables[table])
        entry.game.setup(table.name, choices.over(user.settings), hosted=False)
        user.override(choices.as_settings(tables[table]))
        open_table(user, table, choices)

    return play


@click.command()
@click.argument("address", nargs=-1, required=True, metavar="HOST:PORT/CODE")
@click.option("--name", default="", help="Your name at the table.")
@click.option("--watch", is_flag=True, help="Watch without a seat.")
@click.option("--new", is_flag=True, help="Start a table on a server that is --open.")
@click.option("--ca", type=flags.A_FILE, help="A PEM certificate to trust, for a host's own TLS.")
@flags.player_option
@plain_option
def join(address: tuple[str, ...], name: str, watch: bool, new: bool, ca: Path | None) -> None:
    """Join a friend's table, by its address or its link."""
    # The network is slow to import, and the other commands do without it.
    from cardgames.net.address import asks_for_new_table, parse_address
    from cardgames.net.client.dial import trusting
    from cardgames.net.client.remote import Visit
    from cardgames.storage.answers import saved_name

    user, tls = flags.open_user_data(), trusting(ca) if ca else None
    pasted = " ".join(address)
    new = new or asks_for_new_table(pasted)
    table = parse_address(pasted, new)
    may_ask = not (is_plain() or table.token)
    name = name or (saved_name(user.player.name) if may_ask else user.player.name)
    visit = Visit(table, name and clean_name(name), watch, new, tls)
    open_visit(user, visit)


_TABLES = {t: (CARDS, SEED, *t.replay, *t.rules) for t in GAMES.tables if t.replay is not None}


@click.command(cls=flags.TableCommand, flags=flags.TableFlags(_TABLES))
@click.option("--moves", default="", metavar='"..."', help="Every move, in order.")
@flags.json_option
def replay(table: TableKind, choices: Choices, moves: str, as_json: bool) -> None:
    """Tell a game from its cards and moves."""
    check_cards_are_named(choices)
    story, figures = GAMES.tables[table].game.replay(table.name, choices, words(moves))
    click.echo(json.dumps({**figures, "story": story}) if as_json else "\n".join(story))


_EVERY_FLAG = flags.TableFlags(
    {table: table.rules for table in GAMES.tables}, table_help="For a game that has several."
)


@click.command(params=_EVERY_FLAG.params)
@click.argument("game", type=flags.OneOf(entry.name for entry in GAMES))
@flags.player_option
def rules(game: str, **typed: object) -> None:
    """Print a game's rules, as its flags and your settings make them."""
    entry = GAMES[game]
    table, choices = _EVERY_FLAG.read(typed, among=entry.tables)
    click.echo(entry.game.rules_page(table.name, choices.over(flags.read_settings().settings)))


@click.command()
@click.option("--sort", type=flags.OneOf(Sort), help="Put the cards in this order.")
@click.option("--shuffle", is_flag=True, help="Shuffle the cards. --seed implies it.")
@click.option("--compare", is_flag=True, help="Print the deck before and after a shuffle.")
@flags.seed_option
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

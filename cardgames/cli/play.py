"""Each game's own command, which goes straight to its table."""

import click

from cardgames.cli.front_end import is_plain, open_table, plain_option
from cardgames.engine.errors import BadValue
from cardgames.flags.player import open_user_data, player_option
from cardgames.flags.tables import TableCommand, TableFlags
from cardgames.table.common_options import CARDS, SEED
from cardgames.table.entry import GameEntry, TableKind
from cardgames.table.options import Choices, singly


def play_command(entry: GameEntry) -> click.Command:
    tables = {t: (*(t.play or ()), *t.rules, SEED, CARDS) for t in entry.local_tables}

    @click.command(
        entry.name, cls=TableCommand, flags=TableFlags(tables), help=f"Play {entry.title}."
    )
    @player_option
    @plain_option
    def play(table: TableKind, choices: Choices) -> None:
        for option in singly(tables[table]):
            if option.full_screen and choices.has(option) and is_plain():
                raise BadValue(
                    f"{option.flag} needs the full screen, so it cannot go with --plain."
                )
        user = open_user_data()
        user.keep_to_defaults(tables[table])
        entry.game.setup(table.name, choices.over(user.settings), hosted=False)
        user.override(choices.as_settings(tables[table]))
        open_table(user, table, choices)

    return play

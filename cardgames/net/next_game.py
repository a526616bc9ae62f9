"""From a host's choice of the next game to its table."""

from typing import NamedTuple

from cardgames.engine.errors import BadValue, quoted
from cardgames.net.room_messages import Next
from cardgames.table.clock import Clock
from cardgames.table.common_options import DELAY, SEATS, TURN_SECONDS
from cardgames.table.deals import SecretDeals
from cardgames.table.entry import Games
from cardgames.table.options import Choices, singly
from cardgames.table.table import Table


class NextGame(NamedTuple):
    title: str
    table: Table


class NextGames:
    """Every game keeps the pace that the server was started with, unless the host changes it."""

    def __init__(self, games: Games, first_choices: Choices, clock: Clock) -> None:
        self.games, self.clock = games, clock
        self._pace = {option.name: first_choices[option] for option in (DELAY, TURN_SECONDS)}
        self._tables = {table.name: table for table in games.tables if table.serve is not None}

    def title_of(self, game: str) -> str:
        """A later release may have stored standings for a game that is unknown here."""
        return self.games[game].title if game in self.games else game

    def title_at(self, table: Table) -> str:
        """As its own screen calls it: one game may have several kinds of table, and variants."""
        return self.games[table.game].game.scene([table.update()], ()).name

    def read(self, asked: Next, people: int) -> NextGame:
        """Unless the host says how many seats, there are enough for the `people` if that can be.

        Raises `CardGamesError` for a choice that `serve` would refuse.
        """
        if not (table := self._tables.get(asked.table.strip().lower())):
            raise BadValue(
                f"{quoted(asked.table)} is not a game here: use {', '.join(self._tables)}."
            )
        options = {option.name: option for option in singly((*table.rules, *(table.serve or ())))}
        given = dict(self._pace)
        if (seats := options.get(SEATS)) and 0 < seats.default < people:
            given[SEATS] = min(people, max(seats.offered))
        for name, value in asked.options.items():
            if name not in options:
                raise BadValue(f"{table.title} has no option {quoted(name)}.")
            option = options[name]  # A default may be a value that no flag can give.
            is_default = value == option.default
            given[name] = option.default if is_default else option.read(str(value), name)
        game = self.games.tables[table].game
        setup = game.setup(table.name, Choices(given), hosted=True)
        new = game.new_table(setup, SecretDeals(), self.clock)
        return NextGame(self.title_at(new), new)

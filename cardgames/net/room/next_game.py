"""A host's choice of the next game, and how it waits for the one on the table."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from cardgames.engine.errors import BadValue, quoted
from cardgames.net.protocol import Next
from cardgames.table.clock import Alarm, Clock
from cardgames.table.deals import SecretDeals
from cardgames.table.entry import Games
from cardgames.table.options import DELAY, SEATS, TURN_SECONDS, Choices, Value, singly
from cardgames.table.table import Table

RESULT_SECONDS = 4
"""How long a result stays up before a game that was chosen during play takes over."""


class NextGame(NamedTuple):
    title: str
    table: Table


class NextGames:
    """Makes the tables that a host may choose."""

    def __init__(self, games: Games, clock: Clock) -> None:
        self.games, self.clock = games, clock
        self._tables = {table.name: table for table in games.tables if table.serve is not None}

    def title_at(self, table: Table) -> str:
        """As its own screen calls it: one game may have several kinds of table, and variants."""
        return self.games[table.game].game.scene([table.update()], ()).name

    def kind_of(self, table: Table) -> str:
        return self.games[table.game].game.choices_of(table.setup)[0]

    def another(self, table: Table) -> Table:
        return self.games[table.game].game.new_table(table.setup, SecretDeals(), self.clock)

    def read(self, asked: Next, people: int, last: Mapping[str, Value] = {}) -> NextGame:
        """Unless the host says otherwise, it seats the `people` if it can, at the `last` pace.

        Raises `CardGamesError` for a choice that `serve` would refuse.
        """
        if not (table := self._tables.get(asked.table.strip().lower())):
            raise BadValue(
                f"{quoted(asked.table)} is not a game here: use {', '.join(self._tables)}."
            )
        options = {option.name: option for option in singly((*table.rules, *(table.serve or ())))}
        given = {name: last[name] for name in (DELAY.name, TURN_SECONDS.name) if name in last}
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


class Upcoming:
    """`take_over` is given the new table when its time has come."""

    def __init__(self, clock: Clock, take_over: Callable[[Table], None]) -> None:
        self.asked: Next | None = None
        self._game: NextGame | None = None
        self._result_shown = Alarm(clock)
        self._take_over = take_over

    @property
    def title(self) -> str:
        return self._game.title if self._game else ""

    @property
    def is_near(self) -> bool:
        return self._result_shown.is_set

    def choose(self, asked: Next, game: NextGame) -> None:
        self.asked, self._game = asked, game

    def check(self, table: Table) -> None:
        if self._game and not (self.is_near or table.in_play):
            self._result_shown.set(RESULT_SECONDS, lambda: self.start(table))

    def cancel(self) -> None:
        self.asked = self._game = None
        self._result_shown.cancel()

    def start(self, table: Table) -> None:
        """A game that has been dealt is cut short only if the host said so."""
        if (game := self._game) and self.asked and (self.asked.now or not table.in_play):
            self.cancel()
            self._take_over(game.table)

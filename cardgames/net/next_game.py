"""A host's choice of the next game, and how it waits for the one on the table."""

from collections.abc import Callable
from typing import NamedTuple

from cardgames.engine.errors import BadValue, quoted
from cardgames.net.room_messages import Next
from cardgames.table.clock import Alarm, Clock
from cardgames.table.common_options import DELAY, SEATS, TURN_SECONDS
from cardgames.table.deals import SecretDeals
from cardgames.table.entry import Games
from cardgames.table.options import Choices, singly
from cardgames.table.table import Table

RESULT_SECONDS = 4
"""How long a result stays up before a game that was chosen during play takes over."""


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
        if self._game and not (self.is_near or _is_under_way(table)):
            self._result_shown.set(RESULT_SECONDS, lambda: self.start(table))

    def stop(self) -> None:
        self._result_shown.cancel()

    def start(self, table: Table) -> None:
        """A game that people have begun is cut short only if the host said so. No round is."""
        cuts_short = self.asked and self.asked.now and not table.plays_rounds
        if (game := self._game) and (cuts_short or not _is_under_way(table)):
            self.asked = self._game = None
            self.stop()
            self._take_over(game.table)


def _is_under_way(table: Table) -> bool:
    return table.in_play and table.unfinished() is not None

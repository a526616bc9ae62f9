"""A host's choice of the next game, and how it waits for the one on the table."""

from collections.abc import Callable, Mapping

from cardgames.engine.errors import BadValue, quoted
from cardgames.net.protocol import Next
from cardgames.table.clock import Alarm, Clock
from cardgames.table.deals import SecretDeals
from cardgames.table.entry import Games
from cardgames.table.options import DELAY, SEATS, TURN_SECONDS, Choices, Value, singly
from cardgames.table.table import AnyTable

RESULT_SECONDS = 4
"""How long a result stays up before a game that was chosen during play takes over."""


def title_at(table: AnyTable, games: Games) -> str:
    """As its own screen calls it: one game may have several kinds of table, and variants."""
    return games[table.game].game.scene([table.update()], ()).name


def next_table(
    asked: Next, games: Games, clock: Clock, people: int = 0, last: Mapping[str, Value] = {}
) -> AnyTable:
    """Unless the host says otherwise, it seats the `people` if it can, at the `last` pace.

    Raises `CardGamesError` for a choice that `serve` would refuse.
    """
    kinds = {kind.name: kind for kind in games.tables if kind.serve is not None}
    if not (kind := kinds.get(asked.table.strip().lower())):
        raise BadValue(f"{quoted(asked.table)} is not a game here: use {', '.join(kinds)}.")
    options = {option.name: option for option in singly((*kind.rules, *(kind.serve or ())))}
    given = {name: last[name] for name in (DELAY.name, TURN_SECONDS.name) if name in last}
    if (seats := options.get(SEATS)) and 0 < seats.default < people:
        given[SEATS] = min(people, max(seats.offered))
    for name, value in asked.options.items():
        if name not in options:
            raise BadValue(f"{kind.title} has no option {quoted(name)}.")
        option = options[name]  # A default may be a value that no flag can give.
        given[name] = option.default if value == option.default else option.read(str(value), name)
    game = games.tables[kind].game
    return game.new_table(game.setup(kind.name, Choices(given), hosted=True), SecretDeals(), clock)


class Upcoming:
    """`take_over` is given the new table when its time has come."""

    def __init__(self, clock: Clock, take_over: Callable[[AnyTable], None]) -> None:
        self.asked: Next | None = None
        self.title = ""
        self._table: AnyTable | None = None
        self._result_shown = Alarm(clock)
        self._take_over = take_over

    @property
    def is_near(self) -> bool:
        return self._result_shown.is_set

    def choose(self, asked: Next, table: AnyTable, title: str) -> None:
        self.asked, self._table, self.title = asked, table, title

    def check(self, table: AnyTable) -> None:
        if self._table and not (self.is_near or table.in_play):
            self._result_shown.set(RESULT_SECONDS, lambda: self.start(table))

    def cancel(self) -> None:
        self.asked, self._table, self.title = None, None, ""
        self._result_shown.cancel()

    def start(self, table: AnyTable) -> None:
        """A game that has been dealt is cut short only if the host said so."""
        if (new := self._table) and self.asked and (self.asked.now or not table.in_play):
            self.cancel()
            self._take_over(new)

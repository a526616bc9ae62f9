"""The game that a host has chosen, until the one on the table makes way for it."""

from collections.abc import Callable

from cardgames.net.next_game import NextGame
from cardgames.net.room_messages import Next
from cardgames.table.clock import Alarm, Clock
from cardgames.table.table import Table

RESULT_SECONDS = 4
"""How long a result stays up before a game that was chosen during play takes over."""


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

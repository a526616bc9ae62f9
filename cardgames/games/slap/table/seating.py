"""Who is at a slap table: when a game starts, rematches, and what follows when someone leaves."""

from abc import abstractmethod
from collections.abc import Sequence

from cardgames.engine.errors import IllegalMove
from cardgames.games.slap.rules.events import SlapView
from cardgames.games.slap.rules.game import SlapGame
from cardgames.games.slap.rules.matches import FEWEST_SEATS
from cardgames.games.slap.table.computer import AdaptiveComputer, Computer
from cardgames.games.slap.table.opponents import Opponents
from cardgames.table.clock import Clock
from cardgames.table.messages import NoticeKind, Player
from cardgames.table.table import Table


class Seating(Table):
    """A game starts when the table fills, or when everyone at it is ready.

    The `computers` take the last seats. Those that a host adds follow the fastest person.
    """

    def __init__(self, seats: int, clock: Clock, computers: Sequence[Computer]) -> None:
        super().__init__(seats, clock)
        self._game: SlapGame | None = None
        self._shown: SlapView | None = None
        self._opponents = Opponents(enumerate(computers, seats - len(computers) + 1))
        self._seat_computers(list(self._opponents))

    @abstractmethod
    def _new_game(self) -> None: ...

    @abstractmethod
    def _clear(self) -> None:
        """Take the last game off the table."""

    @abstractmethod
    def _go_on_without(self, game: SlapGame, gone: list[int]) -> None:
        """Someone has dropped or come back, or these seats have left for good."""

    @property
    def in_play(self) -> bool:
        return self._game is not None and not self._game.winner

    def _start(self) -> None:
        if len(self.players) < FEWEST_SEATS:
            raise IllegalMove("The game needs a second player. A computer can fill a seat.")
        self._new_game()

    def _put_computer(self, player: Player) -> None:
        self._opponents.setdefault(player.seat, AdaptiveComputer())
        super()._put_computer(player)

    def _remove(self, seat: int) -> Player:
        self._opponents.pop(seat, None)
        return super()._remove(seat)

    def free_seats(self) -> list[int]:
        """A seat that is freed in mid-game stays empty to its end.

        The winner's goes last, and so starts a game: nobody is shown a leaver's win as their own.
        """
        if (game := self._game) is None:
            return super().free_seats()
        return sorted(super().free_seats(), key=lambda s: s == game.winner) if game.winner else []

    def _seats_changed(self) -> None:
        game = self._game
        if game and not self.people:
            self._clear()
        elif game and not game.winner:
            self._go_on_without(game, sorted(game.stocks.keys() - self.players.keys() - game.gone))
        elif self._is_newly_full() or self._all_want_a_rematch():
            self._new_game()

    def _is_newly_full(self) -> bool:
        newcomers = self._game is None or not all(player.playing for player in self._seated)
        return newcomers and len(self.players) == self.seats

    def _all_want_a_rematch(self) -> bool:
        enough = len(self.players) >= FEWEST_SEATS and bool(self.people)
        return enough and all(player.ready for player in self.people)

    def _ready(self, seat: int) -> None:
        if self.in_play:
            raise IllegalMove("This game is not over.")
        if self._game is None and self.players[seat].ready:  # Protocol 1 lets a rematch ask twice.
            raise IllegalMove("You are already ready.")
        self._change(seat, ready=True)
        if self._all_want_a_rematch():
            self._new_game()
        else:
            self._announce(NoticeKind.READY, seat)

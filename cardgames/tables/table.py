"""Seats and listeners, the same for every game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from cardgames.engine.errors import CardGamesError, IllegalMove, quoted
from cardgames.tables.clock import Alarm, Clock
from cardgames.tables.keeper import Keeper
from cardgames.tables.messages import News, Notice, Player, Request

U = TypeVar("U")
"""A game's update: a view, with the event or notice that led to it."""

ABANDON_SECONDS = 120


class TableFull(CardGamesError):
    """Every seat is taken."""


class Table(ABC, Generic[U]):
    """Listeners get updates in order, in batches of those that fall due together."""

    game: str
    """Either blackjack or snap, which says what its updates look like."""

    def __init__(self, seats: int, clock: Clock) -> None:
        self.seats = seats
        self.players: dict[int, Player] = {}
        self.listeners: list[Callable[[Sequence[U]], None]] = []
        self.keeper = Keeper()
        self._clock = clock
        self._state = self._first_state = 0
        self._seated: tuple[Player, ...] = ()
        self._absences: dict[int, Alarm] = {}
        self._abandoned: set[int] = set()
        self._expected: set[int] = set()
        self._outbox: list[U] = []

    @abstractmethod
    def update(self, notice: Notice | None = None) -> U:
        """The table as it stands."""

    @abstractmethod
    def save(self) -> Any:
        """All that `restore` needs."""

    @abstractmethod
    def restore(self, saved: Any) -> None:
        """Take up a saved game at a new table. Its players have yet to come back."""

    @abstractmethod
    def _handle(self, seat: int, request: Request) -> None:
        """Act on a request, or raise `IllegalMove` and change nothing."""

    @abstractmethod
    def _seats_changed(self) -> None:
        """Someone came, went, dropped or returned."""

    def _new_player(self, seat: int, name: str) -> Player:
        return Player(seat, name)

    def _must_stay(self, seat: int) -> bool:
        """Whether the game cannot yet do without this seat."""
        return False

    @property
    def state(self) -> int:
        """The number that a move must name."""
        return self._state

    def count_states_from(self, state: int) -> None:
        """Before anyone has seen the table, skip the numbers that an earlier run may have used."""
        self._state = self._first_state = state

    @property
    def has_dealt(self) -> bool:
        """In this run, or to anyone who is still seated from an earlier one."""
        return self._state > self._first_state or any(
            player.playing or player.wins or player.losses or player.ties for player in self._seated
        )

    def request(self, seat: int, request: Request) -> None:
        self._handle(seat, request)
        self._publish()

    def sit(self, name: str) -> int:
        """Take the first free seat."""
        seat = self.free_seat()
        self._put(self._new_player(seat, name))
        self._presence(News.JOINED, seat)
        return seat

    def free_seat(self) -> int:
        for seat in range(1, self.seats + 1):
            if seat not in self.players:
                return seat
        raise TableFull("The table is full.")

    def drop(self, seat: int) -> None:
        """Hold the seat of someone who has gone, for a while."""
        self._change(seat, connected=False, ready=False, bet=0)
        self._hold(seat)
        self._presence(News.DROPPED, seat)

    def _hold(self, seat: int) -> None:
        self._absences[seat] = Alarm(self._clock)
        self._absences[seat].set(ABANDON_SECONDS, lambda: self._abandon(seat))

    def _expect(self, players: Iterable[Player]) -> None:
        """Hold the seats of a restored game. Those who were connected are waited for."""
        for player in players:
            self._put(replace(player, connected=False))
            self._hold(player.seat)
            if player.connected:
                self._expected.add(player.seat)

    def _players_to_save(self) -> tuple[Player, ...]:
        """Those not yet back from one restart are still waited for after the next."""
        if not self._expected:
            return self._seated
        return tuple(
            replace(p, connected=p.connected or p.seat in self._expected) for p in self._seated
        )

    def come_back(self, seat: int) -> None:
        if not self.players[seat].connected:
            self._absences.pop(seat).cancel()
            self._abandoned.discard(seat)
            self._expected.discard(seat)
            self._change(seat, connected=True)
            self._presence(News.RETURNED, seat)

    def leave(self, seat: int) -> None:
        """Give up a seat. In mid-round it is held to the end, in case they come back."""
        if self._must_stay(seat):
            self._abandoned.add(seat)
            self.drop(seat)
        else:
            self._abandon(seat)

    def close(self) -> None:
        """Stop every timer."""
        self.listeners.clear()
        self.keeper.close()
        for alarm in self._absences.values():
            alarm.cancel()

    def _abandon(self, seat: int) -> None:
        self._abandoned.add(seat)
        self._expected.discard(seat)
        self._free_abandoned_seats()
        self._seats_changed()
        self._publish()

    def _free_abandoned_seats(self) -> None:
        for seat in [seat for seat in self._abandoned if not self._must_stay(seat)]:
            self._abandoned.remove(seat)
            self._absences.pop(seat, None)
            name = self.players.pop(seat).name
            self._seated = tuple(player for player in self._seated if player.seat != seat)
            self._outbox.append(self.update(Notice(News.LEFT, seat, name)))

    def _presence(self, news: News, seat: int) -> None:
        self._announce(news, seat)
        self._seats_changed()
        self._publish()

    def _put(self, player: Player) -> None:
        self.players[player.seat] = player
        self._seated = tuple([self.players[seat] for seat in sorted(self.players)])

    def _change(self, seat: int, **changes: Any) -> None:
        self._put(replace(self.players[seat], **changes))

    def _announce(self, news: News, seat: int | None = None, amount: int | None = None) -> None:
        name = self.players[seat].name if seat else ""
        self._outbox.append(self.update(Notice(news, seat, name, amount)))

    def _later(self, alarm: Alarm, wait: float, action: Callable[[], None]) -> None:
        def act_and_publish() -> None:
            action()
            self._publish()

        alarm.set(wait, act_and_publish)

    def _publish(self) -> None:
        updates, self._outbox = self._outbox, []
        if updates:
            self.keeper.keep(partial(self._tell, updates))

    def _tell(self, updates: list[U]) -> None:
        for listener in tuple(self.listeners):
            listener(updates)

    def _check_state(self, request: Request) -> None:
        if request.state != self._state:
            raise IllegalMove("Too late for that: the table has moved on.")

    @staticmethod
    def _unknown(request: Request) -> IllegalMove:
        return IllegalMove(f"{quoted(request.move)} is not a move at this table.")

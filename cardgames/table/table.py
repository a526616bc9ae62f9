"""Seats and listeners, the same for every game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from cardgames.engine.errors import CardGamesError, IllegalMove, quoted
from cardgames.table.clock import Alarm, Clock
from cardgames.table.messages import AnyUpdate, Notice, NoticeKind, Player, Request
from cardgames.table.names import unique_name
from cardgames.table.saver import Saver

Listener = Callable[[Sequence[AnyUpdate]], None]

ABANDON_SECONDS = 120


class TableFull(CardGamesError):
    """Every seat is taken."""


class Unfinished(NamedTuple):
    """A table worth coming back to. `staked` chips ride on it, and cannot be bet elsewhere."""

    saved: Any
    in_play: bool = True
    staked: int = 0


class Observer:
    """Hears at once, before anything is saved, what a server's room must keep in step with."""

    def scored(self, gains: dict[str, int]) -> None:
        """A game or a round has ended. By name: 1 for a win, or the chips gained."""

    def vacated(self, seat: int) -> None: ...

    def settled(self) -> None:
        """The table has finished changing for now, and may be asked for more."""


class Table(ABC):
    """Listeners get updates in order, in batches of those that fall due together."""

    game: str
    """The name of its entry in the list of games."""
    setup: Any
    has_secrets = True
    """Whether seats may know different things. If not, one update serves them all."""
    times_races = False
    """Whether it wants `note_ping`."""
    oldest_protocol = 2
    plays_rounds = False
    """Whether it deals round after round with no end, so that a sitting counts as one game."""

    def __init__(self, seats: int, clock: Clock) -> None:
        self.seats = seats
        self.players: dict[int, Player] = {}
        self.computers: set[int] = set()
        self.viewpoints = (None, *range(1, seats + 1)) if self.has_secrets else (None,)
        self.saver = Saver()
        self.observer = Observer()
        self._clock = clock
        self._state = self._first_state = 0
        self._seated: tuple[Player, ...] = ()
        self._absences: dict[int, Alarm] = {}
        self._abandoned: set[int] = set()
        self._expected: set[int] = set()
        self._listeners: list[tuple[Listener, int | None]] = []
        self._outbox: dict[int | None, list[AnyUpdate]] = {}

    @abstractmethod
    def update(
        self, seat: int | None = None, notice: Notice | None = None, event: Any = None
    ) -> AnyUpdate:
        """The table as it stands, and `event`, as far as `seat` or a watcher may know them."""

    @property
    @abstractmethod
    def in_play(self) -> bool:
        """Whether a game or a round has been dealt and is not over."""

    @abstractmethod
    def save(self) -> Any:
        """All that `restore` needs."""

    @abstractmethod
    def unfinished(self) -> Unfinished | None:
        """What a local table would keep if it closed now."""

    def takes_up(self, saved: Any, afresh: bool) -> bool:
        """Whether a local table carries on from `saved`. The player may ask to start `afresh`."""
        return not afresh and saved.setup.rules == self.setup.rules

    @abstractmethod
    def restore(self, saved: Any) -> None:
        """Take up a saved game at a new table. Its players have yet to come back."""

    @abstractmethod
    def _handle(self, seat: int, request: Request) -> None:
        """Act on a request, or raise `IllegalMove` and change nothing."""

    @abstractmethod
    def _seats_changed(self) -> None:
        """Someone came, went, dropped or returned."""

    @abstractmethod
    def _start(self) -> None:
        """Deal without waiting for anyone else, or raise `IllegalMove`."""

    def _new_player(self, seat: int, name: str) -> Player:
        return Player(seat, name)

    def _must_stay(self, seat: int) -> bool:
        """Whether the game cannot yet do without this seat."""
        return False

    def note_ping(self, seat: int, ms: int) -> None:  # noqa: B027
        """A seat's round trip to the server."""

    def viewpoint(self, seat: int | None) -> int | None:
        """Those who share one are told the same things."""
        return seat if self.has_secrets else None

    def listen(self, listener: Listener, seat: int | None = None) -> None:
        self._listeners.append((listener, self.viewpoint(seat)))

    def stop_telling(self, listener: Listener) -> None:
        self._listeners = [entry for entry in self._listeners if entry[0] != listener]

    @property
    def people(self) -> tuple[Player, ...]:
        if not self.computers:
            return self._seated
        return tuple(player for player in self._seated if player.seat not in self.computers)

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

    def start(self) -> None:
        self._check_between_games()
        self._start()
        self._publish()

    def fill(self) -> None:
        """Seat a computer in each empty seat."""
        self._check_between_games()
        if not (empty := self._empty_seats()):
            raise IllegalMove("No seat is empty.")
        self._seat_computers(empty)
        for seat in empty:
            self._announce(NoticeKind.JOINED, seat)
        self._seats_changed()
        self._publish()

    def _check_between_games(self) -> None:
        if self.in_play:
            raise IllegalMove(f"Wait for this {'round' if self.plays_rounds else 'game'} to end.")
        if not self.people:
            raise IllegalMove("Nobody is at the table yet.")

    def sit(self, name: str, seat: int | None = None) -> int:
        """Take a free seat: by default the first."""
        seat = seat or self.free_seat()
        if seat in self.computers:
            self._remove(seat)
        self._put(self._new_player(seat, name))
        self._presence(NoticeKind.JOINED, seat)
        return seat

    def free_seats(self) -> list[int]:
        """Between games, a computer gives way to a person."""
        return self._empty_seats() or ([] if self.in_play else sorted(self.computers))

    def _empty_seats(self) -> list[int]:
        return [seat for seat in range(1, self.seats + 1) if seat not in self.players]

    def free_seat(self) -> int:
        if not (free := self.free_seats()):
            raise TableFull("The table is full.")
        return free[0]

    def drop(self, seat: int) -> None:
        """Hold the seat of someone who has gone, for a while."""
        self._change(seat, connected=False, ready=False, bet=0)
        self._hold(seat)
        self._presence(NoticeKind.DROPPED, seat)

    def _hold(self, seat: int) -> None:
        absence = self._absences.setdefault(seat, Alarm(self._clock))
        absence.set(ABANDON_SECONDS, lambda: self._abandon(seat))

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
            return self.people
        return tuple(
            replace(p, connected=p.connected or p.seat in self._expected) for p in self.people
        )

    def come_back(self, seat: int) -> None:
        if not self.players[seat].connected:
            self._absences.pop(seat).cancel()
            self._abandoned.discard(seat)
            self._expected.discard(seat)
            self._change(seat, connected=True)
            self._presence(NoticeKind.RETURNED, seat)

    def leave(self, seat: int) -> None:
        """Give up a seat. In mid-round it is held to the end, in case they come back."""
        if self._must_stay(seat):
            self._abandoned.add(seat)
            self.drop(seat)
        else:
            self._abandon(seat)

    def has_left(self, seat: int | None) -> bool:
        """Whether a seat is kept only because the game cannot yet do without it."""
        return seat in self._abandoned

    def close(self) -> None:
        """Stop every timer."""
        self._listeners.clear()
        self.observer = Observer()
        self.saver.close()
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
            if absence := self._absences.pop(seat, None):
                absence.cancel()
            self.observer.vacated(seat)
            self._emit(Notice(NoticeKind.LEFT, seat, self._remove(seat).name))
            if self.computers and not self.people:
                for computer in sorted(self.computers):
                    self._remove(computer)
                self._emit()

    def _remove(self, seat: int) -> Player:
        self.computers.discard(seat)
        self._seated = tuple(player for player in self._seated if player.seat != seat)
        return self.players.pop(seat)

    def _seat_computers(self, seats: Sequence[int]) -> None:
        for seat in seats:
            alone = len(seats) == 1 and not self.computers
            taken = [player.name for player in self._seated]
            name = "Computer" if alone else unique_name(f"Computer {seat}", taken)
            self._put_computer(self._new_player(seat, name))

    def _put_computer(self, player: Player) -> None:
        self.computers.add(player.seat)
        self._put(player)

    def _presence(self, kind: str, seat: int) -> None:
        self._announce(kind, seat)
        self._seats_changed()
        self._publish()

    def _put(self, player: Player) -> None:
        self.players[player.seat] = player
        self._seated = tuple([self.players[seat] for seat in sorted(self.players)])

    def _change(self, seat: int, **changes: Any) -> None:
        self._put(replace(self.players[seat], **changes))

    def _announce(self, kind: str, seat: int | None = None, amount: int | None = None) -> None:
        name = self.players[seat].name if seat else ""
        self._emit(Notice(kind, seat, name, amount))

    def _emit(self, notice: Notice | None = None, event: object = None) -> None:
        """Note the table as it stands, for the next batch."""
        for seat in self.viewpoints:
            self._outbox.setdefault(seat, []).append(self.update(seat, notice, event))

    def _later(self, alarm: Alarm, wait: float, action: Callable[[], None]) -> None:
        def act_and_publish() -> None:
            action()
            self._publish()

        alarm.set(wait, act_and_publish)

    def _publish(self) -> None:
        updates, self._outbox = self._outbox, {}
        if updates:
            self.saver.keep(partial(self._tell, updates))
            self.observer.settled()

    def _tell(self, updates: dict[int | None, list[AnyUpdate]]) -> None:
        for listener, seat in tuple(self._listeners):
            listener(updates[seat])

    def _check_state(self, request: Request) -> None:
        if request.state != self._state:
            raise IllegalMove("Too late for that: the table has moved on.")

    @staticmethod
    def _unknown(request: Request) -> IllegalMove:
        return IllegalMove(f"{quoted(request.move)} is not a move at this table.")

"""How a table is saved, and then tells its listeners what has happened."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Generic, TypeVar

from cardgames.engine.errors import IllegalMove
from cardgames.table.clock import Alarm
from cardgames.table.messages import Notice, Player, Request, TableUpdate, Update, View

Event = TypeVar("Event")


class Saver:
    """Keeps nothing. Subclasses save the table, its finished games and a player's chips."""

    def save_then(self, tell: Callable[[], None]) -> None:
        """Save the table as it stands, and only then `tell` anyone. Order is kept."""
        tell()

    def note_change(self) -> None:
        """Save a change that nobody is waiting to hear of."""
        self.save_then(lambda: None)

    def finished(self, record: object, gain: int, seen: Sequence[TableUpdate] = ()) -> None:
        """A game has ended, and seat 1 has made `gain`. The next save includes it.

        A game that has no record is kept as it was `seen`.
        """

    def chips(self, at_table: int) -> int:
        """What a player has to bet with, which another window may have changed."""
        return at_table

    def given(self, chips: int) -> None:
        """A broke player's bankroll is being topped up by this much. May refuse."""

    def close(self) -> None:
        """The table has closed."""


Listener = Callable[[Sequence[TableUpdate]], None]


class Observer:
    """Hears at once, before anything is saved, what a server's room must keep in step with."""

    def names(self) -> list[str]:
        """The names that a computer may not take."""
        return []

    def scored(self, gains: dict[str, int]) -> None:
        """A game or a round has ended. By name: 1 for a win, or the chips gained."""

    def vacated(self, player: Player) -> None:
        """A seat has been given up. `player` is how its last occupant stood."""

    def dozed(self, seat: int) -> None:
        """Two turns running have run out on a person, who is now away."""

    def dealing(self) -> None:
        """Cards are about to be dealt, so this is when seats may change hands."""

    def happened(self, updates: Mapping[int | None, Sequence[TableUpdate]]) -> None:
        """These, by viewpoint, are about to be saved and told."""

    def settled(self) -> None:
        """The table has finished changing for now, and may be asked for more."""


class Publisher(ABC, Generic[View, Event]):
    """Listeners get updates in order, in batches of those that fall due together."""

    has_secrets = True
    """Whether seats may know different things. If not, one update serves them all."""

    def __init__(self, seats: int) -> None:
        self.viewpoints = (None, *range(1, seats + 1)) if self.has_secrets else (None,)
        self.saver = Saver()
        self.observer = Observer()
        self._state = self._first_state = 0
        self._listeners: list[tuple[Listener, int | None]] = []
        self._heard_from: set[int | None] = set()
        """A view is made only for a viewpoint that someone has listened from."""
        self._outbox = defaultdict[int | None, list[TableUpdate]](list)

    @abstractmethod
    def update(
        self, seat: int | None = None, notice: Notice | None = None, event: Event | None = None
    ) -> Update[View, Event]:
        """The table as it stands, and `event`, as far as `seat` or a watcher may know them."""

    def viewpoint(self, seat: int | None) -> int | None:
        """Those who share one are told the same things."""
        return seat if self.has_secrets else None

    def listen(self, listener: Listener, seat: int | None = None) -> None:
        self._listeners.append((listener, self.viewpoint(seat)))
        self._heard_from.add(self.viewpoint(seat))

    def stop_telling(self, listener: Listener) -> None:
        self._listeners = [entry for entry in self._listeners if entry[0] != listener]

    def close(self) -> None:
        self._listeners.clear()
        self.observer = Observer()
        self.saver.close()

    @property
    def state(self) -> int:
        """The number that a move must name."""
        return self._state

    def count_states_from(self, state: int) -> None:
        """Before anyone has seen the table, skip the numbers that an earlier run may have used."""
        self._state = self._first_state = state

    def _check_state(self, request: Request) -> None:
        if request.state != self._state:
            raise IllegalMove("Too late for that: the table has moved on.")

    def _emit(self, notice: Notice | None = None, event: Event | None = None) -> None:
        """Note the table as it stands, for the next batch."""
        for seat in self._heard_from or (None,):
            self._outbox[seat].append(self.update(seat, notice, event))

    def _later(self, alarm: Alarm, wait: float, action: Callable[[], None]) -> None:
        alarm.set(wait, partial(self._act_and_publish, action))

    def _act_and_publish(self, action: Callable[[], None]) -> None:
        action()
        self._publish()

    def _publish(self) -> None:
        updates, self._outbox = self._outbox, defaultdict(list)
        if updates:
            self.observer.happened(updates)
            self.saver.save_then(partial(self._tell, updates))
            self.observer.settled()

    def _tell(self, updates: dict[int | None, list[TableUpdate]]) -> None:
        for listener, seat in tuple(self._listeners):
            if seat in updates:
                listener(updates[seat])

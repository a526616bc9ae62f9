"""A pause in a slap game: who may make one, and who may lift it."""

from collections.abc import Callable, Iterable

from cardgames.engine.errors import IllegalMove
from cardgames.table.clock import Alarm, Clock, TurnTimer
from cardgames.table.messages import Player


class Pause:
    """Only a person lifts it: each of its `makers`, or once it `is_open`, any one who is seated.

    The `overruled` had theirs lifted by another, and cannot pause until they place a card.
    """

    def __init__(self, clock: Clock, turn_seconds: int) -> None:
        self.last_call = Alarm(clock)
        """Until it stops waiting for a race to end."""
        self.opening = TurnTimer(clock, turn_seconds)
        """Until anyone may lift it."""
        self.clear()

    def clear(self) -> None:
        self.is_on = self.is_open = False
        self.makers: set[int] = set()
        self.overruled: set[int] = set()
        self.last_call.cancel()
        self.opening.end()

    def ask(self, seat: int) -> None:
        if seat in self.overruled:
            raise IllegalMove("You can pause again once you have placed a card.")
        self.makers.add(seat)

    def begin(self, time_up: Callable[[], None], is_attended: bool) -> None:
        self.is_on = True
        self.last_call.cancel()
        self.opening.begin(time_up)
        self.opening.run(is_attended)

    def may_lift(self, people: Iterable[Player]) -> tuple[int, ...]:
        is_anyones = self.is_on and (self.is_open or not self.makers)
        return tuple(sorted([p.seat for p in people] if is_anyones else self.makers))

    def withdraw(self, seat: int, people: Iterable[Player]) -> None:
        if seat not in self.may_lift(people):
            raise IllegalMove("Whoever paused can play on. After a turn's time, so can you.")
        self.makers.discard(seat)
        if self.is_open:
            self.overruled |= self.makers
            self.makers.clear()
        if not self.makers:
            self.is_on = self.is_open = False
            self.opening.end()

"""Who has paused a slap game, and who may lift that."""

from collections.abc import Iterable


class Pause:
    """Only a person lifts it: each of its `makers`, or once it `is_open`, any one who is seated.

    The `overruled` had theirs lifted by another, and cannot pause until they place a card.
    """

    def __init__(self) -> None:
        self.is_on = self.is_open = False
        self.makers: set[int] = set()
        self.overruled: set[int] = set()

    def may_lift(self, seated: Iterable[int]) -> tuple[int, ...]:
        is_anyones = self.is_on and (self.is_open or not self.makers)
        return tuple(sorted(seated if is_anyones else self.makers))

    def withdraw(self, seat: int) -> None:
        self.makers.discard(seat)
        if self.is_open:
            self.overruled |= self.makers
            self.makers.clear()
        if not self.makers:
            self.is_on = self.is_open = False

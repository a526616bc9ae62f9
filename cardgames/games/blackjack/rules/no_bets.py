"""The two tables with no bets: Classic, against the computer, and Showdown, for a group.

At Showdown one deck always suffices. Nobody draws on 21, so with aces as 1 a hand comes to at
most 30, and seven hands to 210, of the 340 in the deck.
"""

from collections.abc import Sequence

from cardgames.engine.chance import Chance, below

from .events import Outcome, Reason
from .house import STICK_POINTS
from .round import Hand, Round, Shoe


def pick_stick_point(chance: Chance) -> int:
    return STICK_POINTS[below(len(STICK_POINTS), chance)]


class ClassicRound(Round):
    def __init__(self, shoe: Shoe, stick: int, narrate: bool = True) -> None:
        super().__init__(shoe, [Hand(1)], narrate)
        self._stick = stick

    def _dealer_plays(self) -> None:
        while self.dealer.total < self._stick:
            self._dealer_draws(None)
        self._dealer_stops(Reason.STICK_POINT, self._stick)


def order_of_play(seats: Sequence[int], last_leader: int) -> list[int]:
    """The first turn moves on a seat each round. Before any round the leader is 0."""
    return sorted(seats, key=lambda seat: (seat <= last_leader, seat))


class ShowdownRound(Round):
    """The dealer has an outcome here too, since it can win or share the win."""

    def __init__(self, shoe: Shoe, seats: Sequence[int]) -> None:
        super().__init__(shoe, [Hand(seat) for seat in seats])

    def _next_decision(self, position: int) -> None:
        if any(hand.total == 21 for hand in (*self.hands, self.dealer)):
            self._reveal()
            self._dealer_stops(Reason.TWENTY_ONE)
            self._close()
        else:
            super()._next_decision(position)

    def _dealer_plays(self) -> None:
        best = max(hand.total for hand in self.hands if hand.total <= 21)
        while self.dealer.total <= best:
            self._dealer_draws(Reason.NOT_AHEAD)
        self._dealer_stops(Reason.AHEAD)

    def _settle(self) -> None:
        everyone = (*self.hands, self.dealer)
        best = max(hand.total for hand in everyone if hand.total <= 21)
        for hand in everyone:
            beaten = Outcome.BUST if hand.total > 21 else Outcome.LOSE
            hand.outcome = Outcome.WIN if hand.total == best else beaten

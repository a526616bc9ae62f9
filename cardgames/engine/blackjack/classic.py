"""Classic: one player against a computer with a secret stick point."""

from cardgames.engine.blackjack.events import Reason
from cardgames.engine.blackjack.hand import Hand
from cardgames.engine.blackjack.round import Round
from cardgames.engine.blackjack.shoe import Shoe
from cardgames.engine.chance import Chance, below

STICK_POINTS = (15, 16, 17, 18)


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

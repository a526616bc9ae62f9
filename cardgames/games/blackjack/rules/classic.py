"""Classic: one player against a computer with a secret stick point."""

from cardgames.engine.chance import Chance, below
from cardgames.games.blackjack.rules.events import Reason
from cardgames.games.blackjack.rules.hand import Hand
from cardgames.games.blackjack.rules.house import STICK_POINTS
from cardgames.games.blackjack.rules.round import Round
from cardgames.games.blackjack.rules.shoe import Shoe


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

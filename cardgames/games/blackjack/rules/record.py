"""All that it takes to rebuild a round at any point."""

from dataclasses import dataclass, field
from functools import lru_cache

from cardgames.engine.cards import Card, codes, parse_cards
from cardgames.engine.chance import Chance

from .casino import CasinoRound, Stake
from .events import Move, Step, Variant
from .house import HouseRules
from .round import ClassicRound, Round, Shoe, ShowdownRound

_cards = lru_cache(maxsize=4)(parse_cards)  # Round after round has the same shoe.


class _NoChance:
    """A record holds every shuffle that it needs, and making a `Random` is slow."""

    def random(self) -> float:
        return 0.0


@dataclass(slots=True)
class RoundRecord:
    """The rules, every outcome of chance, and the bets and moves.

    `shoe` is the whole shuffle as codes, of which `dealt` were out when the round began.
    `refill` is the order of the discards, if the shoe emptied. `stakes` are in order of
    play. A move is a seat, what it did, and the milliseconds since the round began.
    """

    variant: Variant
    stakes: list[Stake]
    shoe: str
    dealt: int = 0
    refill: str = ""
    rules: HouseRules | None = None
    stick: int = 0
    moves: list[tuple[int, Move, int]] = field(default_factory=list)

    def new_round(self, shoe: Shoe, narrate: bool = True) -> Round:
        """The round before its deal."""
        if self.rules:
            return CasinoRound(shoe, self.rules, self.stakes, narrate)
        if self.variant is Variant.CLASSIC:
            return ClassicRound(shoe, self.stick, narrate)
        return ShowdownRound(shoe, [stake.seat for stake in self.stakes])

    def rebuild(
        self, chance: Chance | None = None, narrate: bool = True
    ) -> tuple[Round, list[Step]]:
        """The round after its last move, and its steps. `chance` is for playing on."""
        shoe = Shoe(_cards(self.shoe), chance or _NoChance(), self.dealt, _cards(self.refill))
        round_ = self.new_round(shoe, narrate)
        steps = round_.deal()
        for seat, move, _ in self.moves:
            steps += round_.play(seat, move)
        return round_, steps

    def cards_dealt(self) -> tuple[Card, ...]:
        """This round's cards, in the order that they left the shoe."""
        round_, _ = self.rebuild(narrate=False)
        dealt = sum(len(hand.cards) for hand in (*round_.hands, round_.dealer))
        return round_.shoe.order[round_.shoe.dealt - dealt : round_.shoe.dealt]

    def note_refill(self, shoe: Shoe) -> None:
        if shoe.refilled:
            self.refill = codes(shoe.refill)

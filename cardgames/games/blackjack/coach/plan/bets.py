"""A bet, judged by the ramp that the player has adopted. Amounts are in hundredths of a chip."""

from dataclasses import dataclass

from cardgames.engine.money import CHIP
from cardgames.games.blackjack.coach.casino import Plan
from cardgames.games.blackjack.coach.sitting import BetSpot


@dataclass(frozen=True, slots=True)
class BetAdvice:
    """A bet of nothing is a round sat out, which a shared table has no key for."""

    plan: Plan
    spot: BetSpot
    may_sit_out: bool = True

    @property
    def planned(self) -> int:
        return self.plan.betting.bet_at(self.spot.true_count) * CHIP

    @property
    def bet(self) -> int:
        """The nearest to the ramp's that the table and the bankroll allow."""
        if self.may_sit_out and not self.planned:
            return 0
        rules = self.spot.rules
        most = min(rules.max_bet, self.spot.bankroll // CHIP)
        return max(rules.min_bet * CHIP, min(self.planned, most * CHIP))

    @property
    def mean(self) -> float:
        return self.plan.mean_at(self.spot.true_count)


@dataclass(frozen=True, slots=True)
class GradedBet:
    """Betting under the ramp at a losing count is no mistake, and nor is sitting out."""

    advice: BetAdvice
    bet: int

    @property
    def cost(self) -> float:
        """On average: under the ramp at a winning count, or over it at a losing one."""
        return max(0.0, (self.advice.bet - self.bet) * self.advice.mean)

    @property
    def added_risk(self) -> int:
        """The chips over the ramp, where they cost nothing."""
        return 0 if self.cost else max(0, self.bet - self.advice.bet)

    @property
    def is_right(self) -> bool:
        return not (self.cost or self.added_risk)

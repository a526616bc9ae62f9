"""A bet, judged by the plan that the player has adopted. Amounts are in hundredths of a chip."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardgames.engine.money import CHIP, chips
from cardgames.table.grammar import count, listed

from ..pages import in_a_line
from ..rules.house import HouseRules
from ..rules.systems import System
from .casino import Plan
from .sitting import BetSpot
from .words import count_name, signed, tell_cost

_OTHER_RULES = "Your plan was made for other rules, so its edges and costs are only a guide here."
_WORK_IT_OUT = "Betting plan, in the trainer, works out a new one."
_MID_SHOE = "You join in mid-shoe, so count the cards now in the tray as unseen."
_THIN_BANKROLL = "Your ramp could soon break this bankroll. The trainer has practice chips."
_FEWEST_TOP_BETS = 25  # The usual ramp then goes broke in about one 20-hour trip in ten.


@dataclass(frozen=True, slots=True)
class BetAdvice:
    """A bet of nothing is a round sat out, which a shared table has no key for."""

    plan: Plan
    spot: BetSpot
    may_sit_out: bool = True

    @property
    def planned(self) -> int:
        return self.plan.betting.bet_at(self.spot.bet_count) * CHIP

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
        return self.plan.mean_at(self.spot.bet_count)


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


def tell_plan(plan: Plan, rules: HouseRules, bankroll: int, in_mid_shoe: bool) -> list[str]:
    """On sitting down."""
    bets = listed([f"{bet:,}" for bet in plan.ramp])
    fits = all(rules.min_bet <= bet <= rules.max_bet for bet in plan.ramp)
    starts, floor = listed([signed(step) for step in plan.steps]), plan.sit_out_below
    return [
        f"Your ramp is {bets}, rising at {starts}.",
        "" if floor is None else f"Sit out below a {count_name(plan.system)} of {floor:+}.",
        _THIN_BANKROLL if bankroll < _FEWEST_TOP_BETS * max(plan.ramp) * CHIP else "",
        _if_for_other_rules(plan, rules),
        "" if fits else "The coach will hold it within this table's limits.",
        _where_to_start(plan.system, rules.decks, in_mid_shoe),
    ]


def _if_for_other_rules(plan: Plan, rules: HouseRules) -> str:
    return "" if plan.is_for(rules) else _OTHER_RULES


def _where_to_start(system: System, decks: int, in_mid_shoe: bool) -> str:
    if not system.has_true_count:
        late = " You join in mid-shoe, so start there too." if in_mid_shoe else ""
        return f"Each shoe starts at {signed(system.start(decks))}.{late}"
    return _MID_SHOE if in_mid_shoe else ""


def tell_no_guide(plan: Plan) -> str:
    made_for = in_a_line(plan.rules, plan.system)
    return f"Your plan is for {made_for}, so your bets are not graded here. {_WORK_IT_OUT}"


def _bet(amount: int) -> str:
    return f"bet {chips(amount)}" if amount else "sit out"


def tell_bet_advice(advice: BetAdvice) -> list[str]:
    spot, mean = advice.spot, advice.mean
    true = f", with {spot.unseen / 52:.1f} decks unseen: a true count of {spot.bet_count:+}"
    # The same running count is worth less early in a shoe than late.
    at = "At this count" if spot.system.has_true_count else "Averaged over the shoe, at this count"
    return [
        f"The running count is {spot.running:+}{true if spot.system.has_true_count else ''}.",
        f"{_bet(advice.bet).capitalize()}{_why_not_as_planned(advice)}. "
        f"{at} {'you have' if mean > 0 else 'the house has'} an edge of about "
        f"{abs(mean):.1%}.",
        _if_for_other_rules(advice.plan, spot.rules),
    ]


def _why_not_as_planned(advice: BetAdvice) -> str:
    if advice.bet == advice.planned:
        return ""
    if advice.bet > advice.planned:
        why = "the table's minimum"
    elif advice.bet == advice.spot.rules.max_bet * CHIP:
        why = "the table's maximum"
    else:
        why = "all that you can"
    planned = chips(advice.planned) if advice.planned else "to sit out"
    return f", which is {why} (your ramp says {planned})"


def tell_bet_correction(graded: GradedBet, hide_count: bool) -> str:
    advice, bet = graded.advice, _bet(graded.bet)
    which = f"a {count_name(advice.spot.system)} of {advice.spot.bet_count:+}"
    at = f"at {'this count' if hide_count else which}"
    if graded.bet == advice.bet:
        return f"Coach: right to {bet} {at}."
    if graded.is_right and not graded.bet:
        return f"Coach: your plan bets {at}, but sitting out is no mistake."
    if graded.is_right:
        return f"Coach: {chips(graded.bet)} is under your ramp, which is no mistake {at}."
    harm = (
        f"costs {tell_cost(graded.cost)} chips on average"
        if graded.cost
        else f"puts {chips(graded.added_risk)} more at risk"
    )
    return f"Coach: {at}, {_bet(advice.bet)}. To {bet} {harm}."


def bet_summary(bets: Sequence[GradedBet]) -> list[str]:
    if not bets:
        return []
    costly = [bet.cost for bet in bets if bet.cost]
    risky = [bet.added_risk for bet in bets if bet.added_risk]
    lines = [f"{sum(bet.is_right for bet in bets):,} of {count(len(bets), 'bet')} right."]
    if costly:
        lines.append(
            f"{count(len(costly), 'wrong bet')} cost {tell_cost(sum(costly))} chips on average."
        )
    if risky:
        lines.append(
            f"{count(len(risky), 'bet')} over the ramp put {chips(sum(risky))} more chips at risk."
        )
    if not all(bet.advice.plan.is_for(bet.advice.spot.rules) for bet in bets):
        lines.append("Your plan was made for other rules, so these costs are only a guide.")
    return [*lines, ""]


def wrong_bet_line(graded: GradedBet) -> str:
    advice = graded.advice
    if not graded.bet:
        made = f"sat out, and did not bet {chips(advice.bet)}"
    elif not advice.bet:
        made = f"bet {chips(graded.bet)}, and did not sit out"
    else:
        made = f"bet {chips(graded.bet)}, not {chips(advice.bet)}"
    return (
        f"{tell_cost(graded.cost) if graded.cost else 'added risk':>10}  "
        f"You {made}: {count_name(advice.spot.system)} {advice.spot.bet_count:+}"
    )

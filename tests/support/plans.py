"""A plan with round numbers: each count is worth 1% of a bet, and +1 is the first that wins."""

from cardgames.games.blackjack.coach.plan.adopted import adopt
from cardgames.games.blackjack.coach.simulator.by_count import AtCount, ByCount
from cardgames.games.blackjack.coach.simulator.survey import Survey
from cardgames.games.blackjack.rules.house import HouseRules
from tests.support.home import new_user

RAMP = (10, 20, 40, 60, 80)
FOUND = ByCount({n: AtCount(1000, 100 * (n if n > 0 else n - 1), 130_000) for n in range(-6, 7)})


def adopt_a_plan(**rules):
    user = new_user()
    assert adopt(user, RAMP, Survey(HouseRules(**rules)), FOUND)
    user.history.close()

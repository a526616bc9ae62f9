"""A plan with round numbers: each count is worth 1% of a bet, and +1 is the first that wins."""

from cardgames.games.blackjack.coach.plan.adopted import adopt
from cardgames.games.blackjack.coach.plan.ramp import Betting
from cardgames.games.blackjack.coach.simulator.by_count import AtCount, ByCount
from cardgames.games.blackjack.coach.simulator.survey import Survey
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import HI_LO
from tests.support.home import new_user

RAMP = (10, 20, 40, 60, 80)
BETTING = Betting(RAMP)
FOUND = ByCount({n: AtCount(1000, 100 * (n if n > 0 else n - 1), 130_000) for n in range(-6, 7)})


def adopt_a_plan(betting=BETTING, system=HI_LO, **rules):
    user = new_user()
    assert adopt(user, betting, Survey(HouseRules(**rules), system=system), FOUND, None)
    user.history.close()

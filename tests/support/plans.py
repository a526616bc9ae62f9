"""A plan with round numbers: each count is worth 1% of a bet, and +1 is the first that wins."""

from cardgames.games.blackjack.coach.casino import Plan
from cardgames.games.blackjack.coach.ramp import Betting
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import HI_LO
from tests.support.home import new_user

RAMP = (10, 20, 40, 60, 80)
BETTING = Betting(RAMP)
MEANS = {n: (n if n > 0 else n - 1) / 100 for n in range(-6, 7)}


def adopt_a_plan(betting=BETTING, system=HI_LO, player="", bankroll=None, **rules):
    user = new_user()
    if player:
        user.pick_by_name(player, add=True)
    ramp, steps, floor = betting.ramp, betting.steps, betting.sit_out_below
    user.adopt(Plan(ramp, HouseRules(**rules), 0, MEANS, system.name, steps, floor, bankroll))
    user.history.close()

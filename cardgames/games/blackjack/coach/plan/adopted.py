"""The ramp that a player has adopted. It is kept in the history, with all that prices a bet."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace

from cardgames.engine.errors import BadValue
from cardgames.games.blackjack.coach.plan.ramp import BETS, HI_LO_STEPS, Betting, Ramp, Steps
from cardgames.games.blackjack.coach.simulator.by_count import ByCount
from cardgames.games.blackjack.coach.simulator.survey import Survey
from cardgames.games.blackjack.formats import Plan
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import HI_LO, SYSTEMS, System
from cardgames.storage.soundness import SOUND
from cardgames.storage.user_data import UserData
from cardgames.table.codec import DAMAGE
from cardgames.table.formats import Format


@dataclass(frozen=True, slots=True)
class Adopted:
    """`means` are the results of a bet of one chip under `rules`, at each count that came up."""

    ramp: Ramp
    rules: HouseRules
    others: int
    means: dict[int, float]
    system_name: str = HI_LO.name
    steps: Steps = HI_LO_STEPS
    sit_out_below: int | None = None
    bankroll: int | None = None

    def __post_init__(self) -> None:
        if len(self.ramp) != BETS or min(self.ramp) < 1 or not self.means:
            raise BadValue("A plan needs five bets, and some rounds to rest on.")
        is_rising = list(self.steps) == sorted(set(self.steps))
        if self.system_name not in SYSTEMS or len(self.steps) != BETS - 1 or not is_rising:
            raise BadValue("A plan needs a known system, and four rising steps.")

    @property
    def system(self) -> System:
        return SYSTEMS[self.system_name]

    @property
    def betting(self) -> Betting:
        return Betting(self.ramp, self.steps, self.sit_out_below)

    def mean_at(self, count: int) -> float:
        """A count that never came up in the plan's rounds takes the nearest that did."""
        return self.means[min(self.means, key=lambda seen: abs(seen - count))]

    def is_for(self, rules: HouseRules) -> bool:
        """The limits make no difference to the edge at a count."""
        return replace(rules, min_bet=self.rules.min_bet, max_bet=self.rules.max_bet) == self.rules


_format = Format(Plan, Adopted)


def adopt(
    user: UserData, betting: Betting, survey: Survey, found: ByCount, bankroll: int | None
) -> bool:
    """False if it could not be saved, and then `user.warning` says why."""
    system, ramp, steps, floor = survey.system, betting.ramp, betting.steps, betting.sit_out_below
    means = {count: row.mean for count, row in found.pooled(system.pooled_from).counts.items()}
    kept = Adopted(ramp, survey.rules, survey.others, means, system.name, steps, floor, bankroll)
    body = _format.write(kept).decode()
    row = (time.time(), user.player.key, body)
    return user.history.write(lambda db: db.execute("REPLACE INTO plans VALUES (?, ?, ?)", row))


def drop(user: UserData) -> bool:
    """False if it could not be saved."""
    row = (user.player.key,)
    return user.history.write(lambda db: db.execute("DELETE FROM plans WHERE player = ?", row))


def adopted(user: UserData) -> Adopted | None:
    query = f"SELECT body FROM plans WHERE player = ? AND {SOUND['plans']}"
    for (body,) in user.history.read(query, user.player.key):
        with suppress(*DAMAGE):
            return _format.read(body)
    return None

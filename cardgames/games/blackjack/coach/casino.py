"""A player's casino: the one table that every drill, chart, grade and command is about.

Without a plan it is the one in the settings. An adopted plan brings settings of its own, which
`UserData` lays over the shared ones, so `user.settings` never disagrees with it.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from cardgames.engine.errors import BadValue
from cardgames.table.messages import DAMAGE
from cardgames.table.options import Choices, Option

from ..entry import HOUSE, SYSTEM, YARDSTICK
from ..pages import in_a_line
from ..rules.house import HouseRules
from ..rules.systems import HI_LO, SYSTEMS, System
from .ramp import BETS, HI_LO_STEPS, Betting, Ramp, Spread, Steps, moved_within, usual_spread
from .strategy import PUBLISHED, counting_strategy

if TYPE_CHECKING:
    from cardgames.storage.user_data import UserData

_BROUGHT: dict[str, Option[Any]] = {
    option.setting: option for option in (*HOUSE.options, SYSTEM, YARDSTICK)
}


class Plan(msgspec.Struct, frozen=True):
    """An adopted plan, as it is stored.

    `means` are the results of a bet of one chip under `rules`, at each count that came up.
    `strategy` says whose indices it plays by.
    `changed` has the player's later changes to the settings that it brought.
    """

    ramp: Ramp
    rules: HouseRules
    others: int
    means: dict[int, float]
    system_name: str = msgspec.field(default=HI_LO.name, name="system")
    steps: Steps = HI_LO_STEPS
    sit_out_below: int | None = None
    bankroll: int | None = None
    strategy: str = ""
    changed: dict[str, str | int | bool] = {}

    def __post_init__(self) -> None:
        if len(self.ramp) != BETS or min(self.ramp) < 1 or not self.means:
            raise BadValue("A plan needs five bets, and some rounds to rest on.")
        is_rising = list(self.steps) == sorted(set(self.steps))
        if self.system_name not in SYSTEMS or len(self.steps) != BETS - 1 or not is_rising:
            raise BadValue("A plan needs a known system, and four rising steps.")
        if self.others not in range(self.rules.most_seats):
            raise BadValue("A plan's other players must fit its table.")

    @property
    def system(self) -> System:
        return SYSTEMS[self.system_name]

    @property
    def betting(self) -> Betting:
        return Betting(self.ramp, self.steps, self.sit_out_below)

    def mean_at(self, count: int) -> float:
        """A count that never came up in the plan's rounds takes the nearest that did."""
        return self.means[min(self.means, key=lambda seen: abs(seen - count))]

    def strategy_for(self, system: System) -> str:
        return self.strategy if system == self.system else counting_strategy(system, PUBLISHED)

    def is_for(self, rules: HouseRules) -> bool:
        """The limits make no difference to the edge at a count."""
        return replace(rules, min_bet=self.rules.min_bet, max_bet=self.rules.max_bet) == self.rules

    def is_a_guide_to(self, rules: HouseRules, system: System) -> bool:
        """A true count means about the same at any table, but a running count does not."""
        return system == self.system and (system.has_true_count or rules.decks == self.rules.decks)

    def settings(self, shared: Choices) -> dict[str, object]:
        """Every settings file lists the default yardstick, so that one is nobody's choice."""
        changed = {key: _BROUGHT[key].read(str(value), key) for key, value in self.changed.items()}
        yardstick = shared[YARDSTICK]
        if yardstick == YARDSTICK.default:
            yardstick = self.strategy_for(SYSTEMS[changed.get(SYSTEM.setting, self.system_name)])
        return {
            **Choices(HOUSE.values_of(self.rules)).as_settings((HOUSE,)),
            SYSTEM.setting: self.system_name,
            YARDSTICK.setting: yardstick,
            **changed,
        }

    def misfit(self, settings: Choices) -> str:
        rules, system = settings[HOUSE], SYSTEMS[settings[SYSTEM]]
        is_within_limits = rules.min_bet <= min(self.ramp) <= max(self.ramp) <= rules.max_bet
        if not (self.is_for(rules) and system == self.system):
            return f"Your plan no longer fits: it is for {in_a_line(self.rules, self.system)}."
        return "" if is_within_limits else "Your plan no longer fits the table's limits."

    def body(self, changes: Mapping[str, object] = {}) -> str:
        changed = {**self.changed, **changes}
        return msgspec.json.encode(msgspec.structs.replace(self, changed=changed)).decode()


def read_plan(body: str, shared: Choices) -> Plan | None:
    """None if it is damaged. One that names no indices was made with the yardstick's."""
    try:
        plan = msgspec.json.decode(body, type=Plan)
        Choices(settings=plan.settings(shared))[HOUSE]
    except DAMAGE:
        return None
    strategy = counting_strategy(plan.system, plan.strategy or shared[YARDSTICK])
    return msgspec.structs.replace(plan, strategy=strategy)


class Casino(NamedTuple):
    """`strategy` says whose indices are in use. `misfit` is why the plan no longer fits, if so."""

    rules: HouseRules
    system: System = HI_LO
    strategy: str = PUBLISHED
    plan: Plan | None = None
    misfit: str = ""

    @property
    def fitting_plan(self) -> Plan | None:
        return None if self.misfit else self.plan

    @property
    def spread(self) -> Spread:
        """The least and the most that a new plan starts from."""
        if self.plan:
            return moved_within((min(self.plan.ramp), max(self.plan.ramp)), self.rules)
        return usual_spread(self.rules)

    @property
    def others(self) -> int:
        return min(self.plan.others, self.rules.most_seats - 1) if self.plan else 0

    def __str__(self) -> str:
        return in_a_line(self.rules, self.system)


def casino_of(user: "UserData", flags: Choices | None = None) -> Casino:
    settings = flags.over(user.settings) if flags else user.settings
    plan = user.plan if isinstance(user.plan, Plan) else None
    system = SYSTEMS[settings[SYSTEM]]
    strategy = plan.strategy_for(system) if plan else counting_strategy(system, settings[YARDSTICK])
    misfit = plan.misfit(settings) if plan else ""
    return Casino(settings[HOUSE], system, strategy, plan, misfit)

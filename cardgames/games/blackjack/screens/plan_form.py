"""What a player may change about a plan."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from textual.widget import Widget

from cardgames.engine.errors import BadValue
from cardgames.games.blackjack.coach.plan.outlook import USUAL_BANKROLL_BETS, USUAL_HOURS
from cardgames.games.blackjack.coach.plan.ramp import (
    Spread,
    check_limits,
    parse_spread,
    usual_spread,
)
from cardgames.games.blackjack.options import HOUSE
from cardgames.games.blackjack.rules.house import MOST_CHIPS, PRESETS, HouseRules
from cardgames.games.blackjack.screens.number_choice import NumberChoice
from cardgames.table.options import Choices, Option
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.widgets.fields import Choice, PromptChoice
from cardgames.ui.widgets.option_fields import OptionFields

_BANKROLL = Option("bankroll", 0, range(1, MOST_CHIPS + 1), "")
_HOURS = Option("hours", USUAL_HOURS, range(1, 100_001), "")
_BANKROLLS = (500, 1000, 2000, 3000, 5000, 7500, 10_000, 15_000, 20_000, 30_000, 50_000, 100_000)
_TRIPS = (1, 4, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)
_RATIOS = (1, 2, 4, 6, 8, 10, 12, 16, 20, 30, 50)


class Stakes(NamedTuple):
    bankroll: int
    spread: Spread
    hours: int


class PlanForm:
    """Its rows call `changed` after every key that alters them."""

    def __init__(
        self, rules: HouseRules, others: int, spread: Spread | None, changed: Callable[[], None]
    ) -> None:
        self._changed = changed
        least, most = spread or usual_spread(rules)
        self._bankroll = NumberChoice(f"{min(USUAL_BANKROLL_BETS * least, MOST_CHIPS):,}", changed)
        self._bankroll.usual = [f"{chips:,}" for chips in _BANKROLLS]
        self._spread = NumberChoice(f"{least}-{most}", changed)
        self._hours = NumberChoice(f"{_HOURS.default:,}", changed)
        self._hours.usual = [f"{hours:,}" for hours in _TRIPS]
        self._house = PromptChoice(_houses(rules), rules, self._house_changed)
        self._others = PromptChoice({}, others, changed)
        self._seat_others()
        self.controls: dict[str, Widget] = {
            "Bankroll": self._bankroll,
            "Spread": self._spread,
            "Hours": self._hours,
            "House": self._house,
            "Others": self._others,
        }

    @property
    def rules(self) -> HouseRules:
        rules: HouseRules = self._house.value
        return rules

    @property
    def others(self) -> int:
        return int(self._others.value)

    def read_stakes(self) -> Stakes:
        """Raises `BadValue`. The spread's arrows keep to the least bet that was last read."""
        bankroll = _BANKROLL.read(self._bankroll.value, "The bankroll")
        try:
            spread = parse_spread(self._spread.value)
            check_limits(spread, self.rules)
        except BadValue:
            self._offer_spreads(usual_spread(self.rules)[0])
            raise
        self._offer_spreads(spread[0])
        return Stakes(bankroll, spread, _HOURS.read(self._hours.value, "The hours"))

    def choose_rules(self, rules: HouseRules) -> None:
        self._house.options = _houses(rules)
        self._house.choose(rules)
        self._house_changed()

    def _house_changed(self) -> None:
        self._seat_others()
        self._changed()

    def _seat_others(self) -> None:
        most = self.rules.most_seats - 1
        self._others.options = {n: str(n or "None") for n in range(most + 1)}
        self._others.choose(min(self.others, most))

    def _offer_spreads(self, least: int) -> None:
        self._spread.usual = [f"{least}-{min(n * least, self.rules.max_bet)}" for n in _RATIOS]


def _houses(own: HouseRules) -> dict[HouseRules, str]:
    return {rules: HOUSE.preset_of(rules) for rules in (*PRESETS.values(), own)}


class PlanRulesScreen(FormScreen):
    """Trying rules out leaves the settings as they are."""

    heading = "House rules for the plan"
    submit_label = "Work it out"

    def __init__(self, rules: HouseRules, then: Callable[[HouseRules], None]) -> None:
        super().__init__()
        self._rules, self._then = rules, then

    def fields(self) -> Mapping[str, Widget]:
        self._fields = OptionFields((HOUSE,), Choices(HOUSE.values_of(self._rules)))
        return self._fields.controls

    def on_choice_changed(self, event: Choice.Changed) -> None:
        self._fields.changed(event.choice)
        self.show_note("")

    async def submit(self) -> None:
        self._then(self._fields.choices[HOUSE])
        await self.close()

"""What a player may change about a plan."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from textual import events
from textual.widget import Widget

from cardgames.engine.errors import BadValue
from cardgames.table.names import sanitize
from cardgames.table.options import Choices, Option
from cardgames.ui.keys import key, number_keys
from cardgames.ui.screens.form import Choice, FormScreen, OptionFields

from ...entry import HOUSE
from ...rules.house import MOST_CHIPS, PRESETS, HouseRules
from ...rules.systems import HI_LO, SYSTEMS, System
from .. import ramp
from ..casino import Casino
from ..outlook import USUAL_BANKROLL_BETS, USUAL_HOURS, Wishes
from ..ramp import HI_LO_STEPS, Betting, Ramp, Spread

_LONGEST = 60
_BANKROLL = Option("bankroll", 0, range(1, MOST_CHIPS + 1), "")
_HOURS = Option("hours", USUAL_HOURS, range(1, 100_001), "")
_BANKROLLS = (500, 1000, 2000, 3000, 5000, 7500, 10_000, 15_000, 20_000, 30_000, 50_000, 100_000)
_TRIPS = (1, 4, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)
_RATIOS = (1, 2, 4, 6, 8, 10, 12, 16, 20, 30, 50)
_SITTING_OUT = range(-3, 3)  # In Hi-Lo's true counts.


class NumberChoice(Choice[str]):
    """Its value is text. The first digit typed replaces it, and the arrows go to a usual one."""

    BINDINGS = [
        *number_keys("type", minus="-", comma=",", full_stop="."),
        key("backspace", "rub_out"),
        key("enter", "finish"),
    ]

    def __init__(self, value: str, changed: Callable[[], None]) -> None:
        super().__init__({}, value, changed)
        self.usual: Iterable[str] = ()
        self.is_being_typed = False

    def action_step(self, step: int) -> None:
        usual, size = sorted(self.usual, key=_size)[::step], _size(self.value)
        beyond = (v for v in usual if (_size(v) > size if step > 0 else _size(v) < size))
        self._enter(next(beyond, self.value), typing=False)

    def action_type(self, mark: str) -> None:
        self._enter(self.value + mark if self.is_being_typed else mark, typing=True)

    def action_rub_out(self) -> None:
        self._enter(self.value[:-1], typing=True)

    def action_finish(self) -> None:
        if self.is_being_typed:
            self._enter(self.value, typing=False)

    def on_blur(self) -> None:
        self.action_finish()

    def on_paste(self, event: events.Paste) -> None:
        self._enter(sanitize(" ".join(event.text[: 10 * _LONGEST].split())), typing=False)

    def _enter(self, value: str, typing: bool) -> None:
        self.is_being_typed = typing
        self.choose(value[:_LONGEST])
        self._changed()


class OptionalNumbers(NumberChoice):
    """Signed numbers, or none, for which it shows `blank`. The arrows go round the usual ones."""

    BINDINGS = [
        *number_keys("type", plus="+", minus_sign="-", en_dash="-", semicolon=";"),
        key("space", "space"),
    ]

    def __init__(
        self, value: str, blank: str, changed: Callable[[], None], prefix: str = ""
    ) -> None:
        super().__init__(value, changed)
        self._blank, self._prefix = blank, prefix
        self.options[value] = self._label(value)

    def _label(self, value: str) -> str:
        return self._prefix + value if value else self._blank

    def choose(self, value: str) -> None:
        self.options[value] = self._label(value)
        super().choose(value)

    def action_step(self, step: int) -> None:
        values = ["", *self.usual]
        place = values.index(self.value) + step if self.value in values else 0
        self._enter(values[place % len(values)], typing=False)

    def action_space(self) -> None:
        if self.is_being_typed:
            self.action_type(" ")
        else:
            self.action_step(1)


def _size(value: str) -> list[tuple[int, str]]:
    """Orders numbers, and ranges of them, without failing on anything else."""
    return [(len(part), part) for part in value.replace(",", "").split("-")]


class Stakes(NamedTuple):
    bankroll: int
    wishes: Wishes
    hours: int


class PlanForm:
    """Its rows call `changed` after every key that alters them."""

    def __init__(self, casino: Casino, changed: Callable[[], None]) -> None:
        """It opens on the adopted plan, or on the best if that no longer fits."""
        self._changed = changed
        rules, system, kept, (least, most) = casino.rules, casino.system, casino.plan, casino.spread
        bankroll = (kept and kept.bankroll) or min(USUAL_BANKROLL_BETS * least, MOST_CHIPS)
        self._bankroll = NumberChoice(f"{bankroll:,}", changed)
        self._bankroll.usual = [f"{chips:,}" for chips in _BANKROLLS]
        self._spread = NumberChoice(f"{least}-{most}", self._spread_changed)
        self._hours = NumberChoice(f"{_HOURS.default:,}", changed)
        self._hours.usual = [f"{hours:,}" for hours in _TRIPS]
        self._ramp = OptionalNumbers("", "The best", changed)
        self._steps = OptionalNumbers("", "Suggested", changed)
        self._sit_out = OptionalNumbers("", "Never", changed, prefix="Below ")
        titles = {each: each.title for each in SYSTEMS.values()}
        self._system = Choice(titles, system, self._system_changed)
        if kept and not casino.misfit:
            self._fill_in(kept.betting)
        self._house = Choice(_houses(rules), rules, self._house_changed)
        self._others = Choice({}, casino.others, changed)
        self._seat_others()
        self.controls: dict[str, Widget] = {
            "Bankroll": self._bankroll,
            "Spread": self._spread,
            "Hours": self._hours,
            "Ramp": self._ramp,
            "Steps": self._steps,
            "Sit out": self._sit_out,
            "System": self._system,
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

    @property
    def system(self) -> System:
        system: System = self._system.value
        return system

    @property
    def is_being_typed(self) -> bool:
        return any(isinstance(c, NumberChoice) and c.is_being_typed for c in self.controls.values())

    def read_stakes(self) -> Stakes:
        """Raises `BadValue`."""
        self._offer_sitting_out()
        bankroll = _BANKROLL.read(self._bankroll.value, "The bankroll")
        steps, floor = self._steps.value.strip(), self._sit_out.value.strip()
        wishes = Wishes.read(self._read_bets(), steps or None, floor or None, self.system)
        return Stakes(bankroll, wishes, _HOURS.read(self._hours.value, "The hours"))

    def offer(self, shown: Betting) -> None:
        """An arrow then copies the ramp or the steps into their row, to be kept or edited."""
        self._ramp.usual, self._steps.usual = [_commas(shown.ramp)], [_commas(shown.steps)]

    def _read_bets(self) -> Ramp | range:
        """The spread's arrows keep to the least bet that was last read."""
        own = self._ramp.value.strip()
        try:
            bets = ramp.parse_ramp(own) if own else ramp.parse_spread(self._spread.value)
            ramp.check_limits(bets, self.rules)
        except BadValue:
            self._offer_spreads(ramp.usual_spread(self.rules)[0])
            raise
        self._offer_spreads(min(bets))
        if not own:
            return ramp.bets_within((min(bets), max(bets)))
        self._spread.choose(f"{min(bets)}-{max(bets)}")
        return bets

    def _fill_in(self, betting: Betting) -> None:
        self._ramp.choose(_commas(betting.ramp))
        if (self.system, betting.steps) != (HI_LO, HI_LO_STEPS):
            self._steps.choose(_commas(betting.steps))
        if betting.sit_out_below is not None:
            self._sit_out.choose(f"{betting.sit_out_below:+}")

    def _spread_changed(self) -> None:
        self._ramp.choose("")
        self._changed()

    def _system_changed(self) -> None:
        """One system's counts mean nothing in another."""
        self._steps.choose("")
        self._sit_out.choose("")
        self._changed()

    def _offer_sitting_out(self) -> None:
        system, decks = self.system, self.rules.decks
        counts = range(-system.pooled_from, system.pooled_from + 1)
        usual = (n for n in counts if system.like_hi_lo(n, decks) in _SITTING_OUT)
        self._sit_out.usual = [f"{n:+}" for n in usual]

    def choose_rules(self, rules: HouseRules) -> None:
        self._house.options = _houses(rules)
        self._house.choose(rules)
        self._house_changed()

    def _house_changed(self) -> None:
        self._seat_others()
        with suppress(BadValue):  # One that is half typed stays as it is.
            self._move_spread(ramp.parse_spread(self._spread.value))
        self._changed()

    def _move_spread(self, spread: Spread) -> None:
        """A ramp of the player's own that the limits now bar gives way to the best."""
        least, most = moved = ramp.moved_within(spread, self.rules)
        if moved != spread:
            self._spread.choose(f"{least}-{most}")
            self._ramp.choose("")

    def _seat_others(self) -> None:
        most = self.rules.most_seats - 1
        self._others.options = {n: str(n or "None") for n in range(most + 1)}
        self._others.choose(min(self.others, most))

    def _offer_spreads(self, least: int) -> None:
        self._spread.usual = [f"{least}-{min(n * least, self.rules.max_bet)}" for n in _RATIOS]


def _commas(numbers: tuple[int, ...]) -> str:
    return ",".join(map(str, numbers))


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
        start = Choices(HOUSE.values_of(self._rules))
        self._fields = OptionFields((HOUSE,), start, lambda: self.show_note(""))
        return self._fields.controls

    async def submit(self) -> None:
        self._then(self._fields.choices[HOUSE])
        await self.close()

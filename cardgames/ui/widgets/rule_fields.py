"""The form rows that choose a game's rules."""

from dataclasses import fields
from typing import Any

from cardgames.engine.blackjack.house import CHOICES, PRESETS, HouseRules
from cardgames.engine.errors import BadValue
from cardgames.engine.snap import SnapRules
from cardgames.tables.snap.view import SnapSetup
from cardgames.text.house import preset_name
from cardgames.ui.widgets.fields import YES_NO, Choice


def _numbers(numbers: Any, unit: str = "") -> dict[int, str]:
    return {number: f"{number:,}{unit}" for number in numbers}


_ROWS: dict[str, tuple[str, dict[Any, str]]] = {
    "decks": ("Decks", _numbers(CHOICES["decks"])),
    "soft17": ("Dealer on soft 17", {"stand": "Stands", "hit": "Hits"}),
    "pays": ("Blackjack pays", {"3:2": "3:2", "6:5": "6:5"}),
    "double": ("Double on", {"any": "Any two cards", "9-11": "9 to 11", "10-11": "10 or 11"}),
    "das": ("Double after a split", YES_NO),
    "max_hands": ("Split up to", _numbers(CHOICES["max_hands"], " hands")),
    "resplit_aces": ("Resplit aces", YES_NO),
    "surrender": ("Late surrender", YES_NO),
    "hole_card": ("Hole card", {True: "Yes, and the dealer peeks", False: "No (so no surrender)"}),
    "penetration": ("Shuffle after", _numbers(range(0, 91, 5), "% of the shoe")),
    "min_bet": ("Minimum bet", _numbers((1, 5, 10, 25, 100))),
    "max_bet": ("Maximum bet", _numbers((100, 500, 1000, 5000, 10_000))),
}


class RuleFields:
    """A preset sets every row, and changing a row names the preset that it then matches."""

    def __init__(self, rules: HouseRules) -> None:
        self._preset = Choice({name: name for name in PRESETS}, preset_name(rules))
        self._rows = {name: Choice(row[1], getattr(rules, name)) for name, row in _ROWS.items()}

    @property
    def controls(self) -> dict[str, Choice]:
        return {"Casino house": self._preset} | {
            _ROWS[name][0]: row for name, row in self._rows.items()
        }

    @property
    def rules(self) -> HouseRules:
        return HouseRules(**{name: row.value for name, row in self._rows.items()})

    def changed(self, choice: Choice) -> None:
        try:
            rules = PRESETS.get(choice.value) if choice is self._preset else self.rules
        except BadValue:  # The limits cross; `rules` says so to whoever asks for them.
            return
        if rules:
            for field in fields(rules):
                self._rows[field.name].choose(getattr(rules, field.name))
            self._preset.choose(preset_name(rules))


class SnapFields:
    def __init__(self, head_start_label: str) -> None:
        self._head_start = Choice({0: "None"} | _numbers((100, 200, 300, 500, 750, 1000), " ms"), 0)
        self._sandwiches = Choice({False: "No", True: "Yes: 8, Q, 8 is a match"}, False)
        piles = {n: f"First to {n} piles" for n in (3, 5, 10)}
        self._first_to = Choice({0: "Last to run out of cards"} | piles, 0)
        self.controls = {
            head_start_label: self._head_start,
            "Sandwiches": self._sandwiches,
            "Winner": self._first_to,
        }

    @property
    def setup(self) -> SnapSetup:
        rules = SnapRules(self._sandwiches.value, self._first_to.value)
        return SnapSetup(rules, head_start_ms=self._head_start.value)

"""The settings form."""

from collections.abc import Mapping
from typing import Any

from textual.widget import Widget

from cardgames.storage.settings import KEYS
from cardgames.tables.names import clean_name
from cardgames.text.coach import YARDSTICKS
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.screens.snap_setup import DELAY_LABELS, SPEED_LABELS
from cardgames.ui.widgets.fields import YES_NO, Choice, text_box
from cardgames.ui.widgets.rule_fields import RuleFields

_LABELS = {
    "snap_speed": "Computer's Snap speed",
    "delay_ms": "Placement delay",
    "theme": "Theme",
    "card_style": "Cards",
    "motion": "Animations",
    "bell": "Bell on a snap",
    "coach": "Blackjack coach",
    "yardstick": "Coach's yardstick",
    "count": "Hi-Lo count at the Casino",
}
_WORDED: dict[str, Mapping[Any, str]] = {
    "snap_speed": SPEED_LABELS,
    "delay_ms": DELAY_LABELS,
    "coach": {"off": "Off", "request": "When I press c", "correct": "Corrects each move"},
    "yardstick": {yardstick.value: name for yardstick, name in YARDSTICKS.items()},
    "count": {"off": "Off", "shown": "Shown", "asked": "Asks me now and then"},
}


def _options(name: str) -> Mapping[Any, str]:
    if name in _WORDED:
        return _WORDED[name]
    allowed = KEYS[name].allowed
    return YES_NO if allowed is bool else {word: word.capitalize() for word in allowed}


class SettingsScreen(FormScreen):
    heading = "Settings"
    submit_label = "Save"

    def fields(self) -> dict[str, Widget]:
        home = self.games.home
        home.read_again()
        self._name_box = text_box(home.settings.name)
        self._choices = {
            name: Choice(_options(name), getattr(home.settings, name)) for name in _LABELS
        }
        self._choices["snap_speed"].value = home.snap_speed
        self._house = RuleFields(home.settings.casino)
        choices = {_LABELS[name]: choice for name, choice in self._choices.items()}
        label = "First player's name" if len(home.players) > 1 else "Your name"
        return {label: self._name_box, **choices, **self._house.controls}

    def on_choice_changed(self, event: Choice.Changed) -> None:
        self._house.changed(event.choice)

    async def submit(self) -> None:
        choices = {name: choice.value for name, choice in self._choices.items()}
        name = clean_name(self._name_box.value)
        self.games.home.change(name=name, casino=self._house.rules, **choices)
        self.games.apply_settings()
        self.games.back_to_welcome()

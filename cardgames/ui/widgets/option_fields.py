"""The rows of a form, made from options."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from textual.widget import Widget

from cardgames.engine.errors import BadValue
from cardgames.storage.last_table import Answers
from cardgames.table.options import Choices, OptionGroup, Options, singly
from cardgames.ui.widgets.fields import Choice, PromptChoice, text_box


class OptionFields:
    """A group's preset sets each of its rows, and a changed row names the preset that it makes."""

    def __init__(
        self, options: Options, start: Choices, stepped: Callable[[], None] = lambda: None
    ) -> None:
        self._start = start
        self._typed = {
            o: text_box(", ".join(start[o]), o.example) for o in singly(options) if o.example
        }
        self._rows = {
            o.name: PromptChoice(o.offered, start[o], stepped)
            for o in singly(options)
            if not o.example
        }
        self._presets = {
            group: Choice({name: name for name in group.presets}, group.preset_of(start[group]))
            for group in options
            if isinstance(group, OptionGroup)
        }
        self.controls: dict[str, Widget] = {}
        """By label."""
        for option in options:
            if isinstance(option, OptionGroup):
                self.controls[option.label] = self._presets[option]
            for each in singly([option]):
                control = self._typed.get(each) or self._rows[each.name]
                self.controls[each.label], control.help = control, each.help

    @property
    def choices(self) -> Choices:
        """Raises `BadValue` for bad text, and while the rows of a group do not go together."""
        typed = {
            o.name: o.read(box.value, o.label) for o, box in self._typed.items() if box.display
        }
        choices = Choices({**self.picked.given, **typed}).over(self._start)
        for group in self._presets:
            choices[group]
        return choices

    @property
    def answers(self) -> Answers:
        """Every row as it stands, hidden or not, for `still_offered` to read."""
        return {**self.picked.given, **{o.name: box.value for o, box in self._typed.items()}}

    @property
    def picked(self) -> Choices:
        """With the arrows, whether or not they go together."""
        return Choices({name: row.value for name, row in self._rows.items()}).over(self._start)

    def changed(self, choice: Choice) -> None:
        for group, preset in self._presets.items():
            try:
                whole = group.presets.get(choice.value) if choice is preset else self.picked[group]
            except BadValue:  # `choices` says so to whoever asks for them.
                continue
            if whole:
                for name, value in group.values_of(whole).items():
                    self._rows[name].choose(value)
                preset.choose(group.preset_of(whole))


def still_offered(options: Options, answers: Mapping[str, object]) -> dict[str, Any]:
    """Stored answers may come from another release, or from a damaged file."""
    given = {}
    for option in singly(options):
        answer = answers.get(option.name)
        if option.example and isinstance(answer, str):
            with suppress(BadValue):
                given[option.name] = option.read(answer, option.label)
        elif not option.example and (same := [v for v in option.offered if v == answer]):
            given[option.name] = same[0]
    return given

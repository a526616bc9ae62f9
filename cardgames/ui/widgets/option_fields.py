"""The rows of a form, made from options."""

from textual.widget import Widget

from cardgames.engine.errors import BadValue
from cardgames.table.options import Choices, OptionGroup, Options, singly
from cardgames.ui.widgets.fields import Choice, text_box


class OptionFields:
    """A group's preset sets each of its rows, and a changed row names the preset that it makes."""

    def __init__(self, options: Options, start: Choices) -> None:
        self._start = start
        self._typed = {
            o: text_box(", ".join(start[o]), o.example) for o in singly(options) if o.example
        }
        self._rows = {o.name: Choice(o.offered, start[o]) for o in singly(options) if not o.example}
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
                self.controls[each.label] = self._typed.get(each) or self._rows[each.name]

    @property
    def choices(self) -> Choices:
        """Raises `BadValue` for bad text, and while the rows of a group do not go together."""
        typed = {o.name: o.read(box.value, o.label) for o, box in self._typed.items()}
        choices = Choices({**self._as_they_stand().given, **typed}).over(self._start)
        for group in self._presets:
            choices[group]
        return choices

    def _as_they_stand(self) -> Choices:
        return Choices({name: row.value for name, row in self._rows.items()}).over(self._start)

    def changed(self, choice: Choice) -> None:
        for group, preset in self._presets.items():
            try:
                whole = (
                    group.presets.get(choice.value)
                    if choice is preset
                    else self._as_they_stand()[group]
                )
            except BadValue:  # `choices` says so to whoever asks for them.
                continue
            if whole:
                for name, value in group.values_of(whole).items():
                    self._rows[name].choose(value)
                preset.choose(group.preset_of(whole))

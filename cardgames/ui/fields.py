"""The rows of a form, and making them from options."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from textual import events
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Label

from cardgames.engine.errors import BadValue
from cardgames.storage.last_table import Answers
from cardgames.table.options import Choices, OptionGroup, Options, singly
from cardgames.ui.canvas import Canvas, Painted, fit


class Choice(Painted, can_focus=True):
    """One of a few values, changed with the arrows. `options` maps each to its label."""

    BINDINGS = [
        Binding("left", "step(-1)", priority=True),
        Binding("right,space", "step(1)", priority=True),
    ]

    help = ""

    class Changed(Message):
        def __init__(self, choice: "Choice") -> None:
            super().__init__()
            self.choice = choice

    def __init__(self, options: Mapping[Any, str], value: Any) -> None:
        super().__init__()
        # A value from a flag or a file may lie between the usual ones.
        self.options = dict(options) if value in options else {**options, value: str(value)}
        self.value = value

    def choose(self, value: Any) -> None:
        self.options.setdefault(value, str(value))
        self.value = value
        self.redraw()

    def action_step(self, step: int) -> None:
        values = list(self.options)
        self.choose(values[(values.index(self.value) + step) % len(values)])
        self.post_message(self.Changed(self))

    def paint(self, canvas: Canvas) -> None:
        canvas.write(0, 0, f"◂ {fit(self.options[self.value], canvas.width - 4)}")
        canvas.write(canvas.width - 1, 0, "▸")
        canvas.hotspot(Region(0, 0, 2, 1), "left")
        canvas.hotspot(canvas.region, "right")


class PromptChoice(Choice):
    """It calls `changed` at once. A message would come after the keys typed behind it."""

    def __init__(self, options: Mapping[Any, str], value: Any, changed: Callable[[], None]) -> None:
        super().__init__(options, value)
        self._changed = changed

    def action_step(self, step: int) -> None:
        super().action_step(step)
        self._changed()


class Lead(Choice):
    """A row that leads to another form."""

    def __init__(self, text: str, help_: str) -> None:
        super().__init__({}, text)
        self.help = help_

    def paint(self, canvas: Canvas) -> None:
        canvas.write(2, 0, fit(f"{self.value}…", canvas.width - 2))
        canvas.hotspot(canvas.region, "enter")


class TextBox(Input):
    help = ""

    def _on_paste(self, event: events.Paste) -> None:
        """Runs before Input's own, which keeps only the first line and ignores a long paste."""
        room = (self.max_length or 0) - len(self.value) + len(self.selected_text)
        event.text = " ".join(filter(None, event.text.splitlines())).expandtabs(1)[:room]


def text_box(value: str, placeholder: str = "", limit: int = 200) -> TextBox:
    box = TextBox(value, placeholder, max_length=limit, compact=True)
    box.cursor_blink = False
    return box


def field(label: str, control: Widget) -> Horizontal:
    """With no label, it is a few words about the row above."""
    return Horizontal(Label(Content(label)), control, classes="field" if label else "field -about")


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

"""Forms: rows of choices and text boxes, the rows that options make, and the screen for them."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, VerticalScroll
from textual.content import Content
from textual.geometry import Region
from textual.widget import Widget
from textual.widgets import Input, Label, Static

from cardgames.engine.errors import BadValue, CardGamesError
from cardgames.table.options import Choices, OptionGroup, Options, singly
from cardgames.ui.bars import Hint
from cardgames.ui.canvas import Canvas, Painted, fit
from cardgames.ui.keys import key
from cardgames.ui.look import stylesheet
from cardgames.ui.screens.base import BACK, BaseScreen

T = TypeVar("T")
Rows = list[tuple[str, Widget]]
"""Controls and their labels. One with no label is a few words about the row above."""


class Choice(Painted, Generic[T], can_focus=True):
    """One of a few values, changed with the arrows. `options` maps each to its label.

    It calls `changed` at once, since a message would come after the keys typed behind it.
    """

    BINDINGS = [key("left", "step(-1)"), key("right,space", "step(1)")]
    help = ""

    def __init__(
        self, options: Mapping[T, str], value: T, changed: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__()
        # A value from a flag or a file may lie between the usual ones.
        self.options = dict(options) if value in options else {**options, value: str(value)}
        self.value, self._changed = value, changed

    def choose(self, value: T) -> None:
        self.options.setdefault(value, str(value))
        self.value = value
        self.redraw()

    def action_step(self, step: int) -> None:
        values = list(self.options)
        self.choose(values[(values.index(self.value) + step) % len(values)])
        self._changed()

    def paint(self, canvas: Canvas) -> None:
        canvas.write(0, 0, f"◂ {fit(self.options[self.value], canvas.width - 4)}")
        canvas.write(canvas.width - 1, 0, "▸")
        canvas.hotspot(Region(0, 0, 2, 1), "left")
        canvas.hotspot(canvas.region, "right")


class Lead(Choice[str]):
    """A row that leads to another form."""

    def __init__(self, text: str, help_: str) -> None:
        super().__init__({}, text)
        self.help = help_

    def paint(self, canvas: Canvas) -> None:
        canvas.write(2, 0, fit(f"{self.value}…", canvas.width - 2))
        canvas.hotspot(canvas.region, "enter")


class TextBox(Input):
    help = ""
    line_break = " "
    """What stands for a pasted one."""

    def _on_paste(self, event: events.Paste) -> None:
        """Runs before Input's own, which keeps only the first line and ignores a long paste."""
        room = (self.max_length or 0) - len(self.value) + len(self.selected_text)
        lines = filter(None, event.text.splitlines())
        event.text = self.line_break.join(lines).expandtabs(1)[:room]


def text_box(value: str, placeholder: str = "", limit: int = 200, help_: str = "") -> TextBox:
    box = TextBox(value, placeholder, max_length=limit, compact=True)
    box.cursor_blink, box.help = False, help_
    return box


class OptionFields:
    """A group's preset sets each of its rows, and a changed row names the preset that it makes."""

    def __init__(
        self, options: Options, start: Choices, changed: Callable[[], None] = lambda: None
    ) -> None:
        self._start, self._changed = start, changed
        self._typed = {
            o: text_box(", ".join(start[o]), o.example) for o in singly(options) if o.example
        }
        self._rows = {
            o.name: Choice(o.offered, start[o], self._name_presets)
            for o in singly(options)
            if not o.example
        }
        self._presets: dict[OptionGroup[object], Choice[str]] = {}
        self.controls: dict[str, Widget] = {}
        """By label."""
        for option in options:
            if isinstance(option, OptionGroup):
                names, first = {n: n for n in option.presets}, option.preset_of(start[option])
                preset = Choice(names, first, partial(self._follow_preset, option))
                preset.help = "A named set of rules, which fills in the rows below."
                self.controls[option.label] = self._presets[option] = preset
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
    def answers(self) -> dict[str, object]:
        """Every row as it stands, hidden or not, to be remembered."""
        return {**self.picked.given, **{o.name: box.value for o, box in self._typed.items()}}

    @property
    def picked(self) -> Choices:
        """With the arrows, whether or not they go together."""
        return Choices({name: row.value for name, row in self._rows.items()}).over(self._start)

    def controls_for(self, options: Options) -> list[Widget]:
        return [self.controls[option.label] for option in (*options, *singly(options))]

    def _follow_preset(self, group: OptionGroup[object]) -> None:
        if whole := group.presets.get(self._presets[group].value):
            for name, value in group.values_of(whole).items():
                self._rows[name].choose(value)
        self._changed()

    def _name_presets(self) -> None:
        for group, preset in self._presets.items():
            with suppress(BadValue):  # `choices` says so to whoever asks for them.
                preset.choose(group.preset_of(self.picked[group]))
        self._changed()


class FormScreen(BaseScreen):
    """A `CardGamesError` from `submit` is shown under the fields, which keep what was typed."""

    CSS_PATH = stylesheet("page")
    AUTO_FOCUS = "Choice, Input"
    BINDINGS = [
        key("up", "move(-1)"),
        key("down", "move(1)"),
        # In a text box, Enter must wait behind the letters typed before it. See `check_action`.
        key("enter", "submit"),
    ]
    submit_label = "Play"
    note = ""

    def fields(self) -> Mapping[str, Widget]:
        """The controls, by label."""
        raise NotImplementedError

    def rows(self) -> Rows:
        """For a form in which two rows may have one label."""
        return list(self.fields().items())

    async def submit(self) -> None:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        self._rows = rows = {control: field(label, control) for label, control in self.rows()}
        self._note = Static(Content(self.note), id="note")
        self._help = Static(id="help")
        box = VerticalScroll(
            *rows.values(), self._note, self._help, classes="fields", can_focus=False
        )
        yield Container(box, classes="form -roomy" if len(rows) <= 6 else "form")

    def hints(self) -> list[Hint]:
        choosing = not isinstance(self.focused, Input | Lead)
        return [
            Hint("enter", self.submit_label),
            Hint("up down", "Move"),
            Hint("left right", "Change", choosing),
        ]

    def common_hints(self) -> list[Hint]:
        return [BACK] if isinstance(self.focused, Input) else super().common_hints()

    def hide_fields(self, controls: Collection[Widget]) -> None:
        """The form keeps its height, so that its first row stays where it is."""
        for control, row in self._rows.items():
            row.display = control.display = control not in controls
        if not self.has_class("-fixed-height"):
            self._note.styles.margin = (max(1, len(controls)), 0, 0, 0)

    def show_note(self, text: str, error: bool = False) -> None:
        self._note.update(Content(text))
        self._note.set_class(error, "-error")
        if error:
            self._note.scroll_visible(animate=False)

    def show_help(self) -> None:
        row = self.focused
        self._help.update(Content(row.help if isinstance(row, Choice | TextBox) else ""))

    def on_descendant_focus(self) -> None:
        self.show_help()
        self.show_bars()

    def action_move(self, step: int) -> None:
        """Textual's own order goes by the last layout, which a row that has just appeared lacks."""
        shown = [control for control in self._rows if control.display and control.focusable]
        at = shown.index(self.focused) if self.focused in shown else -step
        self.set_focus(shown[(at + step) % len(shown)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "submit" or not isinstance(self.focused, Input)

    def on_input_submitted(self) -> None:
        self.app.call_later(self.action_submit)

    async def action_submit(self) -> None:
        if self.app.screen is not self:
            return
        try:
            await self.submit()
        except CardGamesError as error:
            self.show_note(str(error), error=True)


def field(label: str, control: Widget) -> Horizontal:
    return Horizontal(Label(Content(label)), control, classes="field" if label else "field -about")

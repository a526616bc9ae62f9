"""The rows of a form."""

from collections.abc import Callable, Mapping
from typing import Any

from textual import events
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Label

from cardgames.ui.canvas import Canvas, fit
from cardgames.ui.widgets.painted import Painted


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

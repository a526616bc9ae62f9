"""A screen of choices and text boxes, sent with Enter."""

from collections.abc import Collection, Mapping

from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Static

from cardgames.engine.errors import CardGamesError
from cardgames.ui.bars import Hint
from cardgames.ui.fields import Choice, Lead, TextBox, field
from cardgames.ui.keys import key
from cardgames.ui.look import stylesheet
from cardgames.ui.screens.base import BACK, BaseScreen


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

    def rows(self) -> list[tuple[str, Widget]]:
        """For a form in which two rows may have one label."""
        return list(self.fields().items())

    async def submit(self) -> None:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        self._rows = rows = {control: field(label, control) for label, control in self.rows()}
        self._note = Static(Content(self.note), id="note")
        box = VerticalScroll(*rows.values(), self._note, classes="fields", can_focus=False)
        yield Container(box, classes="form -roomy" if len(rows) <= 7 else "form")
        self._help = Static(id="help")
        yield self._help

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

    def on_descendant_focus(self) -> None:
        row = self.focused
        self._help.update(Content(row.help if isinstance(row, Choice | TextBox) else ""))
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

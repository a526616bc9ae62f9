"""A yes-or-no question over the screen that asked it."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from cardgames.ui.look import stylesheet
from cardgames.ui.screens.base import Action, key
from cardgames.ui.widgets.bars import Hint, KeyBar


class QuestionScreen(ModalScreen[None]):
    CSS_PATH = stylesheet("page")
    BINDINGS = [key("y,enter", "answer(True)"), key("n,escape", "answer(False)")]

    def __init__(self, question: str, verb: str, on_yes: Action) -> None:
        super().__init__()
        self.verb = verb
        self._question = question
        self._on_yes = on_yes

    def compose(self) -> ComposeResult:
        keys = KeyBar()
        keys.show([Hint("y", f"Yes, {self.verb.lower()}"), Hint("n", "No")])
        yield Vertical(Static(Content(f"{self.verb}? {self._question}")), keys, id="question")

    async def action_answer(self, yes: bool) -> None:
        self.app.pop_screen()
        if yes:
            await self._on_yes()
